#include "robots/lattice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "gridhelm/error.hpp"
#include "model/utf8_text.hpp"
#include "robots/options.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm::lattice {
namespace {

double heading_of(const RobotSpec& spec, const std::string& mode) { return spec.angles.at(mode) * half_turn / 180; }

/// Radians from the first heading to the direction of the move; positive to the left.
double bearing_of(const RobotSpec& spec, const Command& command) {
    return wrapped(std::atan2(-command.move.y, command.move.x) - heading_of(spec, command.from));
}

std::string name_of(const RobotSpec& spec, const Command& command) {
    const double turn = wrapped(heading_of(spec, command.to) - heading_of(spec, command.from));
    const auto side = [](double angle) { return angle > 0 ? " left" : " right"; };
    if (command.move == Cell{}) return std::string("turn") + side(turn);

    const double bearing = bearing_of(spec, command);
    if (command.to != command.from) {
        return std::string(std::abs(wrapped(bearing - turn / 2)) > half_turn / 2 ? "reverse arc" : "arc") + side(turn);
    }
    constexpr double nearly_straight = 0.2;  // Evenly spaced headings are up to 0.08 off the moves along them.
    if (std::abs(bearing) < nearly_straight) return "forward";
    if (std::abs(bearing) > half_turn - nearly_straight) return "reverse";
    return std::string("slide") + side(bearing);
}

}  // namespace

void require_speeds(const RobotOptions& options) {
    require_positive_option(options.speed, "--speed", "metres per second");
    require_positive_option(options.turn_rate, "--turn-rate", "radians per second");
}

std::string name_from_path(const std::string& path) {
    const std::string file = path.substr(path.rfind('/') + 1);
    return as_utf8(file.substr(0, file.rfind('.')));
}

RobotSpec empty_spec(std::string name, double resolution, std::span<const double> headings) {
    RobotSpec spec{.name = std::move(name), .resolution = resolution};
    for (const double heading : headings) {
        spec.modes.push_back(std::to_string(spec.modes.size()));
        spec.angles[spec.modes.back()] = heading * 180 / half_turn;
    }
    return spec;
}

void add_reverse(RobotSpec& spec) {
    std::map<std::string, std::string> opposite;
    for (std::size_t i = 0; i < spec.modes.size(); ++i) {
        const std::string& mode = spec.modes[i];
        const std::string& other = spec.modes[(i + spec.modes.size() / 2) % spec.modes.size()];
        if (std::abs(wrapped(heading_of(spec, other) - heading_of(spec, mode) + half_turn)) > 1e-3) {
            throw InputError(
                fmt::format("--reverse needs an opposite for every heading, and heading {} has none", mode));
        }
        opposite[mode] = other;
    }
    const std::size_t forward_count = spec.commands.size();
    for (std::size_t i = 0; i < forward_count; ++i) {
        // A turn on the spot or a slide to the side is the same backwards.
        const bool sideways = std::abs(std::abs(bearing_of(spec, spec.commands[i])) - half_turn / 2) < 1e-3;
        if (spec.commands[i].move == Cell{} || (sideways && spec.commands[i].from == spec.commands[i].to)) continue;
        Command command = spec.commands[i];
        if (!command.name.empty()) command.name = "reverse " + command.name;
        command.from = opposite[command.from];
        command.to = opposite[command.to];
        for (Waypoint& point : command.path) point.angle = wrapped(point.angle + half_turn);
        spec.commands.push_back(std::move(command));
    }
}

void name_commands(RobotSpec& spec) {
    std::map<std::pair<std::string, std::string>, int> uses;
    for (Command& command : spec.commands) {
        if (command.name.empty()) command.name = name_of(spec, command);
        if (const int use = ++uses[{command.from, command.name}]; use > 1) command.name += fmt::format("-{}", use);
    }
}

}  // namespace gridhelm::lattice
