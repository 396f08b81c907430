#include "planner/resolve.hpp"
#include "planner/routes.hpp"
#include "search/sweep/trace.hpp"

namespace gridhelm {
namespace {

/// Each of `ends` in each mode that fits, at each tick of the clock's period.
std::vector<Seed> at_every_phase(const Engine& engine, std::span<const State> ends) {
    std::vector<Seed> seeds;
    for (const State end : ends) add_seeds(engine.unrolled(), engine.robot(), end, seeds);
    return unrolled_seeds(seeds, static_cast<int>(engine.timing().every()));
}

}  // namespace

bool repays_unrolling(const Engine& engine, const Request& request) {
    constexpr double most_layers = 256;
    constexpr double most_states = 1 << 28;
    const double layers = static_cast<double>(engine.timing().every()) * engine.robot().mode_count();
    const double states =
        layers * engine.map().width() * engine.map().height() * static_cast<double>(request.leg_count());
    return !request.closures && request.scale == 1 && engine.map().max_weight() == 1 && layers <= most_layers &&
           states <= most_states;
}

Result unrolled_route(const Engine& engine, Workspace& workspace, JobControl& control) {
    const Request& request = workspace.request;
    const EdgeMasks& masks = engine.unrolled();
    const auto period = static_cast<int>(engine.timing().every());
    if (workspace.sweeps.size() < request.leg_count()) workspace.sweeps.resize(request.leg_count());

    // The legs are searched from the last to the first, each from where it ends.
    std::vector<std::vector<Seed>> ends(request.leg_count());
    ends.back() = at_every_phase(engine, request.goals);
    std::vector<State> beginnings;
    for (std::size_t leg = request.leg_count(); leg-- > 0;) {
        beginnings.clear();
        if (leg == 0) {
            for (const auto& [start, cost] : request.starts)
                beginnings.push_back({start.cell, start.mode * period + static_cast<int>(request.depart % period)});
        } else {
            for (const Seed& stop : at_every_phase(engine, request.ends_of(leg - 1))) beginnings.push_back(stop.state);
        }
        Sweep& sweep = workspace.sweeps[leg];
        sweep.run(masks,
                  {.seeds = ends[leg],
                   .targets = beginnings,
                   .until = leg == 0 ? SweepJob::Until::nearest_target : SweepJob::Until::every_target,
                   .directed = true,
                   .settle_ties = true},
                  control);
        std::erase_if(beginnings, [&](State state) { return sweep.costs().at(state) == forever; });
        if (beginnings.empty()) return {};
        for (std::size_t i = 0; leg > 0 && i < beginnings.size(); ++i)
            ends[leg - 1].push_back({beginnings[i], sweep.costs().at(beginnings[i])});
    }

    const auto rolled_up = [&](State state) { return State{state.cell, state.mode / period}; };
    State at = std::ranges::min(beginnings, {}, [&](State state) { return workspace.sweep().costs().at(state); });
    Result result{Status::ok, workspace.sweep().best(), {rolled_up(at), {}}};
    for (std::size_t leg = 0; leg < request.leg_count(); ++leg) {
        const Route backward = trace_route(masks, workspace.sweeps[leg].costs(), ends[leg], at);
        for (std::size_t i = backward.hops.size(); i-- > 0;) {
            at = i == 0 ? backward.start : backward.hops[i - 1].end;
            result.route.hops.push_back({backward.hops[i].command, rolled_up(at), backward.hops[i].cost});
        }
    }
    return result;
}

}  // namespace gridhelm
