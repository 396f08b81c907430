#include "search/bfs/bfs_route.hpp"

#include "search/bfs/tick_trace.hpp"

namespace gridhelm {

Result route_by_bfs(Bfs& bfs, const EdgeMasks& masks, const Robot& robot, const Request& request, bool wants_route,
                    Ticks most_steps, JobControl& control) {
    assert(!request.closures && request.via.empty());
    bfs.set_targets(request.goals);
    const std::span<const Ticks> arrivals = bfs.run({.starts = request.starts,
                                                     .until = Until::nearest_target,
                                                     .every = request.every,
                                                     .depart = request.depart,
                                                     .notes_arrivals = wants_route},
                                                    control);
    const auto first = std::ranges::min_element(arrivals);
    if (*first == forever) return {.work = bfs.work()};
    Result result{Status::ok, bfs.board().program().cost_of(*first), {}, bfs.work()};
    if (!wants_route) return result;
    if (*first > most_steps) return {.status = Status::search_limit, .work = bfs.work()};

    const auto held = [&](Ticks steps, State state) { return bfs.arrivals().at(state) <= steps; };
    State goal = request.goals[first - arrivals.begin()];
    if (goal.mode == any_mode) {
        for (goal.mode = 0; !held(*first, goal);) ++goal.mode;
    }
    result.route = trace_ticks(masks, robot, request, goal, *first, held, {});
    for (Hop& hop : result.route.hops) hop.cost = bfs.board().program().cost_of(1);
    return result;
}

}  // namespace gridhelm
