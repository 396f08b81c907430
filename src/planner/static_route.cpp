#include "gridhelm/limits.hpp"
#include "planner/resolve.hpp"
#include "planner/routes.hpp"
#include "search/trace.hpp"

namespace gridhelm {
namespace {

/// A stop in each mode that reaches it: the next leg's seeds, and how each got there.
struct Stop {
    std::vector<Seed> seeds;
    std::vector<Route> routes;
};

class Legs {
public:
    Legs(const Engine& engine, Sweep& sweep, bool wants_route, Watch& watch)
        : engine_(engine),
          terrain_(engine.terrain(Way::forward)),
          sweep_(sweep),
          wants_route_(wants_route),
          watch_(watch) {}

    /// False if it is known without a sweep that no target can be reached.
    bool search(std::span<const Seed> seeds, std::span<const State> targets, SweepJob::Until until) {
        const Cell start = seeds[0].state.cell;
        const Landmarks::Advice advice =
            engine_.landmarks().advise(start, targets, terrain_.bound().distance(targets[0].cell - start));
        if (advice.goals_seem_shut_in && !leads_back(start, targets)) return false;
        sweep_.run(terrain_,
                   {.seeds = seeds,
                    .targets = targets,
                    .until = until,
                    .directed = true,
                    .landmarks = advice.span(),
                    .settle_ties = wants_route_},
                   watch_);
        work_ += sweep_.work();
        return true;
    }

    /// Its seeds' costs count from the cheapest, which is added to `spent`, so that lanes stay narrow.
    Stop reach(std::span<const Seed> seeds, State place, Ticks& spent) {
        Stop stop;
        add_seeds(terrain_, engine_.robot(), place, stop.seeds);
        std::vector<State> targets;
        for (const Seed& seed : stop.seeds) targets.push_back(seed.state);
        if (!search(seeds, targets, SweepJob::Until::every_target)) return {};
        for (Seed& seed : stop.seeds) seed.cost = sweep_.times().at(seed.state);
        std::erase_if(stop.seeds, [](const Seed& seed) { return seed.cost == forever; });
        if (stop.seeds.empty()) return {};

        const Ticks least = std::ranges::min(stop.seeds, {}, &Seed::cost).cost;
        spent += least;
        for (Seed& seed : stop.seeds) {
            seed.cost -= least;
            if (wants_route_) stop.routes.push_back(trace_route(terrain_, sweep_.times(), seeds, seed.state));
        }
        return stop;
    }

    /// To the first goal, and its first mode, that the last search reached at its best cost.
    Route route_to_best(std::span<const Seed> seeds, std::span<const State> goals) const {
        const auto is_best = [&](State state) { return sweep_.times().at(state) == sweep_.best(); };
        State end = *std::ranges::find_if(goals, is_best);
        if (end.mode == any_mode) {
            for (end.mode = 0; !is_best(end);) ++end.mode;
        }
        return trace_route(terrain_, sweep_.times(), seeds, end);
    }

    /// This overwrites the sweep's times.
    void book_work(Cell start) {
        Landmarks& landmarks = engine_.landmarks();
        if (landmarks.is_due_after(work_)) landmarks.add(engine_.terrain(Way::backward), start, sweep_, watch_);
    }

private:
    /// Searching out of a closed room ends at once; searching for a way into it floods the map.
    bool leads_back(Cell start, std::span<const State> targets) {
        const Terrain& backward = engine_.terrain(Way::backward);
        std::vector<Seed> seeds;
        for (const State target : targets) add_seeds(backward, engine_.robot(), target, seeds);
        const State any_start{start, any_mode};
        sweep_.run(
            backward,
            {.seeds = seeds, .targets = {&any_start, 1}, .until = SweepJob::Until::nearest_target, .directed = true},
            watch_);
        return sweep_.best() != forever;
    }

    const Engine& engine_;
    const Terrain& terrain_;
    Sweep& sweep_;
    bool wants_route_;
    Watch& watch_;
    std::size_t work_ = 0;
};

/// Puts the legs that lead to the start of `last` before it.
Route join(const std::vector<Stop>& stops, const Route& last) {
    Route route{last.start, {last.hops.rbegin(), last.hops.rend()}};
    for (auto stop = stops.rbegin(); stop != stops.rend(); ++stop) {
        const Route& leg =
            stop->routes[std::ranges::find(stop->seeds, route.start, &Seed::state) - stop->seeds.begin()];
        route.hops.insert(route.hops.end(), leg.hops.rbegin(), leg.hops.rend());
        route.start = leg.start;
    }
    std::ranges::reverse(route.hops);
    return route;
}

}  // namespace

Result static_route(const Engine& engine, Workspace& workspace, bool wants_route, Watch& watch) {
    const Request& request = workspace.request;
    Legs legs(engine, workspace.sweep(), wants_route, watch);
    std::vector<Stop> stops;
    std::span<const Seed> seeds = request.starts;
    Ticks spent = 0;
    for (const State place : request.via) {
        stops.push_back(legs.reach(seeds, place, spent));
        seeds = stops.back().seeds;
        if (seeds.empty()) return {};
        if (spent > limits::ticks) throw LimitError("the tour's cost is past the limit of 2^52 ticks");
    }

    Result result;
    if (legs.search(seeds, request.goals, SweepJob::Until::nearest_target) && workspace.sweep().best() != forever) {
        result = {Status::ok, spent + workspace.sweep().best()};
        if (wants_route) result.route = legs.route_to_best(seeds, request.goals);
        if (wants_route && !stops.empty()) result.route = join(stops, result.route);
    }
    legs.book_work(request.starts[0].state.cell);
    return result;
}

}  // namespace gridhelm
