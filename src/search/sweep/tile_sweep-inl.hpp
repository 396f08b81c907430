// The queue of the tile sweep, and the edges between tiles. Included once for each SIMD target.
#if defined(GRIDHELM_TILE_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_TILE_SWEEP_INL
#undef GRIDHELM_TILE_SWEEP_INL
#else
#define GRIDHELM_TILE_SWEEP_INL
#endif

#include <algorithm>

#include "search/sweep/tile_bounds-inl.hpp"
#include "search/sweep/tile_relaxer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class TileSweep {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    static constexpr int tie_bits = 10;

public:
    explicit TileSweep(Sweep::KernelState& state)
        : state_(state),
          job_(state.job),
          program_(job_.masks->program(width)),
          store_(state.store),
          bounds_(job_, state.detours),
          relaxer_(*job_.masks, program_, state.ceiling, state.relax),
          progress_(state.progress) {
        relaxer_.fill(unreached_, relaxer_.ceiling());
    }

    /// False if it paused.
    bool run(std::size_t most_work, JobControl& control) {
        if (!std::exchange(progress_.has_begun, true)) begin();
        assert(store_.layout().tile_width == width);
        const bool ended = visit_until(most_work - std::min(most_work, state_.work), control);
        state_.work += relaxer_.work();
        state_.progress = progress_;
        return ended;
    }

private:
    void begin() {
        const Map& map = job_.masks->map();
        store_.reset({{map.width(), map.height()}, job_.masks->graph().modes(), width, sizeof(T), state_.ceiling});
        state_.queue.clear();
        state_.targets.assign(job_.targets.begin(), job_.targets.end());
        std::ranges::sort(state_.targets, {}, [&](const State& target) { return store_.index_of(target.cell); });
        for (const Seed& seed : job_.seeds) plant(seed);
    }

    bool visit_until(std::size_t most_work, JobControl& control) {
        const std::size_t single_planes = patience();
        std::vector<Sweep::Entry>& queue = state_.queue;
        while (!queue.empty()) {
            const Sweep::Entry entry = queue.front();
            const auto key = static_cast<Ticks>(entry.rank >> tie_bits);
            Tile& tile = *store_.tiles()[entry.tile];
            const bool is_current = tile.keys[entry.mode] == key;
            if (is_current && (is_answered(key) || relaxer_.work() >= most_work)) {
                progress_.frontier = key;
                return progress_.met_targets = is_answered(key);
            }
            std::ranges::pop_heap(queue, std::greater{}, &Sweep::Entry::rank);
            queue.pop_back();
            if (!is_current) continue;

            if (progress_.visits < single_planes) {
                visit_plane(tile, static_cast<int>(entry.mode));
            } else {
                visit_tile(tile, key);
            }
            for (std::uint32_t i = tile.first_target; i < tile.end_target; ++i) {
                progress_.best = std::min(progress_.best, store_.at(tile, state_.targets[i]));
            }
            if (++progress_.visits % 1024 == 0) control.poll();
        }
        progress_.frontier = forever;
        progress_.met_targets = is_answered(forever - 1);
        return true;
    }

    /// On an open floor the heuristic leads straight to the goal, and taking one plane at a cost leaves most modes
    /// untouched. Where this many visits have not done it, it is cheaper to settle a whole tile at each.
    std::size_t patience() const {
        if (!job_.directed || !job_.landmarks.empty() || job_.seeds.empty()) return 0;
        const Cell way = job_.targets[0].cell - job_.seeds[0].state.cell;
        return 16 + 3 * static_cast<std::size_t>(std::abs(way.x) / width + std::abs(way.y) / block_height);
    }

    /// Whether the job is done, when no key in the queue is below `key`.
    bool is_answered(Ticks key) {
        const Ticks settled = job_.settle_ties ? key - 1 : key;
        if (job_.until == Until::nearest_target) {
            return (job_.overshoot ? Sweep::overshoot_of(progress_.best, program_.grain) : progress_.best) <= settled;
        }
        if (job_.until == Until::exhausted) return false;
        const std::vector<State>& targets = state_.targets;
        while (progress_.settled_targets < targets.size() && store_.at(targets[progress_.settled_targets]) <= settled)
            ++progress_.settled_targets;
        return progress_.settled_targets == targets.size();
    }

    HWY_NOINLINE Tile& add_tile(Cell cell) {
        Tile& tile = store_.add(cell);
        relaxer_.prepare(tile, relaxer_.ceiling());
        if (job_.directed) bounds_.fill(tile);
        if (job_.until == Until::nearest_target) {
            const auto inside =
                std::ranges::equal_range(state_.targets, store_.index_of(cell), {},
                                         [&](const State& target) { return store_.index_of(target.cell); });
            tile.first_target = static_cast<std::uint32_t>(inside.begin() - state_.targets.begin());
            tile.end_target = static_cast<std::uint32_t>(inside.end() - state_.targets.begin());
        }
        return tile;
    }

    void plant(const Seed& seed) {
        if (seed.cost >= static_cast<Ticks>(relaxer_.ceiling())) return;
        Tile* found = store_.find(seed.state.cell);
        Tile& tile = found != nullptr ? *found : add_tile(seed.state.cell);
        relaxer_.plant(tile, seed.state, static_cast<T>(seed.cost));
        enqueue(tile, seed.state.mode, seed.cost);
    }

    void enqueue(Tile& tile, int mode, Ticks key) {
        if (key >= tile.keys[mode]) return;
        tile.keys[mode] = key;
        const std::uint64_t tie = --progress_.countdown & ((1U << tie_bits) - 1);
        state_.queue.push_back(
            {static_cast<std::uint64_t>(key) << tie_bits | tie, tile.number, static_cast<std::uint32_t>(mode)});
        std::ranges::push_heap(state_.queue, std::greater{}, &Sweep::Entry::rank);
    }

    /// Relaxes a segment, and queues the plane that it leads to under the least of its new costs and their bounds.
    HWY_NOINLINE void push_and_queue(const Tile& tile, const Segment& segment) {
        const T* source = relaxer_.plane_of(tile, segment.edge.from);
        const Cell corner = tile.origin + segment.tile_move;
        const int mode = segment.edge.to;
        Tile* next = store_.find(corner);
        relaxer_.with_mask_and_cost(tile, segment, [&](const auto where, const auto cost) HWY_ATTR {
            // Most gain nothing, so look before writing.
            if (!Ops::template push<false>(source, next == nullptr ? unreached_ : relaxer_.plane_of(*next, mode),
                                           segment, where, cost))
                return;
            if (next == nullptr) next = &add_tile(corner);
            const auto store_row = [=, target = relaxer_.plane_of(*next, mode), own = segment](int row) HWY_ATTR {
                const V old = hn::Load(d, target + row * width);
                const V now = Ops::relaxed(source, old, row, own, where, cost);
                hn::Store(now, d, target + row * width);
                return typename Ops::Gain{now, hn::Ne(now, old)};
            };
            enqueue(*next, mode, bounds_.least_key(*next, mode, segment.first_row, segment.end_row, store_row));
        });
    }

    void visit_plane(Tile& tile, int mode) {
        relaxer_.settle_plane(tile, mode, {});
        relaxer_.add_work(3);  // Queueing its turns takes about as long as relaxing that many planes.
        for (const Segment& segment : program_.modes[mode].pushes) push_and_queue(tile, segment);
    }

    void visit_tile(Tile& tile, Ticks key) {
        for (const int mode : relaxer_.settle_tile(tile, key + program_.grain)) {
            for (const Segment& segment : program_.modes[mode].dear()) push_and_queue(tile, segment);
        }
    }

    alignas(64) T unreached_[Ops::plane_size];
    Sweep::KernelState& state_;
    const StaticJob& job_;
    const SweepProgram& program_;
    TileStore& store_;
    TileBounds<T> bounds_;
    TileRelaxer<T> relaxer_;
    Sweep::Progress progress_;  // A copy, which the compiler knows that no store to a lane can change.
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
