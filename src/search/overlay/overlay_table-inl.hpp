// The kernel of OverlayTable. Included once for each SIMD target.
#if defined(GRIDHELM_OVERLAY_TABLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_OVERLAY_TABLE_INL
#undef GRIDHELM_OVERLAY_TABLE_INL
#else
#define GRIDHELM_OVERLAY_TABLE_INL
#endif

#include "search/overlay/overlay_table.hpp"
#include "search/overlay/tile_crosser-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
void find_approaches(OverlayTable& table, const Overlay& opposite, JobControl& control) {
    OverlayScratch scratch;
    TileCrosser<T> crosser(opposite, scratch);
    for (const State target : table.targets) {
        crosser.begin_at(target);
        crosser.settle();
        std::vector<OverlayTable::Approach>& approaches = table.approaches.emplace_back();
        const Cell origin = opposite.origin_of(target.cell);
        for (const Cell move : table.overlay.tile_moves()) {
            if (!opposite.masks().map().contains(origin - move)) continue;
            const std::vector<Boundary>& boundaries = table.overlay.tile(origin - move).boundaries;
            for (std::size_t i = 0; i < boundaries.size(); ++i) {
                for (int state = 0; boundaries[i].into == origin && state < boundaries[i].count; ++state) {
                    const Ticks cost = crosser.at(boundaries[i].state(state));
                    if (cost == forever) continue;
                    approaches.push_back({origin - move, static_cast<std::uint16_t>(i),
                                          static_cast<std::uint16_t>(state), static_cast<std::uint32_t>(cost)});
                }
            }
        }
        control.poll();
    }
    table.overlay.note_crossing(opposite.longest_crossing());
}

/// A label's lanes are a vector of sources for each of its states. It waits under the least of all its costs, new or
/// old. So every cost below the least key is exact, and a correction for one source catches up with the front instead
/// of following it across the map.
template <class T>
class OverlayRows {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    using Label = OverlayFront::Label;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    static constexpr T unreached = TileCrosser<T>::unreached;
    static constexpr int exits_at_once = 8;
    static_assert(Overlay::most_exits % (2 * exits_at_once) == 0);

public:
    OverlayRows(const OverlayTable& table, OverlayScratch& scratch)
        : table_(table), front_(scratch.front), crosser_(table.overlay, scratch) {
        front_.reset<T>(table.overlay, width);
        best_ = front_.allocate<T>(table.targets.size());
    }

    void run(std::span<const State> sources, OverlayTable::Rows& rows, JobControl& control) {
        for (std::size_t lane = 0; lane < sources.size(); ++lane) leave(sources[lane], lane);
        rows.costs.clear();
        rows.work = 0;

        const std::size_t count = table_.targets.size();
        std::size_t settled = 0;
        for (Ticks exact_below = 0; (exact_below = front_.least_key()) != forever;) {
            if (front_.is_out_of_buckets()) return;
            while (rows.work % 8 == 0 && settled < count && approach(settled, sources.size()) <= exact_below) ++settled;
            if (settled == count) break;
            const Label label = front_.pop();
            if (label.fallen == 0) continue;
            pass(label);
            if (++rows.work % 256 == 0) control.poll();
        }
        Ticks dearest = 0;
        for (std::size_t target = 0; target < count; ++target)
            dearest = std::max(dearest, approach(target, sources.size()));
        if (dearest >= crosser_.ceiling() && !crosser_.dropped_none(latest_cost())) return;
        rows.costs.resize(sources.size() * count);
        for (std::size_t lane = 0; lane < sources.size(); ++lane) {
            for (std::size_t target = 0; target < count; ++target) {
                const T cost = best_[target * width + lane];
                rows.costs[lane * count + target] = cost == unreached ? forever : cost;
            }
        }
    }

private:
    Ticks latest_cost() {
        V latest = hn::Zero(d);
        for (const Label& label : front_.labels()) {
            for (int state = 0; state < label.boundary->count; ++state) {
                const V costs = hn::Load(d, static_cast<const T*>(label.lanes) + state * width);
                latest = hn::Max(latest, hn::IfThenZeroElse(hn::Eq(costs, hn::Set(d, unreached)), costs));
            }
        }
        return hn::GetLane(hn::MaxOfLanes(d, latest));
    }

    /// From a source to the targets in its own tile, and to that tile's exits.
    void leave(State source, std::size_t lane) {
        const OverlayFront::Visit visit = front_.visit(table_.overlay.origin_of(source.cell));
        T costs[Overlay::most_exits + width];
        crosser_.begin_at(source);
        crosser_.cross(*visit.tile, costs);
        for (std::size_t i = 0; i < table_.targets.size(); ++i) {
            if (crosser_.holds(table_.targets[i].cell))
                best_[i * width + lane] = static_cast<T>(std::min<Ticks>(crosser_.at(table_.targets[i]), unreached));
        }
        const auto own = Ops::mask_of(1U << lane);
        for (int exit = 0; exit < visit.tile->exits; ++exit)
            hn::Store(hn::IfThenElse(own, hn::Set(d, costs[exit]), hn::Set(d, unreached)), d, exits_ + exit * width);
        offer_exits(visit);
    }

    /// Takes the costs that fell at a boundary across the tile behind it.
    void pass(const Label& label) {
        const OverlayFront::Visit behind = front_.visit(label.boundary->into);
        const Clique& clique = crosser_.clique_of(*label.boundary, *behind.tile);
        const T* costs = static_cast<const T*>(label.lanes);
        std::uint32_t fallen = label.fallen;
        for (std::uint32_t states = fallen & clique.stalls.states; states != 0; states &= states - 1) {
            const int state = std::countr_zero(states);
            const std::size_t exit = clique.stalls.exit[state];
            const V inside = Ops::add_saturated(
                hn::Load(d, static_cast<const T*>(front_.labels_of(behind)[exit / width].lanes) + exit % width * width),
                hn::Set(d, clique.stalls.extra[state]));
            fallen ^= std::uint32_t{hn::AllFalse(d, hn::Lt(hn::Load(d, costs + state * width), inside))} << state;
        }
        if (fallen == 0) return;
        crosser_.with_rows(clique,
                           [&](const auto* rows) HWY_ATTR { add_rows(rows, behind.tile->exits, costs, fallen); });
        offer_exits(behind);
    }

    /// Sets the exits to the min-plus product of the `fallen` states' costs with their rows.
    template <class Cost>
    HWY_INLINE void add_rows(const Cost* rows, int exits, const T* costs, std::uint32_t fallen) {
        // Each cost is first repeated across 32 bits, since processors spread those over a vector as they load them.
        const hn::Repartition<std::uint32_t, typename Ops::D> d32;
        constexpr std::uint32_t repeat = sizeof(T) == 2 ? 0x1'0001 : 1;
        const int stride = static_cast<int>(round_up_to(exits, 2 * exits_at_once));
        const T* sources[width];
        int count = 0;
        for (; fallen != 0; fallen &= fallen - 1, ++count) {
            const int state = std::countr_zero(fallen);
            sources[count] = costs + state * width;
            const Cost* HWY_RESTRICT row = rows + state * exits;
            for (int first = 0; first < stride; first += 2 * exits_at_once) {
                std::uint32_t* HWY_RESTRICT out = words_ + count * stride + first;
                for (int i = 0; i < 2 * exits_at_once; ++i) out[i] = static_cast<T>(row[first + i]) * repeat;
            }
        }
        for (int first = 0; first < exits; first += exits_at_once) {
            V least[exits_at_once];
            for (V& vector : least) vector = hn::Set(d, unreached);
            for (int row = 0; row < count; ++row) {
                const V cost = hn::Load(d, sources[row]);
                const std::uint32_t* words = words_ + row * stride + first;
                for (int i = 0; i < exits_at_once; ++i)
                    least[i] = hn::Min(least[i], Ops::add_saturated(cost, hn::BitCast(d, hn::Set(d32, words[i]))));
            }
            for (int i = 0; i < exits_at_once; ++i) hn::Store(least[i], d, exits_ + (first + i) * width);
        }
    }

    void offer_exits(OverlayFront::Visit visit) {
        for (Label& label : front_.labels_of(visit)) {
            const int count = label.boundary->count;
            if (front_.is_blank(label)) label.lanes = front_.allocate<T>(count);
            T* costs = static_cast<T*>(label.lanes);
            const T* offers = exits_ + label.boundary->first_exit * width;
            V least = hn::Set(d, unreached);
            std::uint32_t fallen = 0;
            for (int state = 0; state < count; ++state) {
                const V old = hn::Load(d, costs + state * width);
                const V now = hn::Min(old, hn::Load(d, offers + state * width));
                hn::Store(now, d, costs + state * width);
                least = hn::Min(least, now);
                fallen |= static_cast<std::uint32_t>(!hn::AllTrue(d, hn::Eq(now, old))) << state;
            }
            if (fallen != 0) front_.lower(label, fallen, hn::GetLane(hn::MinOfLanes(d, least)));
        }
    }

    /// Lowers a target's costs by those of the boundaries so far, and returns the greatest of the first `sources`.
    Ticks approach(std::size_t target, std::size_t sources) {
        V best = hn::Load(d, best_ + target * width);
        for (const auto& [tile, boundary, state, cost] : table_.approaches[target]) {
            const OverlayFront::Visit visit = front_.find(tile);
            if (visit.tile == nullptr) continue;
            const T* costs =
                static_cast<const T*>(front_.labels_of(visit)[boundary].lanes) + std::size_t{state} * width;
            best = hn::Min(best, Ops::add_saturated(hn::Load(d, costs), hn::Set(d, static_cast<T>(cost))));
        }
        hn::Store(best, d, best_ + target * width);
        return hn::GetLane(hn::MaxOfLanes(d, hn::IfThenElseZero(hn::FirstN(d, sources), best)));
    }

    alignas(64) T exits_[Overlay::most_exits * width];
    alignas(64) std::uint32_t words_[Overlay::most_exits * width];
    const OverlayTable& table_;
    OverlayFront& front_;
    TileCrosser<T> crosser_;
    T* best_ = nullptr;  // [target][source]
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
