// Looks inside one tile at a time, for the searches that step from door to door. Included once for each SIMD target.
#if defined(GRIDHELM_ROOM_CROSSER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_ROOM_CROSSER_INL
#undef GRIDHELM_ROOM_CROSSER_INL
#else
#define GRIDHELM_ROOM_CROSSER_INL
#endif

#include "search/core/lanes.hpp"
#include "search/overlay/overlay.hpp"
#include "search/sweep/tile_relaxer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class TileCrosser {
    using Ops = PlaneOps<T>;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;

public:
    static constexpr auto unreached = static_cast<T>(lane_limit(sizeof(T)));

    TileCrosser(const Overlay& portals, RoomScratch& scratch)
        : portals_(portals),
          store_(scratch.store),
          relaxer_(portals.masks(), portals.program(), unreached - portals.masks().graph().headroom(), scratch.relax),
          latest_entry_(static_cast<T>(relaxer_.ceiling() - Overlay::dearest_crossing(portals.masks().graph()) - 1)) {
        store_.reset({{1, 1}, portals.masks().graph().modes(), width, sizeof(T), relaxer_.ceiling()});
        tile_ = &store_.add({});
    }

    static Cell origin_of(Cell cell) { return {cell.x & -width, cell.y & -block_height}; }
    /// From a later time, the way across a tile might not fit a lane.
    T latest_entry() const { return latest_entry_; }
    /// Planes relaxed, but for those that went into crossings.
    std::size_t work() const { return relaxer_.work() - building_work_; }

    /// Begins on the tile that holds `cell`, with nothing reached.
    void enter(Cell cell) {
        tile_->origin = origin_of(cell);
        relaxer_.prepare(*tile_);
    }
    bool holds(Cell cell) const { return origin_of(cell) == tile_->origin; }

    void plant(State state, T time) {
        relaxer_.plant(*tile_, state, time);
        tile_->keys[state.mode] = 0;
    }
    /// In each mode that `state` covers and in which the robot fits, at time 0.
    void plant_all(State state) {
        for (int mode = 0; mode < store_.layout().modes; ++mode) {
            const State one{state.cell, mode};
            if (state.covers(one) && portals_.masks().fits(one)) plant(one, 0);
        }
    }

    void settle() { relaxer_.settle_tile(*tile_, 0); }
    /// After settling, for a state in the tile; `forever` if it was not reached.
    Ticks at(State state) const { return store_.at(*tile_, state); }

    /// Settles the tile, and writes what it then costs to reach each of its room's lanes, and up to a vector more.
    void cross(const Room& room, T* costs) {
        settle();
        const T* planes = static_cast<const T*>(tile_->costs);
        const T ceiling = relaxer_.ceiling();
        for (int lane = 0; lane < room.lanes; lane += width) hn::StoreU(hn::Set(d, unreached), d, costs + lane);
        for (const Room::Exit& exit : room.exits) {
            const T time = planes[exit.source];
            costs[exit.lane] =
                std::min(costs[exit.lane], time == ceiling ? unreached : static_cast<T>(time + exit.cost));
        }
    }

    /// Calls `use` with the door's rows of crossings: signed bytes, or lanes. It may leave another tile entered.
    template <class Use>
    HWY_INLINE void with_crossings(const Door& door, const Room& room, const Use& use) {
        Crossings crossings = door.crossings.load(std::memory_order_acquire);
        if (!crossings) door.crossings.store(crossings = find_crossings(door, room), std::memory_order_release);
        if (sizeof(T) == 2 && crossings.are_narrow()) {
            use(crossings.as<std::int8_t>());
        } else {
            use(crossings.as<T>());
        }
    }

private:
    HWY_NOINLINE Crossings find_crossings(const Door& door, const Room& room) {
        if (const Crossings twin = portals_.find_twin(door)) return twin;
        const std::size_t work_before = relaxer_.work();
        T rows[width * (Overlay::most_lanes + 1)];
        for (int lane = 0; lane < door.count; ++lane) {
            enter(room.origin);
            plant(door.state(lane), 0);
            cross(room, rows + lane * room.lanes);
        }
        building_work_ += relaxer_.work() - work_before;
        return portals_.keep(door, rows, static_cast<std::size_t>(door.count) * room.lanes);
    }

    const Overlay& portals_;
    TileStore& store_;
    TileRelaxer<T> relaxer_;
    T latest_entry_;
    Tile* tile_ = nullptr;
    std::size_t building_work_ = 0;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
