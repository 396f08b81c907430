#include "planner/resolve.hpp"
#include "planner/routes.hpp"
#include "search/interval_search.hpp"

namespace gridhelm {
namespace {

/// The last moment at which any cell of the body is closed, or -1.
HalfTicks last_closed(const Robot& robot, const Request& request, State state) {
    HalfTicks last = -1;
    if (!request.stay || request.timetable == nullptr) return last;
    for (const Cell offset : robot.body(state.mode)) {
        last = std::max(last, request.timetable->last_closed(gate_of(state.cell + offset)));
    }
    return last;
}

/// No robot can arrive to stay before the goal's last closure has ended and one more command has brought it there.
Ticks earliest_stay(const Engine& engine, const Request& request) {
    Ticks quickest = engine.clocked() ? 1 : forever;
    for (const Edge& edge : engine.terrain(Way::forward).graph().edges()) quickest = std::min(quickest, edge.cost);
    Ticks earliest = forever;
    for (const State goal : request.goals) {
        const HalfTicks closed = last_closed(engine.robot(), request, goal);
        earliest = std::min(earliest, closed < 0 ? 0 : (closed + 1) / 2 + quickest);
    }
    return earliest;
}

/// For each leg, the costs to the end of the tour in a world that never closes. False if even that has no route.
bool sweep_bounds(const Engine& engine, Workspace& workspace, Watch& watch) {
    const Request& request = workspace.request;
    const Terrain& backward = engine.terrain(Way::backward);
    if (workspace.sweeps.size() < request.leg_count()) workspace.sweeps.resize(request.leg_count());
    std::vector<State> starts;
    for (const Seed& start : request.starts) starts.push_back(start.state);

    for (std::size_t leg = request.leg_count(); leg-- > 0;) {
        std::vector<Seed> seeds;
        for (const State end : request.ends_of(leg)) add_seeds(backward, engine.robot(), end, seeds);
        if (leg + 1 < request.leg_count()) {
            const Sweep& next = workspace.sweeps[leg + 1];
            for (Seed& seed : seeds) seed.cost = std::min(next.times().at(seed.state), next.frontier());
            std::erase_if(seeds, [](const Seed& seed) { return seed.cost == forever; });
        }
        Sweep& sweep = workspace.sweeps[leg];
        sweep.run(backward,
                  {.seeds = seeds,
                   .targets = leg == 0 ? starts : request.ends_of(leg - 1),
                   .until = SweepJob::Until::nearest_target,
                   .overshoot = true},
                  watch);
        if (sweep.best() == forever) return false;
    }
    return true;
}

}  // namespace

Result timed_route(const Engine& engine, Workspace& workspace, Watch& watch) {
    const Request& request = workspace.request;
    const Robot& robot = engine.robot();
    const Terrain& terrain = engine.terrain(Way::forward);
    if (!sweep_bounds(engine, workspace, watch)) return {};

    if (request.timetable != nullptr && !request.timetable->rhythms().empty() && request.via.empty()) {
        if (const Engine::Wave* wave = engine.wave(Way::forward, WaveProgram::Kind::exact)) {
            auto result =
                workspace.rhythm_wave.run(wave->program, terrain, robot, engine.timing().every(), request, watch);
            if (result) return std::move(*result);
        }
    }

    IntervalSearch search(terrain, robot, engine.timing().every(), request,
                          std::span(workspace.sweeps).first(request.leg_count()), earliest_stay(engine, request));
    Ticks arrival = 0;
    const auto ends_there = [&](State state, Ticks time) {
        arrival = time;
        return std::ranges::any_of(request.goals, [&](State goal) { return goal.covers(state); }) &&
               2 * time > last_closed(robot, request, state);
    };
    const Status status = search.run(ends_there, watch);
    if (status != Status::ok) return {status};
    return {Status::ok, arrival - request.depart, search.route()};
}

}  // namespace gridhelm
