// Compiles the searches that relax tiles, once for each SIMD target. They share a file so that they share that code.

#include <stdexcept>

#include "search/core/simd.hpp"
#include "search/overlay/overlay_query.hpp"
#include "search/overlay/overlay_table.hpp"
#include "search/sweep/sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/sweep/tile_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include "search/overlay/overlay_query-inl.hpp"
#include "search/overlay/overlay_table-inl.hpp"
#include "search/sweep/tile_sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

Sweep::Outcome sweep_in_lanes(const EdgeMasks& masks, const SweepJob& job, int lane_bytes, Ticks ceiling,
                              TileStore& store, Sweep::Scratch& scratch, JobControl& control) {
    if (lane_bytes == 2) return TileSweep<std::uint16_t>(masks, job, ceiling, store, scratch).run(control);
    if (lane_bytes == 4) return TileSweep<std::uint32_t>(masks, job, ceiling, store, scratch).run(control);
    return TileSweep<std::uint64_t>(masks, job, ceiling, store, scratch).run(control);
}

int width_of_lanes(int lane_bytes) {
    return with_lane_type(lane_bytes, []<class T>(T) { return PlaneOps<T>::width; });
}

/// Calls `function` with a zero of the portals' lane type. Scalar code has no portals.
template <class Result, class Function>
Result with_portal_lanes([[maybe_unused]] const Overlay& portals, [[maybe_unused]] const Function& function) {
    if constexpr (PlaneOps<std::uint32_t>::width >= Overlay::least_tile_width) {
        if (portals.tile_width() == width_of_lanes(portals.lane_bytes()))
            return portals.lane_bytes() == 2 ? function(std::uint16_t{}) : function(std::uint32_t{});
    }
    throw std::logic_error("the SIMD target changed during a search");
}

std::optional<DoorOutcome> doors_in_lanes(const Overlay& portals, const SweepJob& job, DoorScratch& scratch,
                                          JobControl& control) {
    return with_portal_lanes<std::optional<DoorOutcome>>(
        portals, [&]<class T>(T) { return DoorSearch<T>(portals, job, scratch).run(control); });
}

void approaches_in_lanes(OverlayTable& table, const Overlay& opposite, JobControl& control) {
    with_portal_lanes<void>(table.portals, [&]<class T>(T) { find_approaches<T>(table, opposite, control); });
}

bool rows_in_lanes(const OverlayTable& table, std::span<const State> sources, OverlayTable::Scratch& scratch,
                   JobControl& control) {
    return with_portal_lanes<bool>(table.portals,
                                   [&]<class T>(T) { return DoorRows<T>(table, scratch).run(sources, control); });
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

Sweep::Outcome sweep_tiles(const EdgeMasks& masks, const SweepJob& job, int lane_bytes, Ticks ceiling, TileStore& store,
                           Sweep::Scratch& scratch, JobControl& control) {
    return GRIDHELM_DISPATCH(sweep_in_lanes)(masks, job, lane_bytes, ceiling, store, scratch, control);
}

int tile_width_for(int lane_bytes) { return GRIDHELM_DISPATCH(width_of_lanes)(lane_bytes); }

std::optional<DoorOutcome> search_doors(const Overlay& portals, const SweepJob& job, DoorScratch& scratch,
                                        JobControl& control) {
    return GRIDHELM_DISPATCH(doors_in_lanes)(portals, job, scratch, control);
}

OverlayTable::OverlayTable(const Overlay& own, const Overlay& opposite, std::span<const State> wanted,
                           JobControl& control)
    : portals(own), targets(wanted) {
    GRIDHELM_DISPATCH(approaches_in_lanes)(*this, opposite, control);
}

std::span<const Ticks> OverlayTable::rows(std::span<const State> sources, Scratch& scratch, JobControl& control) const {
    if (!GRIDHELM_DISPATCH(rows_in_lanes)(*this, sources, scratch, control)) return {};
    return scratch.costs;
}

}  // namespace gridhelm
#endif
