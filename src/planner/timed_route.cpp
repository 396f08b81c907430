#include "gridhelm/limits.hpp"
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

const Engine::Wave* wave_for(const Engine& engine, const Request& request) {
    if (request.timetable == nullptr || !request.via.empty()) return nullptr;
    using Kind = WaveProgram::Kind;
    return engine.wave(Way::forward, request.timetable->closes_borders() ? Kind::exact_with_borders : Kind::exact);
}

}  // namespace

Result timed_route(const Engine& engine, Workspace& workspace, Watch& watch) {
    const Request& request = workspace.request;
    const Robot& robot = engine.robot();
    const Terrain& terrain = engine.terrain(Way::forward);
    const Ticks every = engine.timing().every();
    if (!sweep_bounds(engine, workspace, watch)) return {};

    Ticks arrival = 0;
    const auto ends_there = [&](State state, Ticks time) {
        arrival = time;
        return std::ranges::any_of(request.goals, [&](State goal) { return goal.covers(state); }) &&
               2 * time > last_closed(robot, request, state);
    };
    const auto by_intervals = [&](Ticks not_before, std::int64_t most_steps) -> Result {
        IntervalSearch search(terrain, robot, every, request, std::span(workspace.sweeps).first(request.leg_count()),
                              not_before);
        const Status status = search.run(ends_there, most_steps, watch);
        if (status != Status::ok) return {status};
        return {Status::ok, arrival - request.depart, search.route()};
    };

    const Ticks not_before = earliest_stay(engine, request);
    const Engine::Wave* wave = wave_for(engine, request);
    if (wave != nullptr) {
        // With little in the way, intervals lead straight to the goal; they get about as long as the wave needs to read
        // the map. Periodic closures are seldom little.
        const Ticks blocks = Ticks{engine.map().width()} * engine.map().height() / block_cells;
        const Ticks few_steps =
            request.timetable->rhythms().size() > 0
                ? 0
                : std::min(50 + 2 * (workspace.sweep().best() + blocks), limits::timed_search_steps);
        if (Result result = by_intervals(not_before, few_steps); result.status != Status::search_limit) return result;
        const TimedWave::Job job{wave->program, terrain,           robot,      every,
                                 request,       workspace.sweep(), not_before, ends_there};
        if (auto result = workspace.timed_wave.run(job, watch)) return std::move(*result);
    }
    if (not_before > request.depart + workspace.sweep().best()) {
        constexpr std::int64_t steps_of_a_dive = 20'000;
        if (Result result = by_intervals(not_before, steps_of_a_dive); result.status != Status::search_limit)
            return result;
    }
    return by_intervals(0, limits::timed_search_steps);
}

}  // namespace gridhelm
