#include "search/sweep/sweep.hpp"

#include "search/core/lanes.hpp"
#include "search/sweep/tile_scans.hpp"

namespace gridhelm {
namespace {

/// After 16-bit lanes overflow, this many searches go straight to wider ones.
constexpr int pause_after_overflow = 16;

Ticks ceiling_of(const EdgeMasks& masks, int lane_bytes) { return lane_limit(lane_bytes) - masks.graph().headroom(); }

/// A cost that the search will surely reach.
Ticks least_cost(const EdgeMasks& masks, const SweepJob& job) {
    Ticks least = 0;
    for (const Seed& seed : job.seeds) least = std::max(least, seed.cost);
    if (job.targets.size() != 1 || job.seeds.empty()) return least;
    return std::max(least, masks.heuristic().distance(job.targets[0].cell - job.seeds[0].state.cell));
}

}  // namespace

bool Sweep::try_lanes(const EdgeMasks& masks, const SweepJob& job, JobControl& control, int lane_bytes) {
    const Ticks ceiling = std::min(ceiling_of(masks, lane_bytes), job.limit + 1);
    const Outcome outcome = sweep_tiles(masks, job, lane_bytes, ceiling, store_, scratch_, control);
    best_ = outcome.best;
    frontier_ = outcome.frontier;
    work_ += outcome.work;
    if (ceiling > job.limit) return true;
    if (job.overshoot && best_ != forever) {
        // How far the search really got depends on the width of its tiles, so only what every width knows is kept.
        const Ticks reach = SweepJob::overshoot_of(best_, masks.program(store_.layout().tile_width).grain);
        const bool is_whole = frontier_ == forever && largest_cost(store_) < reach;
        frontier_ = is_whole ? forever : reach;
        return reach + masks.graph().max_cost() < ceiling;
    }
    if (outcome.answered) {
        // A cost that did not fit was dropped, so nothing is known from the ceiling up.
        frontier_ = std::min(frontier_, ceiling);
        return true;
    }
    // A cost that did not fit would have come from one that is within one edge of the ceiling.
    return largest_cost(store_) + masks.graph().max_cost() < ceiling;
}

void Sweep::run(const EdgeMasks& masks, const SweepJob& job, JobControl& control) {
    work_ = 0;
    const Ticks least = least_cost(masks, job);
    const auto may_serve = [&](int lane_bytes) {
        return masks.graph().headroom() <= lane_limit(lane_bytes) / 2 && least < ceiling_of(masks, lane_bytes);
    };
    const bool tries_narrow = may_serve(2) && narrow_pause_ == 0;
    if (tries_narrow && try_lanes(masks, job, control, 2)) return;
    if (may_serve(2)) narrow_pause_ = tries_narrow ? pause_after_overflow : narrow_pause_ - 1;
    if (!(may_serve(4) && try_lanes(masks, job, control, 4)) && !try_lanes(masks, job, control, 8)) {
        throw LimitError("a route's cost is past the limit of 2^52 ticks");
    }
}

}  // namespace gridhelm
