#include <algorithm>

#include "search/simd.hpp"
#include "search/sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/sweep_tiles.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include "search/plane_ops-inl.hpp"
#include "search/tile_bounds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class TileSweep {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    static constexpr int tie_bits = 10;
    static constexpr std::uint8_t is_waiting = 1;
    static constexpr std::uint8_t was_relaxed = 2;

public:
    TileSweep(const Terrain& terrain, const SweepJob& job, Ticks ceiling, TileStore& store, Sweep::Scratch& scratch)
        : terrain_(terrain),
          program_(terrain.program(width)),
          job_(job),
          store_(store),
          scratch_(scratch),
          bounds_(terrain, job, scratch.detours),
          modes_(terrain.graph().modes()),
          ceiling_(static_cast<T>(ceiling)),
          weight_window_(terrain.uses_weight_window(sizeof(T))) {
        store.reset({{terrain.map().width(), terrain.map().height()}, modes_, width, sizeof(T), ceiling});
        scratch.queue.clear();
        scratch.marks.assign(modes_, 0);
        scratch.waiting.resize(std::bit_ceil(static_cast<unsigned>(modes_)));
        scratch.relaxed.resize(modes_);
        scratch.targets.assign(job.targets.begin(), job.targets.end());
        std::ranges::sort(scratch.targets, {}, [&](const State& target) { return store.index_of(target.cell); });
        fill(unreached_);
    }

    Sweep::Outcome run(Watch& watch) {
        for (const Seed& seed : job_.seeds) plant(seed);
        // On an open floor the bounds lead straight to the goal, and taking one plane at a time leaves most modes
        // untouched. Where they do not, it is cheaper to settle a whole tile at each visit.
        std::size_t patience = 0;
        if (job_.directed && job_.landmarks.empty() && !job_.seeds.empty()) {
            const Cell way = job_.targets[0].cell - job_.seeds[0].state.cell;
            patience =
                16 + 3 * static_cast<std::size_t>(std::abs(way.x) / width + 2) * (std::abs(way.y) / block_height + 2);
        }
        std::vector<Sweep::Entry>& queue = scratch_.queue;
        for (std::size_t visits = 0; !queue.empty();) {
            const Sweep::Entry entry = queue.front();
            const auto key = static_cast<Ticks>(entry.rank >> tie_bits);
            Tile& tile = *store_.tiles()[entry.tile];
            const bool is_current = tile.keys[entry.mode] == key;
            if (is_current && is_answered(key)) return {best_, key, work_, true};
            std::ranges::pop_heap(queue, std::greater{}, &Sweep::Entry::rank);
            queue.pop_back();
            if (!is_current) continue;

            if (visits < patience) {
                visit_plane(tile, static_cast<int>(entry.mode));
            } else {
                visit_tile(tile, key);
            }
            for (std::uint32_t i = tile.first_target; i < tile.end_target; ++i) {
                best_ = std::min(best_, store_.at(tile, scratch_.targets[i]));
            }
            if (++visits % 1024 == 0) watch.poll();
        }
        return {best_, forever, work_, is_answered(forever - 1)};
    }

private:
    static T* plane_of(const Tile& tile, int mode) {
        return static_cast<T*>(tile.times) + static_cast<std::ptrdiff_t>(mode) * Ops::plane_size;
    }

    void fill(T* plane) const { GRIDHELM_EACH_ROW(row) hn::Store(hn::Set(d, ceiling_), d, plane + row * width); }

    /// Whether the job is done, when no key in the queue is below `key`.
    bool is_answered(Ticks key) {
        const Ticks settled = job_.settle_ties ? key - 1 : key;
        if (job_.until == SweepJob::Until::nearest_target) {
            return best_ + (job_.overshoot ? best_ / 4 + 2 * program_.grain : 0) <= settled;
        }
        if (job_.until == SweepJob::Until::exhausted) return false;
        const std::vector<State>& targets = scratch_.targets;
        while (settled_targets_ < targets.size() && store_.at(targets[settled_targets_]) <= settled) ++settled_targets_;
        return settled_targets_ == targets.size();
    }

    Tile& add_tile(Cell cell) {
        Tile& tile = store_.add(cell);
        tile.masks = terrain_.masks(block_of(cell));
        tile.weights = terrain_.weights(block_of(cell), sizeof(T));
        for (int mode = 0; mode < modes_; ++mode) fill(plane_of(tile, mode));
        if (bounds_.directed()) bounds_.fill(tile);
        if (job_.until == SweepJob::Until::nearest_target) {
            const auto inside =
                std::ranges::equal_range(scratch_.targets, store_.index_of(cell), {},
                                         [&](const State& target) { return store_.index_of(target.cell); });
            tile.first_target = static_cast<std::uint32_t>(inside.begin() - scratch_.targets.begin());
            tile.end_target = static_cast<std::uint32_t>(inside.end() - scratch_.targets.begin());
        }
        return tile;
    }

    void plant(const Seed& seed) {
        if (seed.cost >= static_cast<Ticks>(ceiling_)) return;
        Tile* found = store_.find(seed.state.cell);
        Tile& tile = found != nullptr ? *found : add_tile(seed.state.cell);
        const Cell inside = seed.state.cell - tile.origin;
        T& lane = plane_of(tile, seed.state.mode)[inside.y * width + inside.x];
        lane = std::min(lane, static_cast<T>(seed.cost));
        enqueue(tile, seed.state.mode, seed.cost);
    }

    void enqueue(Tile& tile, int mode, Ticks key) {
        if (key >= tile.keys[mode]) return;
        tile.keys[mode] = key;
        const std::uint64_t tie = --countdown_ & ((1U << tie_bits) - 1);
        scratch_.queue.push_back(
            {static_cast<std::uint64_t>(key) << tie_bits | tie, tile.number, static_cast<std::uint32_t>(mode)});
        std::ranges::push_heap(scratch_.queue, std::greater{}, &Sweep::Entry::rank);
    }

    /// Calls `use` with what the edge costs from each cell of the tile.
    template <class Use>
    HWY_INLINE auto with_cost(const Tile& tile, const Edge& edge, const Use& use) {
        if (tile.weights == nullptr || edge.weighing == Edge::unweighted) {
            return use(typename Ops::FlatCost{hn::Set(d, static_cast<T>(edge.cost))});
        }
        const T* planes = static_cast<const T*>(tile.weights);
        return use(typename Ops::PlaneCost{weight_window_
                                               ? weigh(tile, edge)
                                               : planes + static_cast<std::ptrdiff_t>(edge.weighing) * block_cells +
                                                     tile.origin.x % block_width});
    }

    /// Works out an edge's cost plane from the tile's weight window. It lasts until the next edge's.
    HWY_NOINLINE const T* weigh(const Tile& tile, const Edge& edge) {
        T* costs = weighed_ + block_width;
        if (&tile == weighed_tile_ && edge.weighing == weighed_weighing_) return costs;
        weighed_tile_ = &tile;
        weighed_weighing_ = edge.weighing;
        if constexpr (sizeof(T) <= 4) {
            const hn::Rebind<std::uint8_t, typename Ops::D> d8;
            const WeightWindow window(terrain_.graph());
            const std::ptrdiff_t stride = window.width();
            const auto* weights = static_cast<const std::uint8_t*>(tile.weights) + tile.origin.x % block_width;
            hn::Vec<decltype(d8)> largest[block_height];
            GRIDHELM_EACH_ROW(row) largest[row] = hn::Zero(d8);
            for (const Probe& probe : terrain_.graph().weighings()[edge.weighing].probes) {
                const std::uint8_t* first = weights + window.index(probe.offset);
                GRIDHELM_EACH_ROW(row) largest[row] = hn::Max(largest[row], hn::LoadU(d8, first + row * stride));
            }
            const V base = hn::Set(d, static_cast<T>(edge.cost));
            GRIDHELM_EACH_ROW(row)
            hn::Store(hn::Mul(hn::PromoteTo(d, largest[row]), base), d, costs + row * block_width);
        }
        return costs;
    }

    /// Calls `use` with where the segment is allowed and what it costs.
    template <class Use>
    HWY_INLINE auto with_terrain(const Tile& tile, const Segment& segment, const Use& use) {
        return with_cost(tile, segment.edge, [&](auto cost) HWY_ATTR {
            if (segment.edge.shape == Shapes::none) return use(typename Ops::Everywhere{}, cost);
            return use(typename Ops::Allowed(tile.masks, tile.origin.x % block_width, segment), cost);
        });
    }

    /// Repeats the edges that keep the mode until none gains. Each is still after one go of its own.
    HWY_NOINLINE void settle_runs(Tile& tile, int mode) {
        ++work_;
        tile.keys[mode] = Tile::clean;
        T* plane = plane_of(tile, mode);
        const std::vector<Segment>& runs = program_.modes[mode].runs;
        for (std::size_t still = 0, next = 0; still < runs.size(); next = next + 1 == runs.size() ? 0 : next + 1) {
            const Segment& run = runs[next];
            const typename Ops::Allowed allowed(tile.masks, tile.origin.x % block_width, run);
            const bool gained = with_cost(tile, run.edge, [&](auto cost) HWY_ATTR {
                return run.edge.move.y == 0 ? Ops::run_along_rows(plane, run, allowed, cost)
                                            : Ops::run_across_rows(plane, run, allowed, cost);
            });
            still = gained ? 1 : still + 1;
        }
    }

    /// Relaxes a segment, and queues the plane that it leads to under the least of its new times and their bounds.
    HWY_NOINLINE void push_and_queue(const Tile& tile, const Segment& segment) {
        const T* source = plane_of(tile, segment.edge.from);
        const Cell corner = tile.origin + segment.tile_move;
        const int mode = segment.edge.to;
        Tile* next = store_.find(corner);
        with_terrain(tile, segment, [&](const auto where, const auto cost) HWY_ATTR {
            if (!Ops::template push<false>(source, next == nullptr ? unreached_ : plane_of(*next, mode), segment, where,
                                           cost)) {
                return;
            }
            if (next == nullptr) next = &add_tile(corner);
            T* target = plane_of(*next, mode);
            V least = hn::Set(d, hwy::LimitsMax<T>());
            const auto store_rows = [&](const auto& key_of) HWY_ATTR {
                for (int row = segment.first_row; row < segment.end_row; ++row) {
                    const V old = hn::Load(d, target + row * width);
                    const V now = Ops::relaxed(source, old, row, segment, where, cost);
                    hn::Store(now, d, target + row * width);
                    least = hn::IfThenElse(hn::Ne(now, old), hn::Min(least, key_of(now, row)), least);
                }
            };
            if (bounds_.directed()) {
                const typename TileBounds<T>::Rows bounds(bounds_, *next, mode);
                store_rows([&](V times, int row) HWY_ATTR { return bounds.add_to(times, row); });
            } else {
                store_rows([](V times, int /*row*/) HWY_ATTR { return times; });
            }
            enqueue(*next, mode, static_cast<Ticks>(hn::GetLane(hn::MinOfLanes(d, least))));
        });
    }

    void visit_plane(Tile& tile, int mode) {
        settle_runs(tile, mode);
        for (const Segment& segment : program_.modes[mode].pushes) push_and_queue(tile, segment);
    }

    /// Relaxes the tile's planes of about this key, and those that cheap edges lead to, until they are still.
    void visit_tile(Tile& tile, Ticks key) {
        std::uint8_t* marks = scratch_.marks.data();
        int* waiting = scratch_.waiting.data();
        int* relaxed = scratch_.relaxed.data();
        const std::size_t ring = scratch_.waiting.size() - 1;
        std::size_t head = 0;
        std::size_t tail = 0;
        int relaxed_count = 0;
        const auto wake = [&](int mode) {
            if ((marks[mode] & is_waiting) != 0) return;
            if (marks[mode] == 0) relaxed[relaxed_count++] = mode;
            marks[mode] = is_waiting | was_relaxed;
            waiting[tail++ & ring] = mode;
        };
        for (int mode = 0; mode < modes_; ++mode) {
            if (tile.keys[mode] <= key + program_.grain) wake(mode);
        }
        while (head != tail) {
            const int mode = waiting[head++ & ring];
            marks[mode] = was_relaxed;
            settle_runs(tile, mode);
            const SweepProgram::Mode& edges = program_.modes[mode];
            for (const Segment& segment : std::span(edges.pushes).first(edges.cheap)) {
                const bool gained = with_terrain(tile, segment, [&](const auto where, const auto cost) HWY_ATTR {
                    return Ops::template push<true>(plane_of(tile, mode), plane_of(tile, segment.edge.to), segment,
                                                    where, cost);
                });
                if (gained) wake(segment.edge.to);
            }
        }
        for (const int mode : std::span(relaxed, relaxed_count)) {
            marks[mode] = 0;
            const SweepProgram::Mode& edges = program_.modes[mode];
            for (const Segment& segment : std::span(edges.pushes).subspan(edges.cheap)) push_and_queue(tile, segment);
        }
    }

    alignas(64) T unreached_[Ops::plane_size];
    alignas(64) T weighed_[block_cells + 2 * block_width];
    const Tile* weighed_tile_ = nullptr;
    int weighed_weighing_ = Edge::unweighted;

    const Terrain& terrain_;
    const SweepProgram& program_;
    const SweepJob& job_;
    TileStore& store_;
    Sweep::Scratch& scratch_;
    TileBounds<T> bounds_;
    int modes_;
    T ceiling_;
    bool weight_window_;
    Ticks best_ = forever;
    std::size_t settled_targets_ = 0;
    std::size_t work_ = 0;
    std::uint64_t countdown_ = 0;
};

Sweep::Outcome sweep_in_lanes(const Terrain& terrain, const SweepJob& job, int lane_bytes, Ticks ceiling,
                              TileStore& store, Sweep::Scratch& scratch, Watch& watch) {
    if (lane_bytes == 2) return TileSweep<std::uint16_t>(terrain, job, ceiling, store, scratch).run(watch);
    if (lane_bytes == 4) return TileSweep<std::uint32_t>(terrain, job, ceiling, store, scratch).run(watch);
    return TileSweep<std::uint64_t>(terrain, job, ceiling, store, scratch).run(watch);
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

Sweep::Outcome sweep_tiles(const Terrain& terrain, const SweepJob& job, int lane_bytes, Ticks ceiling, TileStore& store,
                           Sweep::Scratch& scratch, Watch& watch) {
    return GRIDHELM_DISPATCH(sweep_in_lanes)(terrain, job, lane_bytes, ceiling, store, scratch, watch);
}

}  // namespace gridhelm
#endif
