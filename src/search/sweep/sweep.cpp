#include "search/sweep/sweep.hpp"

#include "search/core/lanes.hpp"
#include "search/core/route_tracer.hpp"
#include "search/sweep/tile_scans.hpp"

namespace gridhelm {

bool Sweep::may_serve(int lane_bytes) const {
    const StaticJob& job = state_.job;
    Ticks surely_reached = 0;
    for (const Seed& seed : job.seeds) surely_reached = std::max(surely_reached, seed.cost);
    if (job.targets.size() == 1 && !job.seeds.empty()) {
        const Cell way = job.targets[0].cell - job.seeds[0].state.cell;
        surely_reached = std::max(surely_reached, job.masks->heuristic().distance(way));
    }
    const Ticks headroom = job.masks->graph().headroom();
    return headroom <= lane_limit(lane_bytes) / 2 && surely_reached < lane_limit(lane_bytes) - headroom;
}

void Sweep::begin_in(int lane_bytes) {
    while (lane_bytes < 8 && !may_serve(lane_bytes)) lane_bytes *= 2;
    state_.lane_bytes = lane_bytes;
    state_.ceiling = std::min(lane_limit(lane_bytes) - state_.job.masks->graph().headroom(), state_.job.limit + 1);
    state_.progress = {};
}

void Sweep::start(const StaticJob& job) {
    state_.job = job;
    state_.work = 0;
    begin_in(narrow_pause_ > 0 ? 4 : 2);
    if (narrow_pause_ > 0 && may_serve(2)) --narrow_pause_;
}

bool Sweep::lanes_sufficed() {
    const StaticJob& job = state_.job;
    const Ticks dearest_edge = job.masks->graph().max_cost();
    Ticks& frontier = state_.progress.frontier;
    if (state_.ceiling > job.limit) return true;
    if (job.overshoot && best() != forever) {
        // How far the search really got depends on the width of its tiles, so only what every width knows is kept.
        const Ticks reach = overshoot_of(best(), job.masks->program(costs().layout().tile_width).grain);
        frontier = frontier == forever && largest_cost(costs()) < reach ? forever : reach;
        return reach + dearest_edge < state_.ceiling;
    }
    if (state_.progress.met_targets) {
        // A cost that did not fit was dropped, so nothing is known from the ceiling up.
        frontier = std::min(frontier, state_.ceiling);
        return true;
    }
    // A cost that did not fit would have come from one that is within one edge of the ceiling.
    return largest_cost(costs()) + dearest_edge < state_.ceiling;
}

Ending Sweep::advance(std::size_t most_work, JobControl& control) {
    while (sweep_tiles(state_, most_work, control)) {
        if (lanes_sufficed()) return Ending::done;
        if (state_.lane_bytes == 8) throw LimitError("a route's cost is past the limit of 2^52 ticks");
        // The next jobs are likely to overflow too, so this many skip the 16-bit lanes.
        constexpr int pause_after_overflow = 16;
        if (state_.lane_bytes == 2) narrow_pause_ = pause_after_overflow;
        begin_in(2 * state_.lane_bytes);
    }
    return Ending::paused;
}

Route Sweep::route_to(std::size_t target) {
    const StaticJob& job = state_.job;
    assert(job.settle_ties && cost_of(target) != forever);
    const auto has_cost = [&](State state, Ticks cost) { return costs().at(state) == cost; };
    RouteTracer tracer(*job.masks, job.seeds, job.targets[target], cost_of(target), has_cost);
    while (!tracer.is_done()) tracer.step_back(has_cost);
    return tracer.finish();
}

}  // namespace gridhelm
