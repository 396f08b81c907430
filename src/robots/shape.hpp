#pragma once

#include <span>
#include <vector>

#include "gridhelm/robot.hpp"
#include "robots/canvas.hpp"

namespace gridhelm {

/// Throws RobotError unless the corners enclose an area without crossing themselves.
void require_simple_footprint(std::span<const Vertex> footprint);

/// A body's outline, measured in cells.
class Shape {
public:
    Shape(const Outline& outline, double resolution);

    /// From the reference point to the body's furthest.
    double reach() const { return reach_; }

    /// Adds every cell that the body touches as it moves straight, turning evenly, from each pose to the next. While a
    /// polygon turns, that may include a cell that it misses by some hundredths of a cell.
    void sweep(std::span<const Waypoint> path, Canvas& canvas) const;

private:
    void place(Waypoint pose, std::vector<Point>& corners) const;

    std::vector<Point> corners_;  // Facing east. Empty for a disc.
    double reach_ = 0;
};

}  // namespace gridhelm
