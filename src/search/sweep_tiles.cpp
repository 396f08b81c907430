// Compiles the searches that relax tiles, once for each SIMD target. They share a file so that they share that code.

#include <stdexcept>

#include "search/door_search.hpp"
#include "search/door_table.hpp"
#include "search/simd.hpp"
#include "search/sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/sweep_tiles.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include "search/door_search-inl.hpp"
#include "search/door_table-inl.hpp"
#include "search/tile_sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

Sweep::Outcome sweep_in_lanes(const Terrain& terrain, const SweepJob& job, int lane_bytes, Ticks ceiling,
                              TileStore& store, Sweep::Scratch& scratch, Watch& watch) {
    if (lane_bytes == 2) return TileSweep<std::uint16_t>(terrain, job, ceiling, store, scratch).run(watch);
    if (lane_bytes == 4) return TileSweep<std::uint32_t>(terrain, job, ceiling, store, scratch).run(watch);
    return TileSweep<std::uint64_t>(terrain, job, ceiling, store, scratch).run(watch);
}

int width_of_lanes(int lane_bytes) {
    return with_lane_type(lane_bytes, []<class T>(T) { return PlaneOps<T>::width; });
}

/// Calls `function` with a zero of the portals' lane type. Scalar code has no portals.
template <class Result, class Function>
Result with_portal_lanes([[maybe_unused]] const Portals& portals, [[maybe_unused]] const Function& function) {
    if constexpr (PlaneOps<std::uint32_t>::width >= Portals::least_tile_width) {
        if (portals.tile_width() == width_of_lanes(portals.lane_bytes()))
            return portals.lane_bytes() == 2 ? function(std::uint16_t{}) : function(std::uint32_t{});
    }
    throw std::logic_error("the SIMD target changed during a search");
}

std::optional<DoorOutcome> doors_in_lanes(const Portals& portals, const SweepJob& job, DoorScratch& scratch,
                                          Watch& watch) {
    return with_portal_lanes<std::optional<DoorOutcome>>(
        portals, [&]<class T>(T) { return DoorSearch<T>(portals, job, scratch).run(watch); });
}

void approaches_in_lanes(DoorTable& table, const Portals& opposite, Watch& watch) {
    with_portal_lanes<void>(table.portals, [&]<class T>(T) { find_approaches<T>(table, opposite, watch); });
}

bool rows_in_lanes(const DoorTable& table, std::span<const State> sources, DoorTable::Scratch& scratch, Watch& watch) {
    return with_portal_lanes<bool>(table.portals,
                                   [&]<class T>(T) { return DoorRows<T>(table, scratch).run(sources, watch); });
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

Sweep::Outcome sweep_tiles(const Terrain& terrain, const SweepJob& job, int lane_bytes, Ticks ceiling, TileStore& store,
                           Sweep::Scratch& scratch, Watch& watch) {
    return GRIDHELM_DISPATCH(sweep_in_lanes)(terrain, job, lane_bytes, ceiling, store, scratch, watch);
}

int tile_width_for(int lane_bytes) { return GRIDHELM_DISPATCH(width_of_lanes)(lane_bytes); }

std::optional<DoorOutcome> search_doors(const Portals& portals, const SweepJob& job, DoorScratch& scratch,
                                        Watch& watch) {
    return GRIDHELM_DISPATCH(doors_in_lanes)(portals, job, scratch, watch);
}

DoorTable::DoorTable(const Portals& own, const Portals& opposite, std::span<const State> wanted, Watch& watch)
    : portals(own), targets(wanted) {
    GRIDHELM_DISPATCH(approaches_in_lanes)(*this, opposite, watch);
}

std::span<const Ticks> DoorTable::rows(std::span<const State> sources, Scratch& scratch, Watch& watch) const {
    if (!GRIDHELM_DISPATCH(rows_in_lanes)(*this, sources, scratch, watch)) return {};
    return scratch.costs;
}

}  // namespace gridhelm
#endif
