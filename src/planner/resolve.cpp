#include "planner/resolve.hpp"

#include <fmt/format.h>

#include "gridhelm/limits.hpp"

namespace gridhelm {
namespace {

bool is_closed(const Closures& closures, const Robot& robot, State state, Ticks now) {
    return std::ranges::any_of(robot.body(state.mode),
                               [&](Cell offset) { return closures.is_closed({state.cell + offset}, 2 * now); });
}

/// From some time on; the search finds out from when.
bool can_stay(const Robot& robot, const std::optional<Closures>& closures, State state) {
    int mode = state.mode;
    for (int strike = 0; strike < (robot.spec().clock ? robot.mode_count() : 1); ++strike, mode = robot.shifted(mode)) {
        if (!robot.can_wait(mode)) return false;
    }
    return !closures || closures->last_closed(state.cell, robot.body(state.mode)) < forever;
}

/// Whole-tick work keeps the planner's ticks, which the bit-parallel searches need.
void set_clock(const Timing& timing, const Timetable* timetable, Request& request) {
    const TimeGrid& own = timing.costs();
    const bool is_static = timetable == nullptr && timing.every() == 0;
    const bool on_ticks = is_static || (own.holds(request.departure) &&
                                        (timetable == nullptr || own.holds_multiples_of(timetable->grain())));
    request.grid = on_ticks ? own : own.refined();
    request.scale = request.grid.per_second() / own.per_second();
    request.latest = on_ticks ? limits::ticks : end_of_schedules;
    request.depart = is_static ? 0 : request.grid.ceil(request.departure);
    request.every = request.scaled(timing.every());
    request.closures.reset();
    if (timetable == nullptr) return;
    request.latest = std::min(request.latest, request.grid.floor(end_of_schedules));
    request.closures.emplace(*timetable, request.grid);
}

}  // namespace

State goal_state(const Robot& robot, const Pose& pose) {
    return {pose.cell(), pose.mode.empty() ? any_mode : robot.mode_index(pose.mode)};
}

State start_state(const Robot& robot, const Pose& pose) {
    const std::string& mode = pose.mode.empty() ? robot.spec().start : pose.mode;
    return {pose.cell(), mode.empty() ? any_mode : robot.mode_index(mode)};
}

const Timetable* timetable_of(const Engine& engine, const Schedule& schedule) {
    if (schedule.empty()) return nullptr;
    engine.timing().require_time_is_cost("a schedule of closures or other robots");
    const Cell size = timetable_in(schedule)->size();
    if (size == Cell{engine.map().width(), engine.map().height()}) return timetable_in(schedule);
    throw InputError(fmt::format("the schedule is for {} x {} cells, and the planner for {} x {}", size.x, size.y,
                                 engine.map().width(), engine.map().height()));
}

Status resolve(const Engine& engine, const Query& query, Request& request) {
    const Robot& robot = engine.robot();
    const EdgeMasks& masks = engine.masks(Way::forward);
    if (query.to.empty()) throw InputError("the query has no goal");
    if (query.via.size() > limits::stops) {
        throw LimitError(fmt::format("found {} stops, past the limit of {}", query.via.size(), limits::stops));
    }
    request.departure = checked_nanos(query.depart, "the departure");
    request.stay = query.stay;
    set_clock(engine.timing(), timetable_of(engine, query.schedule), request);
    request.starts.clear();
    request.via.clear();
    request.goals.clear();
    const State start = start_state(robot, query.from);
    for (const Pose& stop : query.via) request.via.push_back(goal_state(robot, stop));
    for (const Pose& goal : query.to) request.goals.push_back(goal_state(robot, goal));

    const auto is_outside = [&](State state) { return !engine.map().contains(state.cell); };
    const auto is_blocked = [&](State state) { return !masks.fits(state); };
    if (is_outside(start)) return Status::start_outside;
    masks.add_seeds(start, request.starts);
    if (request.closures) {
        std::erase_if(request.starts,
                      [&](Seed seed) { return is_closed(*request.closures, robot, seed.state, request.depart); });
    }
    if (request.starts.empty()) return Status::start_blocked;
    if (std::ranges::all_of(request.goals, is_outside) || std::ranges::any_of(request.via, is_outside))
        return Status::goal_outside;
    std::erase_if(request.goals, is_blocked);
    if (request.goals.empty() || std::ranges::any_of(request.via, is_blocked)) return Status::goal_blocked;

    if (!query.stay) return Status::ok;
    std::vector<State> restful;
    for (const State goal : request.goals) {
        for_modes(robot.mode_count(), goal, [&](State one) {
            if (masks.fits(one) && can_stay(robot, request.closures, one)) restful.push_back(one);
        });
    }
    request.goals = std::move(restful);
    return request.goals.empty() ? Status::no_route : Status::ok;
}

}  // namespace gridhelm
