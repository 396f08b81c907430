// Relaxes the edges inside one tile. Included once for each SIMD target.
#if defined(GRIDHELM_TILE_RELAXER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_TILE_RELAXER_INL
#undef GRIDHELM_TILE_RELAXER_INL
#else
#define GRIDHELM_TILE_RELAXER_INL
#endif

#include <utility>

#include "search/sweep/plane_ops-inl.hpp"
#include "search/sweep/sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class TileRelaxer {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    using FlatCost = typename Ops::FlatCost;
    using PlaneCost = typename Ops::PlaneCost;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    static constexpr std::uint16_t is_waiting = 1;
    static constexpr std::uint16_t has_gained = 2;

public:
    TileRelaxer(const EdgeMasks& masks, const SweepProgram& program, Ticks ceiling, RelaxScratch& scratch)
        : masks_(masks),
          graph_(masks.graph()),
          program_(program),
          scratch_(scratch),
          ceiling_(static_cast<T>(ceiling)),
          weight_window_(masks.uses_weight_window(sizeof(T))) {
        // Both lists are appended to without a branch, which writes one entry past their end.
        assert(ceiling + graph_.headroom() <= lane_limit(sizeof(T)));
        scratch.marks.assign(graph_.modes(), 0);
        scratch.waiting.resize(std::bit_ceil(graph_.modes() + 1U));
        scratch.gained.resize(graph_.modes() + 1);
    }

    T ceiling() const { return ceiling_; }
    /// Planes relaxed so far.
    std::size_t work() const { return work_; }
    void add_work(std::size_t planes) { work_ += planes; }

    static T* plane_of(const Tile& tile, int mode) {
        return static_cast<T*>(tile.costs) + std::ptrdiff_t{mode} * Ops::plane_size;
    }

    static void fill(T* plane, T cost) {
        const V costs = hn::Set(d, cost);
        GRIDHELM_EACH_ROW(row) hn::Store(costs, d, plane + row * width);
    }

    /// Gives a tile the masks at its origin, and nothing reached. Only costs below its `ceiling` will be found.
    void prepare(Tile& tile, T ceiling) const {
        tile.masks = masks_.of_block(block_of(tile.origin));
        tile.weights = masks_.weights(block_of(tile.origin), sizeof(T));
        for (int mode = 0; mode < graph_.modes(); ++mode) fill(plane_of(tile, mode), ceiling);
    }

    /// Whether that lowered its cost.
    static bool plant(Tile& tile, State state, T cost) {
        const Cell inside = state.cell - tile.origin;
        T& lane = plane_of(tile, state.mode)[inside.y * width + inside.x];
        return std::exchange(lane, std::min(lane, cost)) > cost;
    }

    /// Calls `use` with where the segment is allowed and what it costs.
    template <class Use>
    HWY_INLINE auto with_mask_and_cost(const Tile& tile, const Segment& segment, const Use& use) {
        const auto with_cost = [&](auto cost) HWY_ATTR {
            if (segment.edge.stencil == Stencils::none) return use(typename Ops::Everywhere{}, cost);
            return use(typename Ops::Allowed(tile.masks, first_column(tile), segment), cost);
        };
        return is_weighted(tile, segment.edge) ? with_cost(plane_cost(tile, segment.edge.weighing))
                                               : with_cost(flat_cost(segment.edge));
    }

    /// Relaxes `turns` into a plane, and then its runs, the edges that keep its mode, until none lowers a cost. One
    /// pass of a run leaves nothing for that same run to lower. Returns whether other planes may gain from this one.
    HWY_INLINE bool settle_plane(Tile& tile, int mode, std::span<const Edge> turns) {
        ++work_;
        const std::vector<Segment>& runs = program_.modes[mode].runs;
        T* plane = plane_of(tile, mode);
        const bool had_news = std::exchange(tile.keys[mode], Tile::clean) != Tile::clean;
        if (!relax(tile, plane, turns, runs.empty() ? nullptr : runs.data(), had_news) && !had_news) return false;
        for (std::size_t still = 1, next = 1; still < runs.size(); next = next + 1 == runs.size() ? 0 : next + 1) {
            still = relax(tile, plane, {}, &runs[next], true) ? 1 : still + 1;
        }
        return true;
    }

    /// Relaxes the planes whose keys are at most `key`, and those that cheap edges lead to, until no cost falls.
    /// Returns the modes that gained.
    HWY_NOINLINE std::span<const int> settle_tile(Tile& tile, Ticks key) {
        std::uint16_t* marks = scratch_.marks.data();
        int* waiting = scratch_.waiting.data();
        int* gained = scratch_.gained.data();
        const std::size_t ring = scratch_.waiting.size() - 1;
        std::size_t head = 0;
        std::size_t tail = 0;
        std::size_t gained_count = 0;
        // Without a branch: whether it waits already cannot be predicted.
        const auto wake = [&](int mode) {
            waiting[tail & ring] = mode;
            tail += ~marks[mode] & is_waiting;
            marks[mode] |= is_waiting;
        };
        for (int mode = 0; mode < graph_.modes(); ++mode) {
            if (tile.keys[mode] <= key) wake(mode);
        }
        while (head != tail) {
            const int mode = waiting[head++ & ring];
            const SweepProgram::Mode& edges = program_.modes[mode];
            marks[mode] &= ~is_waiting;
            if (!settle_plane(tile, mode, edges.turns_in)) continue;
            gained[gained_count] = mode;
            gained_count += marks[mode] == 0 ? 1 : 0;
            marks[mode] = has_gained;
            for (const Segment& turn : edges.turns()) wake(turn.edge.to);
            for (const Segment& segment : edges.cheap()) {
                if (!push(tile, segment)) continue;
                tile.keys[segment.edge.to] = key;
                wake(segment.edge.to);
            }
        }
        for (const int mode : std::span(gained, gained_count)) marks[mode] = 0;
        return {gained, gained_count};
    }

private:
    static int first_column(const Tile& tile) { return tile.origin.x & (block_width - 1); }
    static bool is_weighted(const Tile& tile, const Edge& edge) {
        return tile.weights != nullptr && edge.weighing != Edge::unweighted;
    }
    static HWY_INLINE FlatCost flat_cost(const Edge& edge) { return {hn::Set(d, static_cast<T>(edge.cost))}; }
    static PlaneCost stored_cost(const Tile& tile, int weighing) {
        return {static_cast<const T*>(tile.weights) + std::ptrdiff_t{weighing} * block_cells + first_column(tile)};
    }
    PlaneCost plane_cost(const Tile& tile, int weighing) {
        return weight_window_ ? weigh(tile, weighing) : stored_cost(tile, weighing);
    }

    /// Works out a cost plane from the tile's weight window. It lasts until the next one.
    HWY_NOINLINE PlaneCost weigh(const Tile& tile, int number) {
        T* costs = weighed_ + block_width;
        if (tile.origin == weighed_at_ && number == weighed_weighing_) return {costs};
        const Weighing& weighing = graph_.weighings()[number];
        weighed_at_ = tile.origin;
        weighed_weighing_ = number;
        if constexpr (sizeof(T) <= 4) {
            const hn::Rebind<std::uint8_t, typename Ops::D> d8;
            const WeightWindow window(graph_);
            const std::ptrdiff_t stride = window.width();
            const auto* weights = static_cast<const std::uint8_t*>(tile.weights) + first_column(tile);
            hn::Vec<decltype(d8)> largest[block_height];
            GRIDHELM_EACH_ROW(row) largest[row] = hn::Zero(d8);
            for (const Probe& probe : weighing.probes) {
                const std::uint8_t* first = weights + window.index(probe.offset);
                GRIDHELM_EACH_ROW(row) largest[row] = hn::Max(largest[row], hn::LoadU(d8, first + row * stride));
            }
            const V base = hn::Set(d, static_cast<T>(round_up(weighing.base)));
            GRIDHELM_EACH_ROW(row)
            hn::Store(hn::Mul(hn::PromoteTo(d, largest[row]), base), d, costs + row * block_width);
        }
        for (int row = 0; weighing.summed_along != 0 && row < block_height; ++row)
            sum_along_row(costs + row * block_width, width, weighing.summed_along);
        return {costs};
    }

    HWY_NOINLINE bool push(const Tile& tile, const Segment& segment) {
        return with_mask_and_cost(tile, segment, [&](const auto where, const auto cost) HWY_ATTR {
            return Ops::template push<true>(plane_of(tile, segment.edge.from), plane_of(tile, segment.edge.to), segment,
                                            where, cost);
        });
    }

    /// Relaxes `turns` into a plane, then repeats `run`, if there is one and the plane `may_run` or a turn gained.
    /// Whether anything gained.
    HWY_INLINE bool relax(const Tile& tile, T* plane, std::span<const Edge> turns, const Segment* run, bool may_run) {
        const bool fits_registers =
            run != nullptr && (run->edge.move.y == 0 || (run->edge.move.x == 0 && std::abs(run->edge.move.y) == 1));
        if (!fits_registers) return relax_in_memory(tile, plane, turns, run, may_run);
        const Edge& edge = run->edge;
        const bool along_rows = edge.move.y == 0;
        if (is_weighted(tile, edge)) {
            return relax_in_registers(tile, plane, turns, &edge, may_run,
                                      plane_cost(tile, along_rows ? edge.running_total : edge.weighing));
        }
        const FlatCost cost = along_rows
                                  ? FlatCost{hn::LoadU(d, std::get<Totals<T>>(program_.totals[run->totals]).data())}
                                  : flat_cost(edge);
        return relax_in_registers(tile, plane, turns, &edge, may_run, cost);
    }

    HWY_NOINLINE bool relax_in_memory(const Tile& tile, T* plane, std::span<const Edge> turns, const Segment* run,
                                      bool may_run) {
        const bool turned =
            !turns.empty() && relax_in_registers(tile, plane, turns, nullptr, true, FlatCost{hn::Zero(d)});
        if (run == nullptr || !(may_run || turned)) return turned;
        const typename Ops::Allowed allowed(tile.masks, first_column(tile), *run);
        const bool ran = is_weighted(tile, run->edge)
                             ? Ops::run_across_rows(plane, *run, allowed, plane_cost(tile, run->edge.weighing))
                             : Ops::run_across_rows(plane, *run, allowed, flat_cost(run->edge));
        return turned || ran;
    }

    template <class Cost>
    HWY_NOINLINE bool relax_in_registers(const Tile& tile, T* plane, std::span<const Edge> turns, const Edge* run,
                                         bool may_run, const Cost cost) const {
        typename Ops::Rows rows(plane);
        for (const Edge& turn : turns) {
            if (is_weighted(tile, turn)) {
                rows.turn_from(pinned(plane_of(tile, turn.from)), stored_cost(tile, turn.weighing).reloaded());
            } else {
                rows.turn_from(pinned(plane_of(tile, turn.from)), flat_cost(turn));
            }
        }
        if (!may_run && !rows.differ_from(pinned(plane))) return false;
        if (run != nullptr && run->move.y == 0) {
            rows.run_along_rows(run->move.x, tile.masks, graph_.doubled_stencils(*run), first_column(tile), cost);
        } else if (run != nullptr && run->move.y > 0) {
            rows.template run_along_columns<1>(pinned(tile.masks + run->stencil * block_height), first_column(tile),
                                               cost);
        } else if (run != nullptr) {
            rows.template run_along_columns<-1>(pinned(tile.masks + run->stencil * block_height), first_column(tile),
                                                cost);
        }
        const bool gained = !may_run || rows.differ_from(pinned(plane));
        rows.store(plane);
        return gained;
    }

    alignas(64) T weighed_[block_cells + 2 * block_width];
    Cell weighed_at_;
    int weighed_weighing_ = Edge::unweighted;

    const EdgeMasks& masks_;
    const Graph& graph_;
    const SweepProgram& program_;
    RelaxScratch& scratch_;
    T ceiling_;
    bool weight_window_;
    std::size_t work_ = 0;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
