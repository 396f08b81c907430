// Reads a route off a finished OverlayQuery. Included once for each SIMD target.
#if defined(GRIDHELM_ROUTE_UNPACKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_ROUTE_UNPACKER_INL
#undef GRIDHELM_ROUTE_UNPACKER_INL
#else
#define GRIDHELM_ROUTE_UNPACKER_INL
#endif

#include "search/core/route_tracer.hpp"
#include "search/overlay/overlay_query.hpp"
#include "search/overlay/tile_crosser-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

/// The query settled its ties, so each boundary state on a cheapest route has its true cost. Sweeping a tile from those
/// gives the true cost of each state on a cheapest route inside it, which is all that the tracer asks about. Two short
/// cuts, which give the same route, spare most of the sweeps: going straight on, and a way that was unpacked before.
template <class T>
class RouteUnpacker {
    using Label = OverlayFront::Label;
    static constexpr T unreached = TileCrosser<T>::unreached;

public:
    explicit RouteUnpacker(OverlayQuery::KernelState& state)
        : state_(state), overlay_(*state.overlay), front_(state.scratch.front), crosser_(overlay_, state.scratch) {}

    Route route_to(State end, Ticks cost) {
        entries_.reserve(8);
        RouteTracer tracer(overlay_.masks(), state_.job.seeds, end, cost,
                           [&](State state, Ticks wanted) { return cost_by_sweep(state, cost) == wanted; });
        while (!tracer.is_done()) {
            const Cell origin = overlay_.origin_of(tracer.at().cell);
            if (state_.scratch.kept.find(origin) != nullptr || overlay_.has_parallel_edges()) {
                leave(tracer, origin, nullptr);
            } else if (!goes_straight(tracer, origin)) {
                leave_as_before(tracer, origin);
            }
        }
        return tracer.finish();
    }

private:
    /// A state's place on a boundary.
    struct Entry {
        const Label* label = nullptr;
        int number = 0;

        Ticks cost() const {
            const T cost = label == nullptr ? unreached : static_cast<const T*>(label->lanes)[number];
            return cost == unreached ? forever : cost;
        }
    };

    template <class Each>
    void for_each_label(Cell from, Cell into, const Each& each) {
        const OverlayFront::Visit visit =
            overlay_.masks().map().contains(from) ? front_.find(from) : OverlayFront::Visit{};
        if (visit.tile == nullptr) return;
        for (const Label& label : front_.labels_of(visit)) {
            if (!front_.is_blank(label) && label.boundary->into == into) each(label);
        }
    }

    /// `state`, as the search reached it from the tile that holds `outside`.
    HWY_NOINLINE Entry entry_of(State state, Cell outside) {
        Entry entry;
        for_each_label(overlay_.origin_of(outside), overlay_.origin_of(state.cell), [&](const Label& label) HWY_ATTR {
            const hn::Rebind<std::uint16_t, typename PlaneOps<T>::D> d;
            const auto wanted = hn::Set(d, static_cast<std::uint16_t>(index_in_block(state)));
            const auto number =
                static_cast<int>(hn::FindFirstTrue(d, hn::Eq(hn::LoadU(d, label.boundary->states.data()), wanted)));
            if (number >= 0 && number < label.boundary->count) entry = {&label, number};
        });
        return entry;
    }

    /// Repeats the last edge back into the next tile, if all those repeats lie on a cheapest route.
    bool goes_straight(RouteTracer& tracer, Cell origin) {
        const Edge& edge = *tracer.last();
        if (edge.from != edge.to) return false;
        const EdgeMasks& masks = overlay_.masks();
        if (edge.weighing != Edge::unweighted && masks.weights(block_of(origin), sizeof(T)) != nullptr) return false;
        const Cell end = tracer.at().cell;
        const auto repeats_inside = [](int place, int move, int side) {
            return move > 0 ? place / move : move < 0 ? (side - 1 - place) / -move : side * block_width;
        };
        const int count = std::min(repeats_inside(end.x - origin.x, edge.move.x, PlaneOps<T>::width),
                                   repeats_inside(end.y - origin.y, edge.move.y, block_height));
        const Cell first{end.x - count * edge.move.x, end.y - count * edge.move.y};
        if (entry_of({first, edge.to}, first - edge.move).cost() != tracer.cost() - count * edge.cost) return false;

        const std::uint32_t* rows = masks.of_block(block_of(origin)) + edge.stencil * block_height;
        std::uint32_t allowed = 1;
        for (int i = 0, x = first.x % block_width, y = first.y - origin.y; i < count;
             ++i, x += edge.move.x, y += edge.move.y)
            allowed &= rows[y] >> x;
        if (allowed == 0) return false;
        tracer.take(edge, count + 1);
        return true;
    }

    /// Lists the tile's entries that cost at most `most`. Given an exit, it lists only those that reach it at just that
    /// cost, and returns whether it knew that of them all.
    bool find_entries(Cell origin, Ticks most, std::optional<int> exit) {
        entries_of_ = origin;
        entries_.clear();
        bool knows_all = true;
        for (const Cell move : overlay_.tile_moves()) {
            for_each_label(origin - move, origin, [&](const Label& label) HWY_ATTR {
                const T* costs = static_cast<const T*>(label.lanes);
                const Clique* clique = exit ? label.boundary->clique.load(std::memory_order_acquire) : nullptr;
                const typename PlaneOps<T>::D d;
                std::uint32_t states =
                    PlaneOps<T>::bits_of(hn::Lt(hn::Load(d, costs), hn::Set(d, static_cast<T>(most + 1))));
                if (clique != nullptr) {
                    crosser_.with_rows(*clique, [&](const auto* rows) {
                        const int stride = front_.find(origin).tile->exits;
                        for (std::uint32_t left = std::exchange(states, 0); left != 0; left &= left - 1) {
                            const int i = std::countr_zero(left);
                            states |= std::uint32_t{costs[i] + Ticks{rows[i * stride + *exit]} == most} << i;
                        }
                    });
                }
                knows_all = knows_all && (clique != nullptr || states == 0);
                if (states != 0) entries_.push_back({&label, {clique, move, states}});
            });
        }
        return knows_all;
    }

    HWY_INLINE Ticks cost_by_sweep(State state, Ticks most) {
        if (!is_swept_ || !crosser_.holds(state.cell)) sweep_tile(overlay_.origin_of(state.cell), most);
        return crosser_.at(state);
    }

    HWY_NOINLINE void sweep_tile(Cell origin, Ticks most) {
        is_swept_ = true;
        if (crosser_.enter_kept(origin)) return;
        if (origin != entries_of_) find_entries(origin, most, std::nullopt);
        crosser_.enter(origin, most);
        for (const auto& [label, key] : entries_) {
            for (std::uint64_t states = key.states; states != 0; states &= states - 1)
                crosser_.plant(label->boundary->state(std::countr_zero(states)),
                               Entry{label, std::countr_zero(states)}.cost());
        }
        crosser_.settle();
    }

    /// Traces until the route has left a tile, or has reached its start.
    HWY_NOINLINE void leave(RouteTracer& tracer, Cell origin, std::vector<OverlayQuery::Stretch>* way) {
        const auto has_cost = [&](State state, Ticks wanted) HWY_ATTR {
            if (overlay_.origin_of(state.cell) != origin) {
                if (entry_of(tracer.at(), state.cell).cost() != tracer.cost()) return false;
                if (!overlay_.has_parallel_edges()) return true;
            }
            return cost_by_sweep(state, tracer.cost()) == wanted;
        };
        while (overlay_.origin_of(tracer.at().cell) == origin && !tracer.is_done()) {
            tracer.step_back(has_cost);
            if (way == nullptr) continue;
            if (way->empty() || way->back().edge != tracer.last()) way->push_back({tracer.last()});
            ++way->back().count;
        }
    }

    /// The way back across a tile depends only on the last edge, its exit, and which entries lie on cheapest routes.
    void leave_as_before(RouteTracer& tracer, Cell origin) {
        const Edge* last = tracer.last();
        const Entry next = entry_of({tracer.at().cell + last->move, last->to}, origin);
        const int exit = next.label->boundary->first_exit + next.number;
        is_swept_ = false;
        if (!find_entries(origin, next.cost(), exit)) return leave(tracer, origin, nullptr);

        const auto add_to_key = [&](const auto& part) {
            key_.append(reinterpret_cast<const char*>(&part), sizeof part);
        };
        key_.clear();
        add_to_key(exit);
        for (const auto& [label, key] : entries_) add_to_key(key);
        OverlayQuery::Unpacked& unpacked = state_.unpacked;
        constexpr std::size_t most_kept = 100'000;  // About 30 MB.
        if (unpacked.ways.size() == most_kept) unpacked = {};
        const std::uint64_t hash = std::hash<std::string>{}(key_) >> 1;
        if (const std::uint32_t known = unpacked.by_hash.find(hash);
            known != FlatMap::none && unpacked.ways[known].first == key_) {
            for (const auto& [edge, count] : unpacked.ways[known].second) tracer.take(*edge, count);
            return;
        }
        way_.clear();
        leave(tracer, origin, &way_);
        unpacked.ways.emplace_back(key_, way_);
        unpacked.by_hash[hash] = static_cast<std::uint32_t>(unpacked.ways.size() - 1);
    }

    /// Twin tiles share their cliques, and so what is kept of them.
    struct EntryKey {
        const Clique* clique;
        Cell tile_move;
        std::uint64_t states;
    };

    OverlayQuery::KernelState& state_;
    const Overlay& overlay_;
    OverlayFront& front_;
    TileCrosser<T> crosser_;
    Cell entries_of_{-1, -1};
    std::vector<std::pair<const Label*, EntryKey>> entries_;
    bool is_swept_ = false;
    std::string key_;
    std::vector<OverlayQuery::Stretch> way_;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
