#pragma once

#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "gridhelm/robot.hpp"

namespace gridhelm {

inline constexpr double half_turn = std::numbers::pi;
inline constexpr double full_turn = 2 * std::numbers::pi;

/// The same direction in (-pi, pi]. Of a difference of headings, the shorter way round.
inline double wrapped(double angle) {
    const double rest = std::remainder(angle, full_turn);
    return rest < -half_turn + 1e-9 ? half_turn : rest;
}

inline double distance(Waypoint a, Waypoint b) { return std::hypot(b.x - a.x, b.y - a.y); }

/// The pose at `share` (0 to 1) of the straight, evenly turning way from `a` to `b`.
inline Waypoint between(Waypoint a, Waypoint b, double share) {
    return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share), std::lerp(a.angle, b.angle, share)};
}

/// In cells.
double length_of(std::span<const Waypoint> path);

/// A command's poses, from exactly its first state to exactly its last. Angles run on without jumps, so neighbours can
/// be interpolated. A robot without headings faces east throughout.
std::vector<Waypoint> waypoints_of(const Robot& robot, int command);

/// The cells that a path's reference point enters, in order. It passes a corner diagonally.
std::vector<Cell> cells_passed(std::span<const Waypoint> path);

}  // namespace gridhelm
