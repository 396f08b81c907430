#include "gridhelm/planner.hpp"

#include "gridhelm/limits.hpp"
#include "planner/parallel.hpp"
#include "planner/resolve.hpp"
#include "planner/routes.hpp"

namespace gridhelm {
namespace {

bool goes_through_time(const Request& request) { return request.every > 0 || request.closures; }

Result search(const Engine& engine, Workspace& workspace, const Query& query, bool wants_steps, JobControl& control) {
    const Status status = resolve(engine, query, workspace.request);
    if (status != Status::ok) return {status};
    if (goes_through_time(workspace.request)) return timed_route(engine, workspace, wants_steps, control);
    // Where time is not cost, only the route can tell it.
    return static_route(engine, workspace, wants_steps || !engine.timing().time_is_cost(), control);
}

Ticks duration_of(const Engine& engine, const Hop& hop) {
    return hop.command == Hop::wait ? hop.cost
                                    : engine.timing().duration(engine.robot().commands()[hop.command], hop.cost);
}

/// The clock in seconds, when hops that take `elapsed` in all have been driven.
double clock_after(const Engine& engine, const Request& request, Ticks elapsed) {
    if (goes_through_time(request)) return request.grid.seconds(request.depart + elapsed);
    return engine.timing().durations().seconds_after(request.departure, elapsed);
}

Answer answer_of(const Engine& engine, const Request& request, const Result& result) {
    if (result.status != Status::ok) return {result.status};
    const Timing& timing = engine.timing();
    Ticks elapsed = timing.time_is_cost() ? result.cost : 0;
    for (const Hop& hop : timing.time_is_cost() ? std::span<const Hop>() : result.route.hops)
        elapsed = std::min(elapsed + duration_of(engine, hop), forever);
    if (std::max(elapsed, result.cost) > request.latest) throw LimitError("the plan ends past the limit of 2^52 ticks");
    const double time = clock_after(engine, request, elapsed);
    return {Status::ok, time,
            timing.time_is_cost() ? time : timing.costs().seconds_after(request.departure, result.cost)};
}

Answer answer_in(const Engine& engine, Workspace& workspace, const Query& query, JobControl& control) {
    return answer_of(engine, workspace.request, search(engine, workspace, query, false, control));
}

std::vector<Step> steps_of(const Engine& engine, const Request& request, const Route& route) {
    const Robot& robot = engine.robot();
    std::vector<Step> steps;
    steps.reserve(route.hops.size());
    Ticks elapsed = 0;
    for (const Hop& hop : route.hops) {
        elapsed += duration_of(engine, hop);
        const bool waits = hop.command == Hop::wait;
        if (waits && !steps.empty() && steps.back().index == Hop::wait) steps.pop_back();
        steps.push_back({waits ? "wait" : robot.commands()[hop.command].name, hop.end.cell.x, hop.end.cell.y,
                         robot.modes()[hop.end.mode], clock_after(engine, request, elapsed), hop.command});
    }
    return steps;
}

}  // namespace

Planner::Planner(Map map, const Robot& robot, PlannerOptions options)
    : engine_(std::make_shared<const Engine>(std::move(map), robot, options)) {}

const Map& Planner::map() const { return engine_->map(); }
const Robot& Planner::robot() const { return engine_->robot(); }
PlannerOptions Planner::options() const { return engine_->options(); }
std::int64_t Planner::ticks_per_second() const { return engine_->timing().costs().per_second(); }
Schedule Planner::schedule() const { return Schedule(map()); }
Trail Planner::trail(const Plan& plan) const { return trail_of(plan, robot()); }

bool Planner::fits(const Pose& pose) const {
    return gridhelm::fits(engine_->masks(Way::forward), robot(), goal_state(robot(), pose));
}

Plan Planner::plan(const Pose& from, const Pose& to) const { return plan({.from = from, .to = {to}}); }

Plan Planner::plan_for(const Query& query, const Run& run) const {
    JobControl control(run.progress, 1);
    const auto workspace = engine_->workspace();
    const Result result = search(*engine_, *workspace, query, true, control);
    const Request& request = workspace->request;

    Plan plan{answer_of(*engine_, request, result), query.from, {}, query.to, query.via,
              clock_after(*engine_, request, 0),    query.stay};
    if (plan) {
        plan.start.mode = robot().modes()[result.route.start.mode];
        plan.steps = steps_of(*engine_, request, result.route);
    }
    return plan;
}

Answer Planner::answer(const Query& query, const Run& run) const {
    JobControl control(run.progress, 1);
    return answer_in(*engine_, *engine_->workspace(), query, control);
}

std::vector<Answer> Planner::batch(std::span<const Query> queries, const Run& run) const {
    std::vector<Answer> answers(queries.size());
    for_each_item(queries.size(), run, [&](JobControl& control) -> Worker {
        return [&, workspace = std::shared_ptr(engine_->workspace())](std::size_t i) {
            answers[i] = answer_in(*engine_, *workspace, queries[i], control);
        };
    });
    return answers;
}

Planner Planner::changed(std::span<const CellChange> changes) const {
    Map next = map();
    std::vector<Cell> cells;
    for (const CellChange& change : changes) {
        if (change.blocked) next.set_blocked(change.cell, *change.blocked);
        if (change.weight) next.set_weight(change.cell, *change.weight);
        if (change.blocked || change.weight) cells.push_back(change.cell);
    }
    return Planner(std::make_shared<const Engine>(std::move(next), *engine_, cells));
}

}  // namespace gridhelm
