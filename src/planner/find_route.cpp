#include "planner/find_route.hpp"

#include "planner/static_tour.hpp"
#include "planner/tuning.hpp"
#include "search/bfs/bfs_route.hpp"
#include "search/sipp/sipp.hpp"

namespace gridhelm {
namespace {

class RouteFinder {
public:
    RouteFinder(const Engine& engine, const Request& request, bool wants_route, Workspace& workspace,
                JobControl& control)
        : engine_(engine), request_(request), wants_route_(wants_route), workspace_(workspace), control_(control) {}

    Result find() {
        if (request_.closures && !has_heuristic()) return {};
        Result result;
        for (const Attempt& attempt : choose_searches(traits())) {
            result = run(attempt);
            control_.record(name_of(attempt.method), result.work, result.status == Status::search_limit);
            if (result.status == Status::search_limit) continue;
            if (attempt.method == Method::sweep || attempt.method == Method::overlay)
                count_work(attempt.method, result);
            break;
        }
        return result;
    }

private:
    Result run(const Attempt& attempt) {
        const Robot& robot = engine_.robot();
        const TimedHeuristic& heuristic = workspace_.timed_heuristic;
        switch (attempt.method) {
            case Method::overlay:
                return run_on_overlay();
            case Method::sweep:
                return run_tour(masks_, workspace_.sweep);
            case Method::unrolled_sweep:
                return run_tour(engine_.unrolled(Way::forward), workspace_.sweep);
            case Method::bfs:
                return route_by_bfs(engine_.bfs(Way::forward, workspace_), masks_, robot, request_, wants_route_,
                                    attempt.most_steps, control_);
            case Method::timed_bfs:
                return workspace_.timed_bfs.run({*timed_bfs_program(), masks_, robot, request_, heuristic,
                                                 attempt.most_steps, tuning::timed_bfs_bytes},
                                                control_);
            case Method::sipp_dive:
            case Method::sipp:
                if (!has_heuristic()) return {};
                return Sipp(masks_, robot, request_, &heuristic,
                            attempt.method == Method::sipp ? 0 : heuristic.goal_opens())
                    .find_route(attempt.most_steps, control_);
        }
        return {Status::search_limit};
    }

    Result run_tour(const EdgeMasks& masks, StaticSearch& search) {
        return search_static_tour(engine_, masks, search, request_, wants_route_, workspace_, control_);
    }

    Result run_on_overlay() {
        Preprocessing& aids = engine_.preprocessing();
        Result result{Status::search_limit};
        aids.with_overlay(Way::forward, [&](const Overlay& overlay) {
            workspace_.overlay_query.use(overlay, aids.overlay_allowance(control_));
            result = run_tour(masks_, workspace_.overlay_query);
            return result.status != Status::search_limit;
        });
        return result;
    }

    /// False if it proves that there is no route.
    bool has_heuristic() {
        return std::exchange(has_heuristic_, true) ||
               workspace_.timed_heuristic.compute(masks_, engine_.masks(Way::backward), engine_.robot(), request_,
                                                  control_);
    }

    const BfsProgram* timed_bfs_program() const {
        using Kind = BfsProgram::Kind;
        const Timetable& timetable = request_.closures->timetable();
        const BfsProgram* program =
            engine_.bfs_program(Way::forward, timetable.closes_transfers() ? Kind::exact_with_borders : Kind::exact);
        return program != nullptr && program->has_far_transfers() && timetable.closes_far_transfers() ? nullptr
                                                                                                      : program;
    }

    Traits traits() const {
        Traits traits = engine_.traits(Traits::Job::route, control_.run());
        Box goals;
        for (const State goal : request_.goals) goals.add(goal.cell);
        const Cell way = goals.offset_from(request_.starts[0].state.cell);
        traits.span = std::max(std::abs(way.x), std::abs(way.y));
        traits.legs = request_.leg_count();
        traits.splits_ticks = request_.scale != 1;
        traits.queries_repay_overlay = engine_.preprocessing().queries_repay_overlay();
        if (!request_.closures) return traits;

        const TimedHeuristic& heuristic = workspace_.timed_heuristic;
        traits.has_closures = true;
        traits.has_periodic_closures = request_.closures->timetable().has_periodic();
        traits.timed_bfs_serves = timed_bfs_program() != nullptr;
        traits.unhindered_cost = heuristic.tour_cost();
        traits.waits_for_the_goal = heuristic.goal_opens() > request_.depart + request_.scaled(heuristic.tour_cost());
        return traits;
    }

    void count_work(Method method, const Result& result) {
        const Cell start = request_.starts[0].state.cell;
        const double foreseen = static_cast<double>(masks_.heuristic().distance(request_.goals[0].cell - start)) /
                                static_cast<double>(result.cost + 1);
        const double surprise = result.cost == forever ? 0 : std::max(0.0, 1 - foreseen);
        engine_.preprocessing().after_query(
            {static_cast<std::int64_t>(result.work), method == Method::overlay, start, surprise},
            workspace_.cheap_queries, control_);
    }

    const Engine& engine_;
    const EdgeMasks& masks_ = engine_.masks(Way::forward);
    const Request& request_;
    bool wants_route_;
    Workspace& workspace_;
    JobControl& control_;
    bool has_heuristic_ = false;
};

}  // namespace

Result find_route(const Engine& engine, const Request& request, bool wants_route, Workspace& workspace,
                  JobControl& control) {
    return RouteFinder(engine, request, wants_route, workspace, control).find();
}

}  // namespace gridhelm
