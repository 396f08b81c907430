#include "search/bfs/tick_trace.hpp"

#include <stdexcept>

namespace gridhelm {

Route trace_ticks(const EdgeMasks& masks, const Robot& robot, const Request& request, State goal, Ticks steps,
                  const Held& held, const IsClosed& is_closed) {
    CommandTransfers transfers(robot);
    const bool closes_transfers = request.closures && request.closures->timetable().closes_transfers();
    // The hop that ends in `end` at `step`, and the state before it.
    const auto hop_into = [&](Ticks step, State end) -> std::pair<Hop, State> {
        const auto is_open = [&](Cell at, std::span<const Cell> cells, int command) {
            if (!is_closed) return true;
            const auto closed = [&](Resource own) { return is_closed(own.moved(at), 2 * (request.depart + step) - 1); };
            return std::ranges::none_of(cells, [&](Cell cell) { return closed({cell}); }) &&
                   (command == Hop::wait || !closes_transfers || std::ranges::none_of(transfers.of(command), closed));
        };
        const bool strikes = request.every > 0 && (request.depart + step) % request.every == 0;
        for (int mode = 0; mode < robot.mode_count(); ++mode) {
            if ((strikes ? robot.shifted(mode) : mode) != end.mode) continue;
            if (robot.can_wait(mode) && held(step - 1, {end.cell, mode}) &&
                is_open(end.cell, robot.body(mode), Hop::wait))
                return {{Hop::wait, end, 1}, {end.cell, mode}};
            for (const Edge* edge : masks.graph().edges_into(mode)) {
                const State before{end.cell - edge->move, edge->from};
                const Motion& motion = motions_of(robot)[edge->command];
                if (masks.map().contains(before.cell) && held(step - 1, before) && masks.allows(*edge, before.cell) &&
                    is_open(before.cell, motion.swept, edge->command))
                    return {{edge->command, end, 1}, before};
            }
        }
        throw std::logic_error("the BFS reached a state that no command explains");
    };

    Route route{goal, std::vector<Hop>(steps)};
    for (Ticks step = steps; step > 0; --step)
        std::tie(route.hops[step - 1], route.start) = hop_into(step, route.start);
    return route;
}

}  // namespace gridhelm
