// A* from door to door. Included once for each SIMD target.
#if defined(GRIDHELM_DOOR_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_DOOR_SEARCH_INL
#undef GRIDHELM_DOOR_SEARCH_INL
#else
#define GRIDHELM_DOOR_SEARCH_INL
#endif

#include "search/lanes.hpp"
#include "search/portals.hpp"
#include "search/tile_relaxer-inl.hpp"
#include "search/tile_scans.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class DoorSearch {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    using Progress = DoorScratch::Progress;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    static constexpr auto unreached = static_cast<T>(lane_limit(sizeof(T)));
    static constexpr std::uint32_t clean = ~0U;

public:
    static std::optional<DoorOutcome> search(const Terrain& terrain, const LazyArray<Portals>& by_width,
                                             const SweepJob& job, DoorScratch& scratch, Watch& watch) {
        const Portals& portals = by_width.get(std::countr_zero(unsigned{width}),
                                              [&] { return std::make_shared<const Portals>(terrain, width); });
        if (!portals.serves()) return std::nullopt;
        return DoorSearch(terrain, portals, job, scratch).run(watch);
    }

private:
    DoorSearch(const Terrain& terrain, const Portals& portals, const SweepJob& job, DoorScratch& scratch)
        : terrain_(terrain),
          portals_(portals),
          job_(job),
          scratch_(scratch),
          relaxer_(terrain, portals.program(), unreached - terrain.graph().headroom(), scratch.relax),
          latest_entry_(relaxer_.ceiling() - Portals::dearest_crossing(terrain.graph()) - 1),
          bucket_bits_(std::bit_width(static_cast<std::uint64_t>(terrain.graph().max_cost())) - 1) {
        scratch.store.reset({{1, 1}, terrain.graph().modes(), width, sizeof(T), relaxer_.ceiling()});
        tile_ = &scratch.store.add({});
        scratch.queue.clear();
        ++scratch.stamp;
        for (const State& target : job.targets) goal_.add(target.cell);
    }

    std::optional<DoorOutcome> run(Watch& watch) {
        const Cell start = job_.seeds[0].state.cell;
        const Room& first = portals_.room({start.x & -width, start.y & -block_height});
        enter(first.origin);
        for (const Seed& seed : job_.seeds) {
            if (seed.cost > latest_entry_) return std::nullopt;
            plant(seed.state, static_cast<T>(seed.cost));
        }
        look_inside(first);
        offer_exits(first);

        BucketQueue& queue = scratch_.queue;
        for (std::size_t next_doubt = SweepJob::first_doubt;
             queue.advance() && Ticks{queue.key()} << bucket_bits_ < outcome_.best;) {
            Progress& progress = scratch_.doors[queue.pop()];
            if (progress.fallen == 0) continue;
            if (!pass(progress)) return std::nullopt;
            if (job_.gives_up_hope(outcome_.work, next_doubt)) break;
            if (outcome_.work % 1024 == 0) watch.poll();
        }
        outcome_.work += relaxer_.work() - building_work_;
        return outcome_;
    }

    static T* lanes_of(std::array<std::byte, 64>& bytes) { return reinterpret_cast<T*>(bytes.data()); }

    /// Makes the one tile that this search has stand for the tile at `origin`, with nothing reached.
    void enter(Cell origin) {
        tile_->origin = origin;
        relaxer_.prepare(*tile_);
    }

    void plant(State state, T time) {
        relaxer_.plant(*tile_, state, time);
        tile_->keys[state.mode] = 0;
    }

    /// Settles the tile, and writes what it then costs to reach each of its room's lanes.
    void cross(const Room& room, T* costs) {
        relaxer_.settle_tile(*tile_, 0);
        const T* times = static_cast<const T*>(tile_->times);
        const T ceiling = relaxer_.ceiling();
        for (int lane = 0; lane < room.lanes; lane += width) hn::StoreU(hn::Set(d, unreached), d, costs + lane);
        for (const Room::Exit& exit : room.exits) {
            const T time = times[exit.source];
            costs[exit.lane] =
                std::min(costs[exit.lane], time == ceiling ? unreached : static_cast<T>(time + exit.cost));
        }
    }

    void look_inside(const Room& room) {
        cross(room, exits_);
        for (const State& target : job_.targets) {
            const Cell inside = target.cell - room.origin;
            if (inside.x < 0 || inside.y < 0 || inside.x >= width || inside.y >= block_height) continue;
            outcome_.best = std::min(outcome_.best, scratch_.store.at(*tile_, target));
        }
    }

    HWY_NOINLINE const Crossings* find_crossings(const Door& door, const Room& room) {
        if (const Crossings* twin = portals_.find_twin(door)) return twin;
        const std::size_t work_before = relaxer_.work();
        T rows[width * (Portals::most_lanes + 1)];
        for (int lane = 0; lane < door.count; ++lane) {
            enter(room.origin);
            plant({{door.x[lane], door.y[lane]}, door.mode[lane]}, 0);
            cross(room, rows + lane * room.lanes);
        }
        building_work_ += relaxer_.work() - work_before;
        return portals_.keep(door, rows, static_cast<std::size_t>(door.count) * room.lanes);
    }

    /// Takes the times that fell at a door across the tile behind it. False if one of them is too late for the lanes.
    bool pass(Progress& progress) {
        ++outcome_.work;
        const Door& door = *progress.door;
        const T* times = lanes_of(progress.times);
        const std::uint32_t fallen = std::exchange(progress.fallen, 0);
        progress.key = clean;
        if (!hn::AllFalse(d, hn::And(Ops::mask_of(fallen),
                                     hn::Gt(hn::Load(d, times), hn::Set(d, static_cast<T>(latest_entry_))))))
            return false;

        const Room* room = door.room.load(std::memory_order_acquire);
        if (room == nullptr) door.room.store(room = &portals_.room(door.into), std::memory_order_release);
        const Cell way = goal_.offset_from(door.into);
        if (way.x >= 0 && way.x < width && way.y >= 0 && way.y < block_height) {
            enter(door.into);
            for (std::uint32_t lanes = fallen; lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                plant({{door.x[lane], door.y[lane]}, door.mode[lane]}, times[lane]);
            }
            look_inside(*room);
        } else {
            const Crossings* crossings = door.crossings.load(std::memory_order_acquire);
            if (crossings == nullptr)
                door.crossings.store(crossings = find_crossings(door, *room), std::memory_order_release);
            if (sizeof(T) == 2 && crossings->narrow) {
                add_rows(static_cast<const std::int8_t*>(crossings->costs), room->lanes, times, fallen);
            } else {
                add_rows(static_cast<const T*>(crossings->costs), room->lanes, times, fallen);
            }
        }
        offer_exits(*room);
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
        if (!room.doors.empty() && room.doors.back().id >= scratch_.doors.size())
            scratch_.doors.resize(room.doors.back().id + 1);
        for (const Door& door : room.doors) {
            Progress& progress = scratch_.doors[door.id];
            const bool is_known = progress.stamp == scratch_.stamp;
            const V offered = hn::LoadU(d, exits_ + door.first_lane);
            const V old = is_known ? hn::Load(d, lanes_of(progress.times)) : hn::Set(d, unreached);
            const auto falls = hn::And(hn::FirstN(d, door.count), hn::Lt(offered, old));
            if (hn::AllFalse(d, falls)) continue;

            if (!is_known) meet(door, progress);
            hn::Store(hn::IfThenElse(falls, offered, old), d, lanes_of(progress.times));
            progress.fallen |= Ops::bits_of(falls);
            const V keys = Ops::add_saturated(offered, hn::Load(d, lanes_of(progress.bounds)));
            const std::uint32_t key =
                hn::GetLane(hn::MinOfLanes(d, hn::IfThenElse(falls, keys, hn::Set(d, hwy::LimitsMax<T>())))) >>
                bucket_bits_;
            if (key >= progress.key) continue;
            progress.key = key;
            scratch_.queue.push(key, door.id);
        }
    }

    /// Works out the bounds of a door that this search has not seen yet.
    void meet(const Door& door, Progress& progress) {
        progress.door = &door;
        progress.stamp = scratch_.stamp;
        progress.key = clean;
        progress.fallen = 0;
        alignas(64) std::int32_t bounds[width] = {};
        const Box goal = goal_;
        for (const LowerBound::Slope slope : terrain_.bound().slopes()) {
            for (int lane = 0; lane < width; ++lane) {
                const int across = std::max(std::max(goal.low.x - door.x[lane], door.x[lane] - goal.high.x), 0);
                const int down = std::max(std::max(goal.low.y - door.y[lane], door.y[lane] - goal.high.y), 0);
                const double ticks = across * slope.x + down * slope.y + LowerBound::rounding;
                bounds[lane] = std::max(bounds[lane], static_cast<std::int32_t>(ticks < unreached ? ticks : unreached));
            }
        }
        const std::size_t first = index_by_blocks(terrain_.map().width(), {door.into.x & -block_width, door.into.y});
        for (const LandmarkBound& landmark : job_.landmarks) {
            if (landmark.scale > (sizeof(T) == 2 ? 0 : 14)) continue;
            const std::uint16_t* costs = landmark.costs + first;
            for (int lane = 0; lane < door.count; ++lane) {
                const int cost =
                    costs[(door.y[lane] & (block_height - 1)) * block_width + (door.x[lane] & (block_width - 1))];
                bounds[lane] = std::max(bounds[lane], (cost - landmark.at_goal) * (1 << landmark.scale));
            }
        }
        T* out = lanes_of(progress.bounds);
        for (int lane = 0; lane < width; ++lane) out[lane] = static_cast<T>(bounds[lane]);
    }

    alignas(64) T exits_[Portals::most_lanes + 3 * width];
    const Terrain& terrain_;
    const Portals& portals_;
    const SweepJob& job_;
    DoorScratch& scratch_;
    TileRelaxer<T> relaxer_;
    Ticks latest_entry_;
    int bucket_bits_;
    Tile* tile_ = nullptr;
    Box goal_;
    DoorOutcome outcome_;
    std::size_t building_work_ = 0;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
