// A vector of sources at once, from door to door. Included once for each SIMD target.
#if defined(GRIDHELM_DOOR_TABLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_DOOR_TABLE_INL
#undef GRIDHELM_DOOR_TABLE_INL
#else
#define GRIDHELM_DOOR_TABLE_INL
#endif

#include "search/overlay/overlay_table.hpp"
#include "search/overlay/tile_crosser-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
void find_approaches(OverlayTable& table, const Overlay& opposite, JobControl& control) {
    RoomScratch scratch;
    TileCrosser<T> crosser(opposite, scratch);
    for (const State target : table.targets) {
        crosser.enter(target.cell);
        crosser.plant_all(target);
        crosser.settle();
        std::vector<OverlayTable::Approach>& approaches = table.approaches.emplace_back();
        for (const Door* door : table.portals.doors_into(crosser.origin_of(target.cell))) {
            for (int lane = 0; lane < door->count; ++lane) {
                const Ticks cost = crosser.at(door->state(lane));
                if (cost != forever)
                    approaches.push_back(
                        {door->id, static_cast<std::uint32_t>(lane), static_cast<std::uint32_t>(cost)});
            }
        }
        control.poll();
    }
}

/// A door whose times fell waits under the least of all its times, new or old. So every cost below the least key is
/// exact, and a correction for one source catches up with the front instead of following it across the map.
template <class T>
class DoorRows {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    using Progress = OverlayTable::Scratch::Progress;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    static constexpr T unreached = TileCrosser<T>::unreached;
    static constexpr std::uint32_t clean = ~0U;
    static constexpr int exits_at_once = 8;
    static_assert(Overlay::most_lanes % (2 * exits_at_once) == 0);

public:
    DoorRows(const OverlayTable& table, OverlayTable::Scratch& scratch)
        : table_(table), scratch_(scratch), crosser_(table.portals, scratch.room) {
        scratch.progress.clear();
        scratch.places.clear();
        scratch.queue.clear();
        scratch.arena.clear();
        best_ = allocate(table.targets.size());
    }

    bool run(std::span<const State> sources, JobControl& control) {
        for (std::size_t lane = 0; lane < sources.size(); ++lane) leave(sources[lane], lane);

        BucketQueue& queue = scratch_.queue;
        const std::size_t count = table_.targets.size();
        std::size_t settled = 0;
        for (std::size_t passes = 0; queue.advance();) {
            const Ticks exact_below = Ticks{queue.key()} << table_.portals.bucket_bits();
            while (passes % 8 == 0 && settled < count && approach(settled, sources.size()) <= exact_below) ++settled;
            if (settled == count) break;
            const std::uint32_t place = queue.pop();
            if (scratch_.progress[place].fallen == 0) continue;
            if (are_too_late_) return false;
            pass(scratch_.progress[place]);
            if (++passes % 256 == 0) control.poll();
        }
        if (are_too_late_) return false;
        for (; settled < count; ++settled) approach(settled, sources.size());
        scratch_.costs.resize(sources.size() * count);
        for (std::size_t lane = 0; lane < sources.size(); ++lane) {
            Ticks* row = &scratch_.costs[lane * count];
            for (std::size_t target = 0; target < count; ++target) {
                const T cost = best_[target * width + lane];
                row[target] = cost == unreached ? forever : cost;
            }
        }
        return true;
    }

private:
    /// That many vectors, with nothing reached.
    T* allocate(std::size_t vectors) {
        T* lanes = reinterpret_cast<T*>(scratch_.arena.allocate(vectors * width * sizeof(T)));
        for (std::size_t i = 0; i < vectors; ++i) hn::Store(hn::Set(d, unreached), d, lanes + i * width);
        return lanes;
    }

    /// From a source to the targets in its own tile, and to that tile's doors.
    void leave(State source, std::size_t lane) {
        const Room& room = table_.portals.room(crosser_.origin_of(source.cell));
        T costs[Overlay::most_lanes + width];
        crosser_.enter(source.cell);
        crosser_.plant_all(source);
        crosser_.cross(room, costs);
        for (std::size_t i = 0; i < table_.targets.size(); ++i) {
            if (crosser_.holds(table_.targets[i].cell))
                best_[i * width + lane] = static_cast<T>(std::min<Ticks>(crosser_.at(table_.targets[i]), unreached));
        }
        const auto own = Ops::mask_of(1U << lane);
        for (int exit = 0; exit < room.lanes; ++exit)
            hn::Store(hn::IfThenElse(own, hn::Set(d, costs[exit]), hn::Set(d, unreached)), d, exits_ + exit * width);
        offer_exits(room);
    }

    /// Takes the times that fell at a door across the tile behind it.
    void pass(Progress& progress) {
        const Door& door = *progress.door;
        const Room& room = table_.portals.room_behind(door);
        const std::uint32_t fallen = std::exchange(progress.fallen, 0);
        progress.key = clean;
        crosser_.with_crossings(door, room, [&](const auto* rows) HWY_ATTR {
            add_rows(rows, room.lanes, static_cast<const T*>(progress.times), fallen);
        });
        offer_exits(room);
    }

    /// Sets the exits to the min-plus product of the `fallen` states' times with their rows.
    template <class Cost>
    HWY_INLINE void add_rows(const Cost* rows, int exits, const T* times, std::uint32_t fallen) {
        // Each cost is first repeated across 32 bits, since processors spread those over a vector as they load them.
        const hn::Repartition<std::uint32_t, typename Ops::D> d32;
        constexpr std::uint32_t repeat = sizeof(T) == 2 ? 0x1'0001 : 1;
        const int stride = static_cast<int>(round_up_to(exits, 2 * exits_at_once));
        const T* sources[width];
        int count = 0;
        for (; fallen != 0; fallen &= fallen - 1, ++count) {
            const int state = std::countr_zero(fallen);
            sources[count] = times + state * width;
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
                const V time = hn::Load(d, sources[row]);
                const std::uint32_t* words = words_ + row * stride + first;
                for (int i = 0; i < exits_at_once; ++i)
                    least[i] = hn::Min(least[i], Ops::add_saturated(time, hn::BitCast(d, hn::Set(d32, words[i]))));
            }
            for (int i = 0; i < exits_at_once; ++i) hn::Store(least[i], d, exits_ + (first + i) * width);
        }
    }

    void offer_exits(const Room& room) {
        const V none = hn::Set(d, unreached);
        for (const Door& door : room.doors) {
            const std::uint32_t place = place_of(door);
            Progress& progress = scratch_.progress[place];
            T* times = static_cast<T*>(progress.times);
            const T* offers = exits_ + door.first_lane * width;
            V least = none;
            V latest = hn::Zero(d);
            std::uint32_t fallen = 0;
            for (int state = 0, count = door.count; state < count; ++state) {
                const V old = hn::Load(d, times + state * width);
                const V now = hn::Min(old, hn::Load(d, offers + state * width));
                const auto falls = hn::Ne(now, old);
                hn::Store(now, d, times + state * width);
                least = hn::Min(least, now);
                latest = hn::IfThenElse(falls, hn::Max(latest, now), latest);
                fallen |= static_cast<std::uint32_t>(!hn::AllFalse(d, falls)) << state;
            }
            if (fallen == 0) continue;
            progress.fallen |= fallen;
            are_too_late_ |= !hn::AllFalse(d, hn::Gt(latest, hn::Set(d, crosser_.latest_entry())));
            const std::uint32_t key = hn::GetLane(hn::MinOfLanes(d, least)) >> table_.portals.bucket_bits();
            if (key >= progress.key) continue;
            progress.key = key;
            scratch_.queue.push(key, place);
        }
    }

    std::uint32_t place_of(const Door& door) {
        const std::uint32_t place = scratch_.places.find(door.id);
        if (place != DoorPlaces::none) return place;
        scratch_.progress.push_back({&door, allocate(door.count), clean});
        return scratch_.places.add(door.id);
    }

    /// Lowers a target's costs by the doors' times so far, and returns the greatest of the first `sources`.
    Ticks approach(std::size_t target, std::size_t sources) {
        V best = hn::Load(d, best_ + target * width);
        for (const auto& [door, state, cost] : table_.approaches[target]) {
            const std::uint32_t place = scratch_.places.find(door);
            if (place == DoorPlaces::none) continue;
            const V time =
                hn::Load(d, static_cast<const T*>(scratch_.progress[place].times) + std::size_t{state} * width);
            best = hn::Min(best, Ops::add_saturated(time, hn::Set(d, static_cast<T>(cost))));
        }
        hn::Store(best, d, best_ + target * width);
        return hn::GetLane(hn::MaxOfLanes(d, hn::IfThenElseZero(hn::FirstN(d, sources), best)));
    }

    alignas(64) T exits_[Overlay::most_lanes * width];
    alignas(64) std::uint32_t words_[Overlay::most_lanes * width];
    const OverlayTable& table_;
    OverlayTable::Scratch& scratch_;
    TileCrosser<T> crosser_;
    T* best_ = nullptr;          // [target][source]
    bool are_too_late_ = false;  // Whether a time has passed the latest that the lanes can take across a tile.
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
