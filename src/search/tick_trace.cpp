#include "search/tick_trace.hpp"

#include <stdexcept>

namespace gridhelm {

Route trace_ticks(const Terrain& terrain, const Robot& robot, Ticks every, const Request& request, State goal,
                  Ticks steps, const Held& held) {
    // The hop that ends in `end` at `step`, and the state before it.
    const auto hop_into = [&](Ticks step, State end) -> std::pair<Hop, State> {
        const auto is_open = [&](Cell at, std::span<const Cell> cells, std::span<const Border> borders) {
            const auto is_closed = [&](Gate gate) {
                return request.timetable->is_closed(gate, 2 * (request.depart + step) - 1);
            };
            return request.timetable == nullptr ||
                   (std::ranges::none_of(cells, [&](Cell cell) { return is_closed(gate_of(at + cell)); }) &&
                    std::ranges::none_of(
                        borders, [&](Border b) { return is_closed(gate_of(Border{at + b.cell, b.direction})); }));
        };
        const bool strikes = every > 0 && (request.depart + step) % every == 0;
        for (int mode = 0; mode < robot.mode_count(); ++mode) {
            if ((strikes ? robot.shifted(mode) : mode) != end.mode) continue;
            if (robot.can_wait(mode) && held(step - 1, {end.cell, mode}) && is_open(end.cell, robot.body(mode), {}))
                return {{Hop::wait, end, 1}, {end.cell, mode}};
            for (const Edge* edge : terrain.graph().edges_into(mode)) {
                const State before{end.cell - edge->move, edge->from};
                const Motion& motion = robot.motions()[edge->command];
                if (terrain.map().contains(before.cell) && held(step - 1, before) &&
                    terrain.allows(*edge, before.cell) && is_open(before.cell, motion.swept, motion.crossings))
                    return {{edge->command, end, 1}, before};
            }
        }
        throw std::logic_error("the wave reached a state that no command explains");
    };

    Route route{goal, std::vector<Hop>(steps)};
    for (Ticks step = steps; step > 0; --step)
        std::tie(route.hops[step - 1], route.start) = hop_into(step, route.start);
    return route;
}

}  // namespace gridhelm
