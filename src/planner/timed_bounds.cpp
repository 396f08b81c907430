#include "planner/timed_bounds.hpp"

#include <map>

#include "planner/resolve.hpp"

namespace gridhelm {
namespace {

/// The least that it takes to move onto a cell that the body does not cover, and go on to a goal.
Ticks least_from_entering(const Engine& engine, const Sweep& bounds, Cell cell) {
    const EdgeMasks& masks = engine.masks(Way::forward);
    Ticks least = forever;
    for (const Edge& edge : masks.graph().edges()) {
        for (const Cell offset : engine.robot().motions()[edge.command].swept) {
            const Cell start = cell - offset;
            if (std::ranges::binary_search(engine.robot().body(edge.from), offset) || !masks.fits({start, edge.from}) ||
                !masks.allows(edge, start))
                continue;
            least = std::min(least, edge.cost + bounds.lower_bound({start + edge.move, edge.to}));
        }
    }
    return least;
}

}  // namespace

bool sweep_bounds(const Engine& engine, Workspace& workspace, JobControl& control) {
    const Request& request = workspace.request;
    const std::vector<Cell> shut =
        request.closures ? request.closures->closed_for_good(request.depart) : std::vector<Cell>();
    std::optional<Map> map;
    std::optional<EdgeMasks> narrowed;
    if (!shut.empty()) {
        map = engine.map();
        for (const Cell cell : shut) map->set_blocked(cell);
        narrowed.emplace(*map, engine.masks(Way::backward), shut);
    }
    const EdgeMasks& backward = narrowed ? *narrowed : engine.masks(Way::backward);
    if (workspace.sweeps.size() < request.leg_count()) workspace.sweeps.resize(request.leg_count());
    std::vector<State> starts;
    for (const Seed& start : request.starts) starts.push_back(start.state);

    for (std::size_t leg = request.leg_count(); leg-- > 0;) {
        std::vector<Seed> seeds;
        for (const State end : request.ends_of(leg)) add_seeds(backward, engine.robot(), end, seeds);
        if (leg + 1 < request.leg_count()) {
            const Sweep& next = workspace.sweeps[leg + 1];
            for (Seed& seed : seeds) seed.cost = next.lower_bound(seed.state);
            std::erase_if(seeds, [](const Seed& seed) { return seed.cost == forever; });
        }
        Sweep& sweep = workspace.sweeps[leg];
        sweep.run(backward,
                  {.seeds = seeds,
                   .targets = leg == 0 ? starts : request.ends_of(leg - 1),
                   .until = SweepJob::Until::nearest_target,
                   .overshoot = true},
                  control);
        if (sweep.best() == forever) return false;
    }
    return true;
}

Ticks earliest_goal(const Engine& engine, const Workspace& workspace) {
    const Request& request = workspace.request;
    if (!request.closures) return 0;
    const Robot& robot = engine.robot();
    const Moment soonest =
        2 * std::min(request.depart + request.scaled(workspace.sweeps.front().best()), request.latest);
    std::map<Cell, Ticks> entering;
    // The robot can end on a cell only after a closure that it cannot beat, and must then still move onto it.
    const auto earliest_on = [&](Cell cell) -> Ticks {
        const Interval next = request.closures->next_closed({cell}, soonest);
        const Moment closed = request.stay            ? request.closures->last_closed({}, {&cell, 1})
                              : next.first <= soonest ? next.last
                                                      : -1;
        if (closed < 2 * request.depart) return 0;
        if (closed >= forever) return forever;
        constexpr std::size_t most_cells_worked_out = 32;
        if (!entering.contains(cell) && entering.size() < most_cells_worked_out) {
            entering[cell] = request.scaled(least_from_entering(engine, workspace.sweeps[request.via.size()], cell));
        }
        return std::min((closed + 1) / 2 + (entering.contains(cell) ? entering[cell] : 1), forever);
    };
    Ticks earliest = forever;
    for (const State goal : request.goals) {
        for_modes(robot, goal, [&](State state) {
            if (!engine.masks(Way::forward).fits(state)) return;
            Ticks latest = 0;
            for (const Cell offset : robot.body(state.mode))
                latest = std::max(latest, earliest_on(state.cell + offset));
            earliest = std::min(earliest, latest);
        });
    }
    return earliest;
}

}  // namespace gridhelm
