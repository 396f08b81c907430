#include <utility>

#include "gridhelm/limits.hpp"
#include "planner/resolve.hpp"
#include "planner/routes.hpp"
#include "search/sweep/trace.hpp"

namespace gridhelm {
namespace {

/// A stop in each mode that reaches it: the next leg's seeds, and how each got there.
struct Stop {
    std::vector<Seed> seeds;
    std::vector<Route> routes;
};

class Legs {
public:
    Legs(const Engine& engine, Workspace& workspace, bool wants_route, JobControl& control)
        : engine_(engine),
          masks_(engine.masks(Way::forward)),
          workspace_(workspace),
          sweep_(workspace.sweep()),
          wants_route_(wants_route),
          control_(control) {}

    /// The cost to the nearest target, or `forever`. With a route wanted, or until every target, the sweep then holds
    /// the times.
    Ticks search(std::span<const Seed> seeds, std::span<const State> targets, SweepJob::Until until) {
        const bool wants_doors =
            !wants_route_ && until == SweepJob::Until::nearest_target && engine_.ledger().wants_portals();
        const Overlay* portals = wants_doors ? engine_.portals(Way::forward) : nullptr;
        by_doors_ = portals != nullptr && portals->serves_single_queries();

        // Passing a door costs little more than looking a landmark up, so only one that promises much is worth it.
        const Cell start = seeds[0].state.cell;
        const Ticks distance = masks_.heuristic().distance(targets[0].cell - start);
        Landmarks::Advice advice =
            engine_.landmarks().advise(start, targets, distance + (by_doors_ ? distance / 10 : 0));
        if (by_doors_) advice.count = std::min<std::size_t>(advice.count, 1);
        SweepJob job{.seeds = seeds,
                     .targets = targets,
                     .until = until,
                     .directed = true,
                     .landmarks = advice.span(),
                     .settle_ties = wants_route_};
        job.is_hopeless = [this, &job](std::size_t work) { return are_shut_in(job, work / 32); };
        if (by_doors_) {
            if (const auto outcome = search_doors(*portals, job, workspace_.doors, control_)) {
                work_ += outcome->work;
                return outcome->best;
            }
        }
        sweep_.run(masks_, job, control_);
        work_ += sweep_.work();
        return sweep_.best();
    }

    /// Its seeds' costs count from the cheapest, which is added to `spent`, so that lanes stay narrow.
    Stop reach(std::span<const Seed> seeds, State place, Ticks& spent) {
        Stop stop;
        add_seeds(masks_, engine_.robot(), place, stop.seeds);
        std::vector<State> targets;
        for (const Seed& seed : stop.seeds) targets.push_back(seed.state);
        search(seeds, targets, SweepJob::Until::every_target);
        for (Seed& seed : stop.seeds) seed.cost = sweep_.costs().at(seed.state);
        std::erase_if(stop.seeds, [](const Seed& seed) { return seed.cost == forever; });
        if (stop.seeds.empty()) return {};

        const Ticks least = std::ranges::min(stop.seeds, {}, &Seed::cost).cost;
        spent += least;
        for (Seed& seed : stop.seeds) {
            seed.cost -= least;
            if (wants_route_) stop.routes.push_back(trace_route(masks_, sweep_.costs(), seeds, seed.state));
        }
        return stop;
    }

    /// To the first goal, and its first mode, that the last search reached at its best cost.
    Route route_to_best(std::span<const Seed> seeds, std::span<const State> goals) const {
        const auto is_best = [&](State state) { return sweep_.costs().at(state) == sweep_.best(); };
        State end = *std::ranges::find_if(goals, is_best);
        if (end.mode == any_mode) {
            for (end.mode = 0; !is_best(end);) ++end.mode;
        }
        return trace_route(masks_, sweep_.costs(), seeds, end);
    }

    /// This overwrites the sweep's times.
    void book_work(Cell start, Cell goal, Ticks cost) {
        Ledger& ledger = engine_.ledger();
        if (ledger.is_cheap(static_cast<std::int64_t>(work_))) {
            ++workspace_.cheap_queries;
            return;
        }
        const double foreseen =
            static_cast<double>(masks_.heuristic().distance(goal - start)) / static_cast<double>(cost + 1);
        // Landmarks can save about the share of the cost that distance did not foresee; between doors, less.
        const double surprise = cost == forever ? 0 : std::max(0.0, 1 - foreseen);
        ledger.book(static_cast<std::int64_t>(work_), by_doors_ ? surprise * surprise : surprise,
                    std::exchange(workspace_.cheap_queries, 0), static_cast<std::int64_t>(control_.to_come()));
        Landmarks& landmarks = engine_.landmarks();
        if (!ledger.wants_a_landmark() || landmarks.is_full() ||
            !landmarks.add(engine_.masks(Way::backward), start, sweep_, control_))
            return;
        ledger.paid_for_a_landmark(static_cast<std::int64_t>(sweep_.work()),
                                   static_cast<std::int64_t>(landmarks.count()));
    }

private:
    /// Searching for a way into a closed room floods the map, but searching out of it ends at once.
    bool are_shut_in(const SweepJob& job, std::size_t most_work) {
        const EdgeMasks& backward = engine_.masks(Way::backward);
        std::vector<Seed> seeds;
        for (const State target : job.targets) add_seeds(backward, engine_.robot(), target, seeds);
        const State any_start{job.seeds[0].state.cell, any_mode};
        Sweep& sweep = workspace_.way_out;
        sweep.run(backward,
                  {.seeds = seeds,
                   .targets = {&any_start, 1},
                   .until = SweepJob::Until::nearest_target,
                   .directed = true,
                   .most_work = most_work},
                  control_);
        return sweep.best() == forever && sweep.frontier() == forever;
    }

    const Engine& engine_;
    const EdgeMasks& masks_;
    Workspace& workspace_;
    Sweep& sweep_;
    bool wants_route_;
    JobControl& control_;
    std::size_t work_ = 0;
    bool by_doors_ = false;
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

Result static_route(const Engine& engine, Workspace& workspace, bool wants_route, JobControl& control) {
    const Request& request = workspace.request;
    Legs legs(engine, workspace, wants_route, control);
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
    if (const Ticks cost = legs.search(seeds, request.goals, SweepJob::Until::nearest_target); cost != forever) {
        result = {Status::ok, spent + cost};
        if (wants_route) result.route = legs.route_to_best(seeds, request.goals);
        if (wants_route && !stops.empty()) result.route = join(stops, result.route);
    }
    legs.book_work(request.starts[0].state.cell, request.goals[0].cell, result.cost);
    return result;
}

}  // namespace gridhelm
