#include <algorithm>
#include <numbers>
#include <utility>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "gridhelm/robot.hpp"
#include "model/geometry.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

/// A quarter turn to the right, as the map is drawn.
void turn(Cell& cell) {
    // Clamped only so that negating cannot overflow; Robot refuses such an offset.
    cell = {-std::max(cell.y, -limits::map_side), cell.x};
}

void turn(Command& command) {
    turn(command.move);
    for (auto* cells : {&command.through, &command.passes}) {
        if (!cells->has_value()) continue;
        for (Cell& cell : **cells) turn(cell);
    }
    for (Waypoint& point : command.path) point = {-point.y, point.x, point.angle - std::numbers::pi / 2};
}

}  // namespace

RobotSpec rotate_to_four_headings(RobotSpec east) {
    std::vector<Command> commands = std::exchange(east.commands, {});
    std::vector<Cell> body = east.body.empty() ? std::vector<Cell>{} : east.body.begin()->second;
    east.body.clear();
    east.modes.assign(compass_names.begin(), compass_names.end());

    std::vector<std::ptrdiff_t> quarters_turned;
    for (const Command& command : commands) {
        const auto after = std::ranges::find_if(
            east.modes, [&](const std::string& mode) { return command.to.empty() || same_name(mode, command.to); });
        if (after == east.modes.end()) {
            throw RobotError(unknown_name("mode", command.to, east.modes), "to",
                             static_cast<int>(quarters_turned.size()));
        }
        quarters_turned.push_back(after - east.modes.begin());
    }

    for (int heading = 0; heading < 4; ++heading) {
        if (!body.empty()) east.body[east.modes[heading]] = body;
        for (Cell& cell : body) turn(cell);
        for (std::size_t i = 0; i < commands.size(); ++i) {
            commands[i].from = east.modes[heading];
            commands[i].to = east.modes[(heading + quarters_turned[i]) % 4];
            east.commands.push_back(commands[i]);
            turn(commands[i]);
        }
    }
    return east;
}

}  // namespace gridhelm
