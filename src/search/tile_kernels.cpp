// Compiles the sweep and the searches on the overlay, once for each SIMD target. Both relax tiles, and in one file that
// code is compiled once.

#include <stdexcept>

#include "search/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/tile_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include "search/overlay/overlay_query-inl.hpp"
#include "search/overlay/overlay_table-inl.hpp"
#include "search/overlay/route_unpacker-inl.hpp"
#include "search/sweep/tile_sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

bool sweep_kernel(Sweep::KernelState& state, std::size_t most_work, JobControl& control) {
    return with_lane_type(state.lane_bytes, [&]<class T>(T) { return TileSweep<T>(state).run(most_work, control); });
}

int width_kernel(int lane_bytes) {
    return with_lane_type(lane_bytes, []<class T>(T) { return PlaneOps<T>::width; });
}

/// Calls `function` with a zero of the overlay's lane type. Scalar code has no overlay.
template <class Result, class Function>
Result with_lanes_of([[maybe_unused]] const Overlay& overlay, [[maybe_unused]] const Function& function) {
    if constexpr (PlaneOps<std::uint32_t>::width >= Overlay::least_tile_width) {
        if (overlay.tile_width() == width_kernel(overlay.lane_bytes()))
            return overlay.lane_bytes() == 2 ? function(std::uint16_t{}) : function(std::uint32_t{});
    }
    throw std::logic_error("the SIMD target changed during a search");
}

Ending query_kernel(OverlayQuery::KernelState& state, std::size_t most_work, JobControl& control) {
    return with_lanes_of<Ending>(*state.overlay,
                                 [&]<class T>(T) { return OverlayAStar<T>(state).run(most_work, control); });
}

Route route_kernel(OverlayQuery::KernelState& state, State end, Ticks cost) {
    return with_lanes_of<Route>(*state.overlay,
                                [&]<class T>(T) { return RouteUnpacker<T>(state).route_to(end, cost); });
}

void cliques_kernel(const Overlay& overlay, Cell origin, OverlayScratch& scratch) {
    with_lanes_of<void>(overlay, [&]<class T>(T) {
        TileCrosser<T> crosser(overlay, scratch);
        for (const Boundary& boundary : overlay.tile(origin).boundaries)
            crosser.clique_of(boundary, overlay.tile(boundary.into));
    });
}

void approaches_kernel(OverlayTable& table, const Overlay& opposite, JobControl& control) {
    with_lanes_of<void>(table.overlay, [&]<class T>(T) { find_approaches<T>(table, opposite, control); });
}

void rows_kernel(const OverlayTable& table, std::span<const State> sources, OverlayScratch& scratch,
                 OverlayTable::Rows& rows, JobControl& control) {
    with_lanes_of<void>(table.overlay, [&]<class T>(T) { OverlayRows<T>(table, scratch).run(sources, rows, control); });
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

bool sweep_tiles(Sweep::KernelState& state, std::size_t most_work, JobControl& control) {
    return GRIDHELM_DISPATCH(sweep_kernel)(state, most_work, control);
}

int tile_width_for(int lane_bytes) { return GRIDHELM_DISPATCH(width_kernel)(lane_bytes); }

Ending OverlayQuery::advance(std::size_t most_work, JobControl& control) {
    return GRIDHELM_DISPATCH(query_kernel)(state_, most_work, control);
}

Route OverlayQuery::route_to(std::size_t target) {
    assert(state_.job.settle_ties && cost_of(target) != forever);
    return GRIDHELM_DISPATCH(route_kernel)(state_, state_.job.targets[target], cost_of(target));
}

void build_cliques(const Overlay& overlay, Cell origin, OverlayScratch& scratch) {
    GRIDHELM_DISPATCH(cliques_kernel)(overlay, origin, scratch);
}

OverlayTable::OverlayTable(const Overlay& own, const Overlay& opposite, std::span<const State> wanted,
                           JobControl& control)
    : overlay(own), targets(wanted) {
    GRIDHELM_DISPATCH(approaches_kernel)(*this, opposite, control);
}

void OverlayTable::find_rows(std::span<const State> sources, OverlayScratch& scratch, Rows& rows,
                             JobControl& control) const {
    GRIDHELM_DISPATCH(rows_kernel)(*this, sources, scratch, rows, control);
}

}  // namespace gridhelm
#endif
