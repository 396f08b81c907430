#include "gridhelm/limits.hpp"
#include "planner/clocked_wave.hpp"
#include "planner/routes.hpp"
#include "planner/timed_bounds.hpp"
#include "search/sipp/sipp.hpp"

namespace gridhelm {
namespace {

const Engine::Wave* wave_for(const Engine& engine, const Request& request) {
    if (!request.closures || request.scale != 1 || !request.via.empty()) return nullptr;
    using Kind = BfsProgram::Kind;
    const Timetable& timetable = request.closures->timetable();
    const Engine::Wave* wave =
        engine.wave(Way::forward, timetable.closes_transfers() ? Kind::exact_with_borders : Kind::exact);
    return wave != nullptr && wave->program.has_far_transfers() && timetable.closes_far_transfers() ? nullptr : wave;
}

/// A wave first reads the whole map, which a short trip on a large one does not repay.
bool repays_a_clocked_wave(const Map& map, const Request& request) {
    if (request.closures || request.scale != 1 || !request.via.empty()) return false;
    Box goals;
    for (const State goal : request.goals) goals.add(goal.cell);
    const Cell way = goals.offset_from(request.starts[0].state.cell);
    const double reach = std::abs(way.x) + std::abs(way.y) + block_width;
    return 2000 * reach * reach >= static_cast<double>(map.width()) * map.height();
}

}  // namespace

Result timed_route(const Engine& engine, Workspace& workspace, bool wants_route, JobControl& control) {
    const Request& request = workspace.request;
    const Robot& robot = engine.robot();
    const EdgeMasks& masks = engine.masks(Way::forward);
    if (Bfs* wave = repays_a_clocked_wave(engine.map(), request) ? clocked_wave(engine, workspace) : nullptr) {
        if (auto result = route_by_wave(engine, workspace, *wave, wants_route, control)) return std::move(*result);
    }
    if (engine.clocked() && repays_unrolling(engine, request)) return unrolled_route(engine, workspace, control);
    if (!sweep_bounds(engine, workspace, control)) return {};

    Ticks arrival = 0;
    const auto ends_there = [&](State state, Ticks time) {
        arrival = time;
        return std::ranges::any_of(request.goals, [&](State goal) { return goal.covers(state); }) &&
               (!request.stay || !request.closures ||
                2 * time > request.closures->last_closed(state.cell, robot.body(state.mode)));
    };
    const auto by_intervals = [&](Ticks not_before, std::int64_t most_steps) -> Result {
        Sipp search(masks, robot, request, std::span(workspace.sweeps).first(request.leg_count()), not_before);
        const Status status = search.run(ends_there, most_steps, control);
        if (status != Status::ok) return {status};
        return {Status::ok, arrival - request.depart, search.route()};
    };

    const Ticks not_before = earliest_goal(engine, workspace);
    if (not_before == forever) return {};
    const Engine::Wave* wave = wave_for(engine, request);
    if (wave != nullptr) {
        // With little in the way, intervals lead straight to the goal; they get about as long as the wave needs to read
        // the map. Periodic closures are seldom little.
        const Ticks blocks = Ticks{engine.map().width()} * engine.map().height() / block_cells;
        const Ticks few_steps =
            request.closures->timetable().has_periodic()
                ? 0
                : std::min(50 + 2 * (workspace.sweep().best() + blocks), limits::timed_search_steps);
        if (Result result = by_intervals(not_before, few_steps); result.status != Status::search_limit) return result;
        const TimedBfs::Job job{wave->program, masks, robot, request, workspace.sweep(), not_before, ends_there};
        if (auto result = workspace.timed_bfs.run(job, control)) return std::move(*result);
    }
    if (not_before > request.depart + request.scaled(workspace.sweep().best())) {
        constexpr std::int64_t steps_of_a_dive = 200'000;
        if (Result result = by_intervals(not_before, steps_of_a_dive); result.status != Status::search_limit)
            return result;
    }
    return by_intervals(0, limits::timed_search_steps);
}

}  // namespace gridhelm
