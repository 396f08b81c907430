#include "planner/static_tour.hpp"

#include "planner/tuning.hpp"
#include "search/core/tour.hpp"

namespace gridhelm {
namespace {

/// Runs a search to its end. To look for a way into a closed room floods the map, but a search out of it ends at once.
/// So a long search is paused now and then, and a small share of the work goes into one from its targets.
Ending finish_unless_shut_in(const Engine& engine, const StaticJob& job, StaticSearch& search, Sweep& way_out,
                             JobControl& control) {
    Ending ending =
        search.advance(engine.clocked() ? StaticSearch::unlimited : tuning::first_reachability_check, control);
    if (ending != Ending::paused) return ending;

    std::vector<Seed> targets;
    for (const State target : job.targets) engine.masks(Way::backward).add_seeds(target, targets);
    const State start{job.seeds[0].state.cell, any_mode};
    way_out.start({&engine.masks(Way::backward), targets, {&start, 1}, Until::nearest_target, true});
    while (ending == Ending::paused) {
        const bool knows = way_out.advance(search.work() / tuning::work_per_reachability_work, control) == Ending::done;
        if (knows && way_out.best() == forever) {
            ending = Ending::done;
        } else {
            ending = search.advance(knows ? StaticSearch::unlimited : 4 * search.work(), control);
        }
    }
    control.record("reachability", way_out.work());
    return ending;
}

/// Joins the last leg's only route to those of the earlier legs that lead to it, in the robot's own modes.
Route join_legs(std::vector<std::vector<Route>>& legs, int phases) {
    for (std::size_t leg = legs.size() - 1; leg-- > 0;)
        std::swap(legs[leg].front(), *std::ranges::find(legs[leg], legs[leg + 1].front().start, &Route::end));
    Route route = std::move(legs.front().front());
    for (const std::vector<Route>& leg : std::span(legs).subspan(1))
        route.hops.insert(route.hops.end(), leg.front().hops.begin(), leg.front().hops.end());
    if (phases == 1) return route;
    route.start.mode /= phases;
    for (Hop& hop : route.hops) hop.end.mode /= phases;
    return route;
}

}  // namespace

Result search_static_tour(const Engine& engine, const EdgeMasks& masks, StaticSearch& search, const Request& request,
                          bool wants_route, Workspace& workspace, JobControl& control) {
    const int phases = masks.graph().phases();
    const bool on_overlay = &search == &workspace.overlay_query;
    Result result;
    std::vector<std::vector<Route>> routes;  // To each end of each leg.
    std::vector<State> split_ends;
    std::vector<Seed> ends;

    const auto search_leg = [&](std::size_t leg, std::vector<Seed>& seeds, Ticks /*spent*/) {
        const bool is_last = leg == request.via.size();
        std::span<const State> targets = request.ends_of(leg);
        // Each state at a stop may begin the best way on, and an unrolled goal counts at every phase.
        if (!is_last || phases > 1) {
            ends.clear();
            for (const State target : targets) masks.add_seeds(target, ends);
            split_ends.clear();
            for (const Seed& end : ends) split_ends.push_back(end.state);
            targets = split_ends;
        }
        const Cell start = seeds[0].state.cell;
        const auto distance = static_cast<double>(masks.heuristic().distance(targets[0].cell - start));
        Landmarks::Advice advice = engine.preprocessing().landmarks().advise(
            start, targets, static_cast<Ticks>(distance * (on_overlay ? 1 + tuning::landmark_margin_on_overlay : 1)));
        if (on_overlay) advice.count = std::min<std::size_t>(advice.count, tuning::landmarks_on_overlay);

        const StaticJob job{.masks = &masks,
                            .seeds = seeds,
                            .targets = targets,
                            .until = is_last ? Until::nearest_target : Until::every_target,
                            .directed = true,
                            .landmarks = advice.span(),
                            .settle_ties = wants_route};
        search.start(job);
        if (finish_unless_shut_in(engine, job, search, workspace.way_out, control) == Ending::gave_up)
            result.status = Status::search_limit;
        result.work += search.work();

        std::size_t nearest = 0;
        for (std::size_t i = 1; is_last && i < targets.size(); ++i)
            nearest = search.cost_of(i) < search.cost_of(nearest) ? i : nearest;
        if (wants_route) routes.emplace_back();
        ends.clear();
        for (std::size_t i = nearest; i < (is_last ? nearest + 1 : targets.size()); ++i) {
            if (result.status == Status::search_limit || search.cost_of(i) == forever) continue;
            ends.push_back({targets[i], search.cost_of(i)});
            if (wants_route) routes.back().push_back(search.route_to(i));
        }
        seeds.swap(ends);
    };

    std::vector<Seed> starts = request.starts;
    for (Seed& start : starts) start.state.mode = start.state.mode * phases + static_cast<int>(request.depart % phases);
    result.cost = chain_legs(request.leg_count(), starts, search_leg);
    if (result.cost == forever) return result;
    result.status = Status::ok;
    if (wants_route) result.route = join_legs(routes, phases);
    return result;
}

}  // namespace gridhelm
