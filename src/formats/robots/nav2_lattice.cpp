#include "formats/robots/nav2_lattice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text/document.hpp"
#include "gridhelm/limits.hpp"
#include "gridhelm/plan.hpp"
#include "robots/lattice.hpp"
#include "robots/options.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm {
namespace {

std::vector<double> read_headings(const Node& metadata) {
    const Node& angles = metadata.at("heading_angles");
    std::vector<double> headings;
    for (const Node& angle : angles.list()) headings.push_back(angle.finite());
    if (headings.empty() || headings.size() > limits::modes) {
        angles.fail(fmt::format("found {} heading_angles, expected 1 to {}", headings.size(), limits::modes));
    }
    if (const Node* count = metadata.find("num_of_headings"); count && count->integer() != std::ssize(headings)) {
        count->expected(fmt::format("{}, the number of heading_angles", headings.size()));
    }
    return headings;
}

int read_heading_index(const Node& node, const std::vector<double>& headings) {
    const int index = node.integer();
    if (index < 0 || index >= std::ssize(headings)) node.expected(fmt::format("0 to {}", headings.size() - 1));
    return index;
}

/// Without its time.
Command read_primitive(const Node& primitive, const std::vector<double>& headings, double resolution) {
    const int from = read_heading_index(primitive.at("start_angle_index"), headings);
    const int to = read_heading_index(primitive.at("end_angle_index"), headings);
    Command command{.name = {}, .from = std::to_string(from), .to = std::to_string(to)};

    const Node& poses = primitive.at("poses");
    if (poses.list().empty()) poses.expected("at least one pose");
    command.path = {{.angle = headings[from]}};  // The file leaves it out, except in turns on the spot.
    for (const Node& pose : poses.list()) {
        const std::span<const Node> parts = pose.list(3, "[x, y, yaw]");
        const Waypoint point{parts[0].finite() / resolution, -parts[1].finite() / resolution, parts[2].finite()};
        if (std::max(std::abs(point.x), std::abs(point.y)) > limits::offset - 1) {
            pose.fail(fmt::format("the pose is past the limit of {} cells from the start", limits::offset));
        }
        command.path.push_back(point);
    }
    const Waypoint end = command.path.back();
    if (distance(end, {std::round(end.x), std::round(end.y)}) > 0.1) {
        poses.list().back().fail(
            fmt::format("the last pose is {:.2f}, {:.2f} cells from the start, expected whole cells of "
                        "grid_resolution, {} m",
                        end.x, -end.y, resolution));
    }
    command.move = {static_cast<int>(std::lround(end.x)), static_cast<int>(std::lround(end.y))};
    return command;
}

/// Lengths come from the poses, since some of Nav2's own files state wrong ones.
void set_times(RobotSpec& spec, const RobotOptions& options) {
    // A car's turning is limited by its arcs, and not by a rate that nobody gave.
    const bool spins = std::ranges::count(spec.commands, Cell{}, &Command::move) != 0;
    const double turn_rate = options.turn_rate.value_or(spins ? lattice::default_turn_rate : never);
    const double speed = options.speed.value_or(lattice::default_speed);
    for (Command& command : spec.commands) {
        const double turn = wrapped((spec.angles[command.to] - spec.angles[command.from]) * half_turn / 180);
        // Poses have five decimals; their noise must not lengthen a straight of whole cells.
        const double chord = std::hypot(command.move.x, command.move.y);
        const double length = length_of(command.path) < chord + 1e-3 ? chord : length_of(command.path);
        command.time = std::max(length * *spec.resolution / speed, std::abs(turn) / turn_rate);
        if (command.time == 0) command.time = lattice::instant;
    }
}

}  // namespace

Robot parse_nav2_lattice(std::string_view text, const std::string& name, const RobotOptions& options) {
    const Node root = parse_json({name, text});
    const Node& metadata = root.at("lattice_metadata");
    const Node& resolution = metadata.at("grid_resolution");
    if (resolution.finite() <= 0) resolution.expected("metres above 0");
    const std::vector<double> headings = read_headings(metadata);

    const Node& primitives = root.at("primitives");
    if (primitives.list().empty() || primitives.list().size() > limits::commands) {
        primitives.fail(
            fmt::format("found {} primitives, expected 1 to {}", primitives.list().size(), limits::commands));
    }
    RobotSpec spec = lattice::empty_spec(lattice::name_from_path(name), resolution.finite(), headings);
    for (const Node& primitive : primitives.list()) {
        Command command = read_primitive(primitive, headings, resolution.finite());
        if (command.move != Cell{} || command.from != command.to) spec.commands.push_back(std::move(command));
    }

    lattice::require_speeds(options);
    refuse_option(options.turning_radius.has_value(), "--turning-radius", spec, "whose file fixes its arcs");
    apply_options(spec, options, /*is_lattice=*/true);
    set_times(spec, options);
    return at_line(name, 0, [&] {
        if (options.reverse) lattice::add_reverse(spec);
        lattice::name_commands(spec);
        return Robot(std::move(spec));
    });
}

}  // namespace gridhelm
