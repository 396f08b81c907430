#include "model/memory.hpp"
#include "planner/resolve.hpp"
#include "planner/table_job.hpp"

namespace gridhelm {
namespace {

TableJob::Side side_of(const EdgeMasks& masks, const Robot& robot, std::span<const Pose> poses,
                       State (*state_of)(const Robot&, const Pose&)) {
    TableJob::Side side;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const State state = state_of(robot, poses[i]);
        if (!fits(masks, robot, state)) continue;
        side.states.push_back(state);
        side.numbers.push_back(i);
    }
    return side;
}

}  // namespace

Table Planner::table(std::span<const Pose> from, std::span<const Pose> to, const Run& run) const {
    const Engine& engine = *engine_;
    require_memory(static_cast<double>(from.size()) * static_cast<double>(to.size()) * sizeof(double), "the table");
    Table table{from.size(), to.size(), {}};
    reserve_in_huge_pages(table.costs, from.size() * to.size());
    table.costs.assign(from.size() * to.size(), never);

    // A clock runs from the departure, so its searches cannot run backwards.
    const Way way = to.size() < from.size() && !engine.clocked() ? Way::backward : Way::forward;
    const EdgeMasks& masks = engine.masks(way);

    TableJob job{engine, run, way, side_of(masks, robot(), from, start_state), side_of(masks, robot(), to, goal_state),
                 table};
    if (job.sources.states.empty() || job.targets.states.empty()) return table;
    if (way == Way::backward) std::swap(job.sources, job.targets);
    if (!fill_by_doors(job)) fill_by_rows(job);
    return table;
}

}  // namespace gridhelm
