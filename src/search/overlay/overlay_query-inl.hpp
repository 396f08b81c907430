// A* from door to door. Included once for each SIMD target.
#if defined(GRIDHELM_DOOR_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_DOOR_SEARCH_INL
#undef GRIDHELM_DOOR_SEARCH_INL
#else
#define GRIDHELM_DOOR_SEARCH_INL
#endif

#include "search/overlay/overlay_query.hpp"
#include "search/overlay/tile_crosser-inl.hpp"
#include "search/sweep/tile_scans.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class DoorSearch {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    using Progress = DoorScratch::Progress;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    static constexpr T unreached = TileCrosser<T>::unreached;
    static constexpr std::uint32_t clean = ~0U;

public:
    DoorSearch(const Overlay& portals, const SweepJob& job, DoorScratch& scratch)
        : portals_(portals), job_(job), scratch_(scratch), crosser_(portals, scratch.room) {
        scratch.places.clear();
        scratch.queue.clear();
        for (const State& target : job.targets) goal_.add(target.cell);
    }

    std::optional<DoorOutcome> run(JobControl& control) {
        const Room& first = portals_.room(crosser_.origin_of(job_.seeds[0].state.cell));
        crosser_.enter(first.origin);
        for (const Seed& seed : job_.seeds) {
            if (seed.cost > crosser_.latest_entry()) return std::nullopt;
            crosser_.plant(seed.state, static_cast<T>(seed.cost));
        }
        look_inside(first);
        offer_exits(first);

        BucketQueue& queue = scratch_.queue;
        for (std::size_t next_doubt = SweepJob::first_doubt;
             queue.advance() && Ticks{queue.key()} << portals_.bucket_bits() < outcome_.best;) {
            const std::uint32_t place = queue.pop();
            if (scratch_.progress[place].fallen == 0) continue;
            if (!pass(scratch_.progress[place], lanes_of(scratch_.lanes[place].times))) return std::nullopt;
            if (job_.gives_up_hope(outcome_.work, next_doubt)) break;
            if (outcome_.work % 1024 == 0) control.poll();
        }
        outcome_.work += crosser_.work();
        return outcome_;
    }

private:
    static T* lanes_of(std::array<std::byte, 64>& bytes) { return reinterpret_cast<T*>(bytes.data()); }

    void look_inside(const Room& room) {
        crosser_.cross(room, exits_);
        for (const State& target : job_.targets) {
            if (crosser_.holds(target.cell)) outcome_.best = std::min(outcome_.best, crosser_.at(target));
        }
    }

    /// Takes the times that fell at a door across the tile behind it. False if one of them is too late for the lanes.
    bool pass(Progress& progress, const T* times) {
        ++outcome_.work;
        const Door& door = *progress.door;
        const std::uint32_t fallen = std::exchange(progress.fallen, 0);
        progress.key = clean;
        if (!hn::AllFalse(
                d, hn::And(Ops::mask_of(fallen), hn::Gt(hn::Load(d, times), hn::Set(d, crosser_.latest_entry())))))
            return false;

        const Room& room = portals_.room_behind(door);
        const Cell way = goal_.offset_from(door.into);
        if (way.x >= 0 && way.x < width && way.y >= 0 && way.y < block_height) {
            crosser_.enter(door.into);
            for (std::uint32_t lanes = fallen; lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                crosser_.plant(door.state(lane), times[lane]);
            }
            look_inside(room);
        } else {
            crosser_.with_crossings(door, room,
                                    [&](const auto* rows) HWY_ATTR { add_rows(rows, room.lanes, times, fallen); });
        }
        offer_exits(room);
        return true;
    }

    static HWY_INLINE V load_costs(const T* costs) { return hn::LoadU(d, costs); }
    static HWY_INLINE V load_costs(const std::int8_t* costs) {
        const hn::RebindToSigned<typename Ops::D> lanes;
        return hn::BitCast(d, hn::PromoteTo(lanes, hn::LoadU(hn::Rebind<std::int8_t, typename Ops::D>(), costs)));
    }

    /// Sets the exits to the min-plus product of the `fallen` times with their rows.
    template <class Cost>
    HWY_INLINE void add_rows(const Cost* rows, int lanes, const T* times, std::uint32_t fallen) {
        int lane = 0;
        for (; lanes - lane > width; lane += 3 * width)
            add_columns<3>(rows + lane, lanes, times, fallen, exits_ + lane);
        if (lane < lanes) add_columns<1>(rows + lane, lanes, times, fallen, exits_ + lane);
    }

    template <int vectors, class Cost>
    static HWY_INLINE void add_columns(const Cost* rows, int stride, const T* times, std::uint32_t fallen, T* out) {
        V least[vectors];
        for (V& vector : least) vector = hn::Set(d, unreached);
        for (; fallen != 0; fallen &= fallen - 1) {
            const int lane = std::countr_zero(fallen);
            const V time = hn::Set(d, times[lane]);
            const Cost* row = rows + lane * stride;
            for (int i = 0; i < vectors; ++i)
                least[i] = hn::Min(least[i], Ops::add_saturated(time, load_costs(row + i * width)));
        }
        for (int i = 0; i < vectors; ++i) hn::Store(least[i], d, out + i * width);
    }

    void offer_exits(const Room& room) {
        for (const Door& door : room.doors) {
            std::uint32_t place = scratch_.places.find(door.id);
            const bool is_known = place != DoorPlaces::none;
            const V offered = hn::LoadU(d, exits_ + door.first_lane);
            const V old = is_known ? hn::Load(d, lanes_of(scratch_.lanes[place].times)) : hn::Set(d, unreached);
            const auto falls = hn::And(hn::FirstN(d, door.count), hn::Lt(offered, old));
            if (hn::AllFalse(d, falls)) continue;

            if (!is_known) place = meet(door);
            Progress& progress = scratch_.progress[place];
            hn::Store(hn::IfThenElse(falls, offered, old), d, lanes_of(scratch_.lanes[place].times));
            progress.fallen |= Ops::bits_of(falls);
            const V keys = Ops::add_saturated(offered, hn::Load(d, lanes_of(scratch_.lanes[place].bounds)));
            const std::uint32_t key =
                hn::GetLane(hn::MinOfLanes(d, hn::IfThenElse(falls, keys, hn::Set(d, hwy::LimitsMax<T>())))) >>
                portals_.bucket_bits();
            if (key >= progress.key) continue;
            progress.key = key;
            scratch_.queue.push(key, place);
        }
    }

    /// Gives a place, and bounds, to a door that this search has not seen yet.
    std::uint32_t meet(const Door& door) {
        const std::uint32_t place = scratch_.places.add(door.id);
        if (place >= scratch_.lanes.size()) {
            scratch_.progress.resize(2 * place + 64);
            scratch_.lanes.resize(2 * place + 64);
        }
        scratch_.progress[place] = {&door, clean};
        alignas(64) std::int32_t bounds[width] = {};
        const Box goal = goal_;
        for (const Heuristic::Slope slope : portals_.masks().heuristic().slopes()) {
            for (int lane = 0; lane < width; ++lane) {
                const int across = std::max(std::max(goal.low.x - door.x[lane], door.x[lane] - goal.high.x), 0);
                const int down = std::max(std::max(goal.low.y - door.y[lane], door.y[lane] - goal.high.y), 0);
                const double ticks = across * slope.x + down * slope.y + Heuristic::rounding;
                bounds[lane] = std::max(bounds[lane], static_cast<std::int32_t>(ticks < unreached ? ticks : unreached));
            }
        }
        const std::size_t first =
            index_by_blocks(portals_.masks().map().width(), {door.into.x & -block_width, door.into.y});
        for (const LandmarkBound& landmark : job_.landmarks) {
            if (landmark.scale > (sizeof(T) == 2 ? 0 : 14)) continue;
            const std::uint16_t* costs = landmark.costs + first;
            for (int lane = 0; lane < door.count; ++lane) {
                const int cost =
                    costs[(door.y[lane] & (block_height - 1)) * block_width + (door.x[lane] & (block_width - 1))];
                bounds[lane] = std::max(bounds[lane], (cost - landmark.at_goal) * (1 << landmark.scale));
            }
        }
        T* out = lanes_of(scratch_.lanes[place].bounds);
        for (int lane = 0; lane < width; ++lane) out[lane] = static_cast<T>(bounds[lane]);
        return place;
    }

    alignas(64) T exits_[Overlay::most_lanes + 3 * width];
    const Overlay& portals_;
    const SweepJob& job_;
    DoorScratch& scratch_;
    TileCrosser<T> crosser_;
    Box goal_;
    DoorOutcome outcome_;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
