#include "gridhelm/diagnose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "diagnose/diagnose_leg.hpp"
#include "diagnose/diagnose_pose.hpp"
#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"

namespace gridhelm {
namespace {

Diagnosis diagnose_no_route(const Planner& planner, Query query, Coordinates coordinates, const Run& run) {
    const Pose goal = query.to.front();
    const std::string goal_text = pose_text(planner.map(), planner.robot(), goal, coordinates);
    if (std::exchange(query.stay, false) && planner.answer(query, run)) {
        return {.cause = Cause::cannot_stay,
                .pose = goal,
                .message = "the robot can reach the goal " + goal_text + ", but cannot then stay there for ever"};
    }
    if (!std::exchange(query.schedule, {}).empty() && planner.answer(query, run)) {
        return {.cause = Cause::schedule,
                .pose = goal,
                .message = "the goal " + goal_text + " can be reached, but not past the closures and the other robots"};
    }
    Query leg{.from = query.from, .to = {}, .depart = query.depart};
    for (const Pose& stop : query.via) {
        leg.to = {stop};
        if (!planner.answer(leg, run)) return diagnose_last_leg(planner, leg, "stop", coordinates, run);
        leg.via.push_back(stop);
    }
    return diagnose_last_leg(planner, query, "goal", coordinates, run);
}

Diagnosis diagnose_poses(const Planner& planner, const Query& query, Status status, Coordinates coordinates) {
    const PoseDiagnoser poses(planner, coordinates);
    const auto is_outside = [&](const Pose& pose) { return !planner.map().contains(pose.cell()); };
    const auto is_unfit = [&](const Pose& pose) { return !planner.fits(pose); };
    const auto explain = [&](const Pose& pose, std::string_view role) -> Diagnosis {
        if (is_outside(pose)) return poses.outside(pose, role);
        if (is_unfit(pose)) return poses.blocked(pose, role);
        return {.cause = Cause::schedule,
                .pose = pose,
                .cells = {pose.cell()},
                .message = fmt::format("the {} {} is closed, or held by another robot, when it is needed", role,
                                       poses.text(pose))};
    };
    if (status == Status::start_outside || status == Status::start_blocked) {
        const Pose& from = query.from;
        return explain({from.x, from.y, from.mode.empty() ? planner.robot().spec().start : from.mode}, "start");
    }
    const auto is_at_fault = [&](const Pose& pose) {
        return status == Status::goal_outside ? is_outside(pose) : !is_outside(pose) && is_unfit(pose);
    };
    if (const auto stop = std::ranges::find_if(query.via, is_at_fault); stop != query.via.end())
        return explain(*stop, "stop");
    const auto goal = std::ranges::find_if(query.to, is_at_fault);
    return explain(goal == query.to.end() ? query.to.front() : *goal, "goal");
}

}  // namespace

std::string_view to_string(Cause cause) {
    constexpr std::array names{"none",          "outside",  "body_blocked", "walled_off",  "one_way",      "too_narrow",
                               "final_heading", "commands", "schedule",     "cannot_stay", "search_limit", "tolerance"};
    return names.at(static_cast<std::size_t>(cause));
}

Diagnosis diagnose(const Planner& planner, const Query& query, Status status, Coordinates coordinates, const Run& run) {
    if (status == Status::ok) return {};
    if (query.to.empty()) throw InputError("the query has no goal");
    if (status == Status::search_limit) {
        return {
            .cause = Cause::search_limit,
            .message = fmt::format("the search through time stopped at its limit of {} steps; a route may still exist",
                                   limits::timed_search_steps)};
    }
    // Its searches are for other robots and queries, which a forced search may not serve.
    if (status == Status::no_route) return diagnose_no_route(planner, query, coordinates, {run.threads, run.progress});
    return diagnose_poses(planner, query, status, coordinates);
}

}  // namespace gridhelm
