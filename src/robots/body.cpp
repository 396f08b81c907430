#include "robots/body.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"
#include "model/motion.hpp"
#include "robots/options.hpp"
#include "robots/shape.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm {
namespace {

void require_all_angles_or_none(const Robot& robot) {
    for (int mode = 1; mode < robot.mode_count(); ++mode) {
        if (robot.angle(mode).has_value() == robot.angle(0).has_value()) continue;
        throw RobotError(
            fmt::format("a footprint turns with the robot, but mode '{}' has no heading; add it to `angles`",
                        robot.modes()[robot.angle(0) ? mode : 0]),
            "angles");
    }
}

/// A few poses that zigzag can describe a very long way.
void require_bounded_paths(const Robot& robot) {
    double length = 0;
    for (const Command& command : robot.commands()) length += length_of(command.path);
    if (length <= limits::path_cells) return;
    throw LimitError(fmt::format("the commands' paths are {:.0f} cells long in all, past the limit of {}", length,
                                 limits::path_cells));
}

Canvas canvas_for(const Robot& robot, double body_reach) {
    double way = 0;
    for (const Command& command : robot.commands()) {
        way = std::max<double>(way, std::max(std::abs(command.move.x), std::abs(command.move.y)));
        for (const Waypoint point : command.path) way = std::max({way, std::abs(point.x), std::abs(point.y)});
    }
    if (!(way + body_reach < limits::offset)) {
        throw LimitError(
            fmt::format("the body reaches {:.0f} cells and the commands {:.0f}, together past the limit of "
                        "{}; is the body given in metres?",
                        body_reach, way, limits::offset));
    }
    return Canvas(way + body_reach + 1);
}

void count_cells(std::int64_t& total, std::size_t more) {
    total += static_cast<std::int64_t>(more);
    if (total <= limits::swept_cells) return;
    throw LimitError(
        fmt::format("the body sweeps more than the limit of {} cells over all commands; is it given in metres?",
                    limits::swept_cells));
}

/// A body in metres: every mode gets its cells, and every command but a jump its sweep.
void rasterise(const Robot& robot, const Shape& shape, RobotSpec& spec) {
    Canvas canvas = canvas_for(robot, shape.reach());
    std::int64_t total = 0;
    std::vector<std::vector<Cell>> bodies;
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        shape.sweep({{Waypoint{.angle = robot.angle(mode).value_or(0)}}}, canvas);
        bodies.push_back(canvas.take_cells());
        count_cells(total, bodies.back().size());
    }
    total = 0;
    for (const Motion& motion : motions_of(robot)) count_cells(total, bodies[motion.from].size());

    for (int i = 0; i < std::ssize(spec.commands); ++i) {
        Command& command = spec.commands[i];
        if (command.through && command.through->empty() && command.path.empty()) continue;
        std::vector<Waypoint> path = waypoints_of(robot, i);
        shape.sweep(path, canvas);
        if (command.path.empty() && std::abs(path.back().angle - path.front().angle) > half_turn - 1e-6) {
            // Nothing says which way round an about-turn goes, so both must be clear.
            path.back().angle = 2 * path.front().angle - path.back().angle;
            shape.sweep(path, canvas);
        }
        canvas.erase(bodies[motions_of(robot)[i].from]);
        canvas.erase(bodies[motions_of(robot)[i].to], command.move);
        std::vector<Cell> through = canvas.take_cells();
        count_cells(total, through.size());
        if (command.through) through.insert(through.end(), command.through->begin(), command.through->end());
        command.through = std::move(through);
    }
    for (int mode = 0; mode < robot.mode_count(); ++mode) spec.body[spec.modes[mode]] = std::move(bodies[mode]);
}

/// Without a body the reference point follows each curve; a body of cells slides its squares along it.
void sweep_curves(const Robot& robot, RobotSpec& spec) {
    constexpr double half = 0.5 - 1e-4;  // A square does not touch its neighbours.
    const Shape square({.footprint = {{half, half}, {-half, half}, {-half, -half}, {half, -half}}}, 1);
    const Shape shape = spec.body.empty() ? Shape({}, 1) : square;
    Canvas canvas = canvas_for(robot, shape.reach());
    std::int64_t total = 0;
    for (int i = 0; i < std::ssize(spec.commands); ++i) {
        if (!is_unswept_curve(spec.commands[i])) continue;
        std::vector<Waypoint> path = waypoints_of(robot, i);
        for (Waypoint& point : path) point.angle = 0;
        shape.sweep(path, canvas);
        const std::vector<Cell> trace = canvas.take_cells();
        std::vector<Cell>& through = spec.commands[i].through.emplace();
        for (const Cell part : robot.body(motions_of(robot)[i].from)) {
            count_cells(total, trace.size());
            for (const Cell cell : trace) through.push_back(part + cell);
        }
        sort_unique(through);
    }
}

}  // namespace

Robot with_cell_body(const Robot& given, const Map& map) {
    if (map.hints.true_to_scale && given.spec().body.empty() && !has_metric_body(given.spec())) {
        throw InputError(
            "this map needs the robot's size: add --radius METRES or --footprint '[[x, y], ...]' "
            "(--radius 0 is a point); in code, give the robot a radius or a footprint");
    }
    if (map.frame) require_positive_option(map.frame->resolution, "the map's resolution", "metres");
    const Robot robot = given.for_map(map);
    if (map.frame) require_resolution(robot.spec(), map.frame->resolution, "the map's");
    if (is_fitted(robot)) return robot;

    require_bounded_paths(robot);
    RobotSpec spec = robot.spec();
    for (int i = 0; i < std::ssize(spec.commands); ++i) {
        Command& command = spec.commands[i];
        if (!command.path.empty() && !command.passes) command.passes = cells_passed(waypoints_of(robot, i));
    }
    if (!has_metric_body(spec)) {
        sweep_curves(robot, spec);
        return Robot(std::move(spec));
    }

    spec.outline = {.radius = spec.radius.value_or(0), .footprint = std::exchange(spec.footprint, {})};
    spec.radius.reset();
    if (!spec.outline->footprint.empty()) {
        require_simple_footprint(spec.outline->footprint);
        require_all_angles_or_none(robot);
    }
    if (map.frame) spec.resolution = map.frame->resolution;
    const Shape shape(*spec.outline, spec.resolution.value_or(1));
    if (!spec.resolution && shape.reach() > 0) {
        throw InputError(
            "the body is in metres, but this map does not say how large a cell is; add --resolution METRES");
    }
    rasterise(robot, shape, spec);
    return Robot(std::move(spec));
}

}  // namespace gridhelm
