#include <fmt/format.h>

#include <algorithm>

#include "gridhelm/error.hpp"
#include "gridhelm/plan.hpp"
#include "model/geometry.hpp"
#include "model/motion.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

std::vector<Cell> body_at(const Robot& robot, const Pose& pose) {
    std::vector<Cell> cells;
    for (const Cell offset : robot.body(robot.mode_index(pose.mode))) cells.push_back(pose.cell() + offset);
    return cells;
}

/// The step's own command; for a step that gives only a name, all that it could be.
std::vector<const Motion*> motions_of(const Robot& robot, const Pose& before, const Step& step) {
    const int from = robot.mode_index(before.mode);
    const auto matches = [&](std::size_t index) {
        const Motion& motion = motions_of(robot)[index];
        return motion.from == from && before.cell() + motion.move == Cell{step.x, step.y} &&
               same_name(robot.commands()[index].name, step.command);
    };
    const auto own = static_cast<std::size_t>(step.index);
    if (own < motions_of(robot).size() && matches(own)) return {&motions_of(robot)[own]};
    std::vector<const Motion*> motions;
    for (std::size_t index = 0; index < motions_of(robot).size(); ++index) {
        if (matches(index)) motions.push_back(&motions_of(robot)[index]);
    }
    if (motions.empty() && !(same_name(step.command, "wait") && before.cell() == Cell{step.x, step.y})) {
        throw InputError(fmt::format("robot '{}' has no command '{}' from {},{},{} to {},{}", robot.spec().name,
                                     step.command, before.x, before.y, before.mode, step.x, step.y));
    }
    return motions;
}

}  // namespace

Trail trail_of(const Plan& plan, const Robot& robot) {
    if (!plan) throw InputError(fmt::format("a plan whose status is {} uses no floor", to_string(plan.status)));
    if (!is_fitted(robot)) {
        throw InputError(
            fmt::format("robot '{}' is not yet in the cells of a map, so the floor that it uses is not known; "
                        "take the plan's trail from its planner, with planner.trail(plan)",
                        robot.spec().name));
    }
    Trail trail{.depart = plan.depart, .body = body_at(robot, plan.start), .legs = {}};
    trail.legs.reserve(plan.steps.size());
    Pose before = plan.start;
    for (const Step& step : plan.steps) {
        Trail::Leg leg{.time = step.time, .body = body_at(robot, step.pose()), .through = {}, .crossings = {}};
        for (const Motion* motion : motions_of(robot, before, step)) {
            for (const Cell offset : motion->swept) {
                if (std::ranges::binary_search(robot.body(motion->from), offset)) continue;
                if (std::ranges::binary_search(robot.body(motion->to), offset - motion->move)) continue;
                leg.through.push_back(before.cell() + offset);
            }
            for (const auto& [offset, direction] : motion->crossings) {
                leg.crossings.push_back({before.cell() + offset, direction});
            }
        }
        sort_unique(leg.through);
        sort_unique(leg.crossings);
        trail.legs.push_back(std::move(leg));
        before = step.pose();
    }
    return trail;
}

}  // namespace gridhelm
