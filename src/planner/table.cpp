#include "model/memory.hpp"
#include "planner/resolve.hpp"
#include "planner/table_job.hpp"
#include "planner/tuning.hpp"

namespace gridhelm {
namespace {

TableJob::Side side_of(const EdgeMasks& masks, const Robot& robot, std::span<const Pose> poses,
                       State (*state_of)(const Robot&, const Pose&)) {
    TableJob::Side side;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const State state = state_of(robot, poses[i]);
        if (!masks.fits(state)) continue;
        side.states.push_back(state);
        side.numbers.push_back(i);
    }
    return side;
}

Traits traits_of(const TableJob& job) {
    Traits traits = job.engine.traits(Traits::Job::table, job.control.run());
    Box points;
    for (const TableJob::Side* side : {&job.sources, &job.targets}) {
        for (const State state : side->states) points.add(state.cell);
    }
    traits.span = std::max(points.high.x - points.low.x, points.high.y - points.low.y);
    traits.sources = job.sources.states.size();
    if (!traits.overlay_serves || traits.sources < tuning::fewest_overlay_sources) return traits;
    within_memory([&] {
        const Overlay& overlay = job.engine.preprocessing().overlay(job.way);
        if (overlay.can_hold_all()) traits.mean_clique_size = std::max(overlay.mean_clique_size(), 1.0);
    });
    return traits;
}

void fill(TableJob& job) {
    for (const Attempt& attempt : choose_searches(traits_of(job))) {
        if (attempt.method != Method::overlay) return fill_by_rows(job, attempt.method);
        if (fill_by_overlay(job)) return;
    }
    throw LimitError("the table is past what the overlay can hold");
}

}  // namespace

Table Planner::table(std::span<const Pose> from, std::span<const Pose> to, const Run& run) const {
    const Engine& engine = *engine_;
    require_memory(static_cast<double>(from.size()) * static_cast<double>(to.size()) * sizeof(double), "the table");
    Table table{from.size(), to.size(), {}};
    reserve_in_huge_pages(table.costs, from.size() * to.size());
    table.costs.assign(from.size() * to.size(), never);

    // Time runs from the departure, so the searches through it cannot run backwards.
    const bool may_reverse = !engine.clocked() && run.search != Search::sipp;
    const Way way = to.size() < from.size() && may_reverse ? Way::backward : Way::forward;
    JobControl control(run);
    const EdgeMasks& masks = engine.masks(way);

    TableJob job{
        engine, control, way, side_of(masks, robot(), from, start_state), side_of(masks, robot(), to, goal_state),
        table};
    if (job.sources.states.empty() || job.targets.states.empty()) return table;
    if (way == Way::backward) std::swap(job.sources, job.targets);
    fill(job);
    control.report();
    return table;
}

}  // namespace gridhelm
