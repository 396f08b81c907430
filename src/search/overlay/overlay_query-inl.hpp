// The kernel of OverlayQuery. Included once for each SIMD target.
#if defined(GRIDHELM_OVERLAY_QUERY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_OVERLAY_QUERY_INL
#undef GRIDHELM_OVERLAY_QUERY_INL
#else
#define GRIDHELM_OVERLAY_QUERY_INL
#endif

#include "search/overlay/overlay_query.hpp"
#include "search/overlay/tile_crosser-inl.hpp"
#include "search/sweep/tile_bounds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

/// A label's lanes are a vector of its states' costs, then one of their heuristics.
template <class T>
class OverlayAStar {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    using Label = OverlayFront::Label;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    static constexpr T unreached = TileCrosser<T>::unreached;

public:
    explicit OverlayAStar(OverlayQuery::KernelState& state)
        : state_(state),
          job_(state.job),
          front_(state.scratch.front),
          crosser_(*state.overlay, state.scratch),
          bounds_(job_, state.detours) {}

    Ending run(std::size_t most_work, JobControl& control) {
        if (state_.target_costs.empty()) begin();
        note_targets();
        for (Ticks key = 0; (key = front_.least_key()) != forever && key < answer_ + (job_.settle_ties ? 1 : 0);) {
            if (front_.is_out_of_buckets()) return Ending::gave_up;
            if (state_.work >= most_work) return Ending::paused;
            const Label label = front_.pop();
            if (label.fallen == 0) continue;
            pass(label);
            if (++passes_ % 1024 == 0) control.poll();
        }
        return answer_ != forever || crosser_.dropped_none(latest_cost()) ? Ending::done : Ending::gave_up;
    }

private:
    void begin() {
        front_.reset<T>(*state_.overlay, 1);
        state_.target_costs.assign(job_.targets.size(), forever);
        const OverlayFront::Visit first = front_.visit(state_.overlay->origin_of(job_.seeds[0].state.cell));
        crosser_.forget_kept();
        crosser_.keep(first.tile->origin);
        crosser_.enter_kept(first.tile->origin);
        for (const Seed& seed : job_.seeds) crosser_.plant(seed.state, seed.cost);
        look_inside(*first.tile);
        offer_exits(first);
    }

    Ticks latest_cost() {
        Ticks latest = std::max(std::ranges::max(job_.seeds, {}, &Seed::cost).cost, largest_cost(state_.scratch.kept));
        for (const Label& label : front_.labels()) {
            const T* costs = static_cast<const T*>(label.lanes);
            for (int i = 0; i < label.boundary->count; ++i)
                latest = std::max<Ticks>(latest, costs[i] == unreached ? 0 : costs[i]);
        }
        return latest;
    }

    bool has_a_target(Cell origin) const {
        const Cell way = bounds_.goal().offset_from(origin);
        if (way.x < 0 || way.x >= width || way.y < 0 || way.y >= block_height) return false;
        return std::ranges::any_of(job_.targets,
                                   [&](State one) { return state_.overlay->origin_of(one.cell) == origin; });
    }
    void note_targets() {
        const std::vector<Ticks>& costs = state_.target_costs;
        answer_ = job_.until == Until::nearest_target ? std::ranges::min(costs) : std::ranges::max(costs);
    }

    void look_inside(const OverlayTile& tile) {
        const std::size_t work_before = crosser_.work();
        crosser_.cross(tile, exits_);
        state_.work += crosser_.work() - work_before;
        if (!has_a_target(tile.origin)) return;
        for (std::size_t i = 0; i < job_.targets.size(); ++i) {
            Ticks& cost = state_.target_costs[i];
            if (crosser_.holds(job_.targets[i].cell)) cost = std::min(cost, crosser_.at(job_.targets[i]));
        }
        note_targets();
    }

    /// Null where the tile is to be swept instead.
    const Clique* usable_clique(const Boundary& boundary, const OverlayTile& behind) {
        if (const Clique* clique = boundary.clique.load(std::memory_order_acquire)) return clique;
        const auto [fixed, per_own_work] = state_.allowance;
        if (state_.building_work >= fixed + per_own_work * state_.work || !state_.overlay->has_room()) return nullptr;
        const std::size_t work_before = crosser_.work();
        const Clique& clique = crosser_.clique_of(boundary, behind);
        state_.building_work += crosser_.work() - work_before;
        return &clique;
    }

    HWY_INLINE std::uint32_t stalled(const Label& label, const Stalls& stalls, OverlayFront::Visit behind) {
        const Label* exits = front_.labels_of(behind).data();
        std::uint32_t states = 0;
        if (behind.tile->exits == 0) return ~0U;
        // Without a branch, since which are stalled cannot be predicted.
        for (int i = 0; i < label.boundary->count; ++i) {
            const T exit = static_cast<const T*>(exits[stalls.exit[i] / width].lanes)[stalls.exit[i] % width];
            states |= std::uint32_t{std::uint32_t{exit} + stalls.extra[i] <= static_cast<const T*>(label.lanes)[i]}
                      << i;
        }
        return states & stalls.states;
    }

    /// Takes the costs that fell at a boundary across the tile behind it.
    void pass(const Label& label) {
        ++state_.work;
        const Boundary& boundary = *label.boundary;
        const T* costs = static_cast<const T*>(label.lanes);
        const OverlayFront::Visit behind = front_.visit(boundary.into);
        if (has_a_target(boundary.into) && !crosser_.enter_kept(boundary.into)) crosser_.keep(boundary.into);
        const bool is_kept = crosser_.enter_kept(boundary.into);
        if (const Clique* clique = is_kept ? nullptr : usable_clique(boundary, *behind.tile)) {
            const std::uint32_t fallen = label.fallen & ~stalled(label, clique->stalls, behind);
            if (fallen == 0) return;
            crosser_.with_rows(*clique,
                               [&](const auto* rows) HWY_ATTR { add_rows(rows, behind.tile->exits, costs, fallen); });
        } else {
            if (!is_kept) crosser_.enter(boundary.into);
            bool gains = false;
            for (std::uint32_t fallen = label.fallen; fallen != 0; fallen &= fallen - 1)
                gains |= crosser_.plant(boundary.state(std::countr_zero(fallen)), costs[std::countr_zero(fallen)]);
            if (!gains) return;
            look_inside(*behind.tile);
        }
        offer_exits(behind);
    }

    static HWY_INLINE V load_costs(const T* costs) { return hn::LoadU(d, costs); }
    static HWY_INLINE V load_costs(const std::int8_t* costs) {
        const hn::RebindToSigned<typename Ops::D> lanes;
        return hn::BitCast(d, hn::PromoteTo(lanes, hn::LoadU(hn::Rebind<std::int8_t, typename Ops::D>(), costs)));
    }

    /// Sets the exits to the min-plus product of the `fallen` costs with their rows.
    template <class Cost>
    HWY_INLINE void add_rows(const Cost* rows, int exits, const T* costs, std::uint32_t fallen) {
        int exit = 0;
        for (; exits - exit > width; exit += 3 * width)
            add_columns<3>(rows + exit, exits, costs, fallen, exits_ + exit);
        if (exit < exits) add_columns<1>(rows + exit, exits, costs, fallen, exits_ + exit);
    }

    template <int vectors, class Cost>
    static HWY_INLINE void add_columns(const Cost* rows, int stride, const T* costs, std::uint32_t fallen, T* out) {
        V least[vectors];
        for (V& vector : least) vector = hn::Set(d, unreached);
        for (; fallen != 0; fallen &= fallen - 1) {
            const int number = std::countr_zero(fallen);
            const V cost = hn::Set(d, costs[number]);
            const Cost* row = rows + number * stride;
            for (int i = 0; i < vectors; ++i)
                least[i] = hn::Min(least[i], Ops::add_saturated(cost, load_costs(row + i * width)));
        }
        for (int i = 0; i < vectors; ++i) hn::Store(least[i], d, out + i * width);
    }

    void offer_exits(OverlayFront::Visit visit) {
        for (Label& label : front_.labels_of(visit)) {
            const Boundary& boundary = *label.boundary;
            const V offered = hn::LoadU(d, exits_ + boundary.first_exit);
            const V old = hn::Load(d, static_cast<T*>(label.lanes));
            const auto falls = hn::And(hn::FirstN(d, boundary.count), hn::Lt(offered, old));
            if (hn::AllFalse(d, falls)) continue;

            if (front_.is_blank(label)) meet(label);
            T* lanes = static_cast<T*>(label.lanes);
            hn::Store(hn::IfThenElse(falls, offered, old), d, lanes);
            const V keys = Ops::add_saturated(offered, hn::Load(d, lanes + width));
            const V least = hn::MinOfLanes(d, hn::IfThenElse(falls, keys, hn::Set(d, hwy::LimitsMax<T>())));
            front_.lower(label, Ops::bits_of(falls), hn::GetLane(least));
        }
    }

    HWY_NOINLINE void meet(Label& label) {
        const Boundary& boundary = *label.boundary;
        label.lanes = front_.allocate<T>(2);
        const V bounds = bounds_.of_states(block_of(boundary.into), boundary.states.data(), boundary.count);
        hn::Store(bounds, d, static_cast<T*>(label.lanes) + width);
    }

    alignas(64) T exits_[Overlay::most_exits + 3 * width];
    OverlayQuery::KernelState& state_;
    const StaticJob& job_;
    OverlayFront& front_;
    TileCrosser<T> crosser_;
    TileBounds<T> bounds_;
    Ticks answer_ = forever;  // The cost of the last target that the job waits for.
    std::size_t passes_ = 0;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
