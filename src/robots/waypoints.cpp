#include "robots/waypoints.hpp"

#include <limits>

#include "model/motion.hpp"

namespace gridhelm {
namespace {

/// Files hold poses to a few decimals.
bool same_but_for_rounding(Waypoint a, Waypoint b) {
    return distance(a, b) < 0.01 && std::abs(wrapped(b.angle - a.angle)) < 1e-3;
}

constexpr double hair = 1e-9;

/// The share of the way from `from` to `to` at which it leaves `cell` along one axis; infinite if it does not.
double leaves_at(int cell, double from, double to) {
    if (std::abs(to - cell) <= 0.5 + hair) return std::numeric_limits<double>::infinity();
    return (cell + (to > cell ? 0.5 : -0.5) - from) / (to - from);
}

}  // namespace

double length_of(std::span<const Waypoint> path) {
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) length += distance(path[i - 1], path[i]);
    return length;
}

std::vector<Waypoint> waypoints_of(const Robot& robot, int command) {
    const Motion& motion = motions_of(robot).at(command);
    const std::optional<double> first_angle = robot.angle(motion.from);
    const Waypoint last{static_cast<double>(motion.move.x), static_cast<double>(motion.move.y),
                        robot.angle(motion.to).value_or(first_angle.value_or(0))};

    std::vector<Waypoint> path{{0, 0, first_angle.value_or(last.angle)}};
    for (Waypoint point : robot.commands()[command].path) {
        if (!first_angle) point.angle = last.angle;
        if (!same_but_for_rounding(point, path.back())) path.push_back(point);
    }
    if (path.size() > 1 && same_but_for_rounding(path.back(), last)) path.pop_back();
    path.push_back(last);
    for (std::size_t i = 1; i < path.size(); ++i) {
        path[i].angle = path[i - 1].angle + wrapped(path[i].angle - path[i - 1].angle);
    }
    return path;
}

std::vector<Cell> cells_passed(std::span<const Waypoint> path) {
    std::vector<Cell> cells{Cell{}};
    for (std::size_t i = 1; i < path.size(); ++i) {
        for (Cell cell = cells.back();; cells.push_back(cell)) {
            const double across = leaves_at(cell.x, path[i - 1].x, path[i].x);
            const double down = leaves_at(cell.y, path[i - 1].y, path[i].y);
            if (std::isinf(across) && std::isinf(down)) break;
            if (across <= down + hair) cell.x += path[i].x > cell.x ? 1 : -1;
            if (down <= across + hair) cell.y += path[i].y > cell.y ? 1 : -1;
        }
    }
    return cells;
}

}  // namespace gridhelm
