// Compiles both searches that relax tiles, once for each SIMD target. They share a file so that they share that code.

#include "search/portals.hpp"
#include "search/simd.hpp"
#include "search/sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/sweep_tiles.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include "search/door_search-inl.hpp"
#include "search/tile_sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

Sweep::Outcome sweep_in_lanes(const Terrain& terrain, const SweepJob& job, int lane_bytes, Ticks ceiling,
                              TileStore& store, Sweep::Scratch& scratch, Watch& watch) {
    if (lane_bytes == 2) return TileSweep<std::uint16_t>(terrain, job, ceiling, store, scratch).run(watch);
    if (lane_bytes == 4) return TileSweep<std::uint32_t>(terrain, job, ceiling, store, scratch).run(watch);
    return TileSweep<std::uint64_t>(terrain, job, ceiling, store, scratch).run(watch);
}

std::optional<DoorOutcome> doors_in_lanes(const Terrain& terrain, const LazyArray<Portals>& portals,
                                          const SweepJob& job, DoorScratch& scratch, Watch& watch) {
    const int lane_bytes = Portals::lane_bytes_for(terrain);
    if (lane_bytes == 2) return DoorSearch<std::uint16_t>::search(terrain, portals, job, scratch, watch);
    if (lane_bytes == 4) return DoorSearch<std::uint32_t>::search(terrain, portals, job, scratch, watch);
    return std::nullopt;
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

Sweep::Outcome sweep_tiles(const Terrain& terrain, const SweepJob& job, int lane_bytes, Ticks ceiling, TileStore& store,
                           Sweep::Scratch& scratch, Watch& watch) {
    return GRIDHELM_DISPATCH(sweep_in_lanes)(terrain, job, lane_bytes, ceiling, store, scratch, watch);
}

std::optional<DoorOutcome> search_doors(const Terrain& terrain, const LazyArray<Portals>& portals, const SweepJob& job,
                                        DoorScratch& scratch, Watch& watch) {
    return GRIDHELM_DISPATCH(doors_in_lanes)(terrain, portals, job, scratch, watch);
}

}  // namespace gridhelm
#endif
