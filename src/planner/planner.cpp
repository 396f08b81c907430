#include "gridhelm/planner.hpp"

#include <numeric>

#include "planner/find_route.hpp"
#include "planner/folded_plans.hpp"
#include "planner/parallel.hpp"
#include "planner/resolve.hpp"
#include "planner/tuning.hpp"

namespace gridhelm {
namespace {

/// Answers one query after another, on one thread.
class QuerySolver {
public:
    QuerySolver(const Engine& engine, JobControl& control) : engine_(engine), control_(control) {}

    Answer answer(const Query& query) { return solve(query, false); }

    Plan plan(const Query& query) {
        Plan plan{solve(query, true), query.from, {}, query.to, query.via, clock_after(0), query.stay};
        if (!plan) return plan;
        plan.start.mode = robot_.modes()[route_.start.mode];
        std::size_t count = 0;
        for (const Hop& hop : route_.hops) count += hop.count;
        plan.steps.reserve(count);
        Ticks elapsed = 0;
        for (const Hop& hop : route_.hops) {
            const bool waits = hop.command == Hop::wait;
            const Cell move = waits ? Cell{} : robot_.commands()[hop.command].move;
            const std::string name = waits ? "wait" : robot_.commands()[hop.command].name;
            const std::string& mode = robot_.modes()[hop.end.mode];
            const Ticks duration = duration_of(hop);
            for (int to_go = hop.count; to_go-- > 0;) {
                if (waits && !plan.steps.empty() && plan.steps.back().index == Hop::wait) plan.steps.pop_back();
                plan.steps.push_back({name, hop.end.cell.x - to_go * move.x, hop.end.cell.y - to_go * move.y, mode,
                                      clock_after(elapsed += duration), hop.command});
            }
        }
        return plan;
    }

    FoldedPlan folded_plan(const Query& query) {
        FoldedPlan plan{solve(query, true)};
        plan.repeats.reserve(route_.hops.size());
        for (const Hop& hop : route_.hops) {
            const double wait = hop.command == Hop::wait ? request_.grid.seconds(hop.cost * hop.count) : 0;
            plan.repeats.push_back({hop.command, hop.count, wait});
        }
        return plan;
    }

private:
    Answer solve(const Query& query, bool wants_route) {
        const Timing& timing = engine_.timing();
        Result result{resolve(engine_, query, request_)};
        // Where time is not cost, only the route can tell it.
        if (result.status == Status::ok)
            result = find_route(engine_, request_, wants_route || !timing.time_is_cost(), *workspace_, control_);
        route_ = std::move(result.route);
        if (result.status != Status::ok) return {result.status};

        __int128 elapsed = timing.time_is_cost() ? result.cost : 0;
        for (const Hop& hop : timing.time_is_cost() ? std::span<Hop>() : route_.hops)
            elapsed += __int128{duration_of(hop)} * hop.count;
        if (elapsed > request_.latest || result.cost > request_.latest)
            throw LimitError("the plan ends past the limit of 2^52 ticks");
        const double time = clock_after(static_cast<Ticks>(elapsed));
        return {Status::ok, time,
                timing.time_is_cost() ? time : timing.costs().seconds_after(request_.departure, result.cost)};
    }

    /// Of one of its repeats.
    Ticks duration_of(const Hop& hop) const {
        return hop.command == Hop::wait ? hop.cost
                                        : engine_.timing().duration(robot_.commands()[hop.command], hop.cost);
    }

    /// The clock in seconds, when hops that take `elapsed` in all have been driven.
    double clock_after(Ticks elapsed) const {
        if (request_.goes_through_time()) return request_.grid.seconds(request_.depart + elapsed);
        return engine_.timing().durations().seconds_after(request_.departure, elapsed);
    }

    const Engine& engine_;
    const Robot& robot_ = engine_.robot();
    JobControl& control_;
    WorkspacePool::Lease workspace_ = engine_.workspace();
    Request request_;
    Route route_;
};

/// Puts queries with nearby starts and goals together, along a Z-order curve, so that each finds what the one before
/// read still in the cache. The first few stay, as a fair sample for Preprocessing.
std::vector<std::size_t> order_by_place(const Map& map, std::span<const Query> queries) {
    std::vector<std::size_t> order(queries.size());
    std::iota(order.begin(), order.end(), 0);
    if (1.0 * map.width() * map.height() < tuning::cells_beyond_the_cache) return order;
    std::vector<std::uint64_t> places;
    for (const Query& query : queries) {
        const Cell to = query.to.empty() ? Cell{} : query.to[0].cell();
        std::uint64_t place = (query.from.x < to.x ? 2 : 0) + (query.from.y < to.y ? 1 : 0);
        for (int bit = limits::map_side / 2; bit >= block_width; bit /= 2) {
            for (const int along : {query.from.x, query.from.y, to.x, to.y})
                place = 2 * place + ((along & bit) != 0 ? 1 : 0);
        }
        places.push_back(place);
    }
    const auto sample = std::min<std::ptrdiff_t>(std::ssize(order), 2 * tuning::costly_queries_before_landmarks);
    std::ranges::sort(order.begin() + sample, order.end(), {}, [&](std::size_t i) { return places[i]; });
    return order;
}

template <class Solved>
Solved solve_one(const Engine& engine, const Query& query, const Run& run, Solved (QuerySolver::*solve)(const Query&)) {
    JobControl control(run);
    Solved solved = (QuerySolver(engine, control).*solve)(query);
    control.report();
    return solved;
}

template <class Solved>
std::vector<Solved> solve_all(const Engine& engine, std::span<const Query> queries, const Run& run,
                              Solved (QuerySolver::*solve)(const Query&)) {
    JobControl control(run);
    std::vector<Solved> solved(queries.size());
    const std::vector<std::size_t> order = order_by_place(engine.map(), queries);
    for_each_item(queries.size(), control, [&]() -> Worker {
        return [&, solver = std::make_shared<QuerySolver>(engine, control)](std::size_t i) {
            solved[order[i]] = (*solver.*solve)(queries[order[i]]);
        };
    });
    control.report();
    return solved;
}

}  // namespace

const Engine& engine_of(const Planner& planner) { return *planner.engine_; }

Planner::Planner(Map map, const Robot& robot, PlannerOptions options)
    : engine_(std::make_shared<const Engine>(std::move(map), robot, options)) {}

const Map& Planner::map() const { return engine_->map(); }
const Robot& Planner::robot() const { return engine_->robot(); }
PlannerOptions Planner::options() const { return engine_->options(); }
std::int64_t Planner::ticks_per_second() const { return engine_->timing().costs().per_second(); }
Schedule Planner::schedule() const { return Schedule(map()); }
Trail Planner::trail(const Plan& plan) const { return trail_of(plan, robot()); }

void Planner::prepare(const Run& run) const {
    JobControl control(run);
    engine_->preprocessing().prepare(control);
    control.report();
}

bool Planner::fits(const Pose& pose) const { return engine_->masks(Way::forward).fits(goal_state(robot(), pose)); }

Plan Planner::plan(const Pose& from, const Pose& to) const { return plan({.from = from, .to = {to}}); }

Plan Planner::plan_for(const Query& query, const Run& run) const {
    return solve_one(*engine_, query, run, &QuerySolver::plan);
}

Answer Planner::answer(const Query& query, const Run& run) const {
    return solve_one(*engine_, query, run, &QuerySolver::answer);
}

std::vector<Answer> Planner::batch(std::span<const Query> queries, const Run& run) const {
    return solve_all(*engine_, queries, run, &QuerySolver::answer);
}

std::vector<Plan> Planner::plans(std::span<const Query> queries, const Run& run) const {
    return solve_all(*engine_, queries, run, &QuerySolver::plan);
}

std::vector<FoldedPlan> folded_plans(const Planner& planner, std::span<const Query> queries, const Run& run) {
    return solve_all(engine_of(planner), queries, run, &QuerySolver::folded_plan);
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
