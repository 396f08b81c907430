#include "planner/clocked_wave.hpp"

#include "search/bfs/tick_trace.hpp"

namespace gridhelm {

Bfs* clocked_wave(const Engine& engine, Workspace& workspace) {
    const Engine::Wave* wave = engine.wave(Way::forward, BfsProgram::Kind::growing);
    if (wave == nullptr) return nullptr;
    if (workspace.wave_engine != engine.serial()) {
        workspace.wave_engine = 0;
        workspace.wave.emplace(wave->program).read(engine.map());
        workspace.wave_engine = engine.serial();
    }
    return &*workspace.wave;
}

std::optional<Result> route_by_wave(const Engine& engine, Workspace& workspace, Bfs& wave, bool wants_route,
                                    JobControl& control) {
    const Request& request = workspace.request;
    const Ticks every = engine.timing().every();
    wave.set_targets(request.goals);
    const std::span<const Ticks> arrivals = wave.run({.starts = request.starts,
                                                      .until = BfsJob::Until::nearest_target,
                                                      .every = every,
                                                      .depart = request.depart,
                                                      .notes_arrivals = wants_route},
                                                     control);
    const auto first = std::ranges::min_element(arrivals);
    if (*first == forever) return Result{};
    if (!wants_route) return Result{Status::ok, *first};
    // Only a long wait for the clock makes a route this long, and intervals take that in one step.
    constexpr Ticks longest_trace = 10'000'000;
    if (*first > longest_trace) return std::nullopt;

    const auto held = [&](Ticks steps, State state) { return wave.arrivals().at(state) <= steps; };
    State goal = request.goals[first - arrivals.begin()];
    if (goal.mode == any_mode) {
        for (goal.mode = 0; !held(*first, goal);) ++goal.mode;
    }
    return Result{Status::ok, *first,
                  trace_ticks(engine.masks(Way::forward), engine.robot(), request, goal, *first, held, {})};
}

}  // namespace gridhelm
