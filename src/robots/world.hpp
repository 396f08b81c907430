#pragma once

#include <cmath>
#include <utility>

#include "gridhelm/error.hpp"
#include "gridhelm/metric.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm {

/// Converts between a map as it is drawn and the metres of its frame.
class World {
public:
    explicit World(const Map& map) : height_(map.height()) {
        if (!map.frame) throw InputError("this map has no frame, so its poses are cells and not metres");
        frame_ = *map.frame;
        if (!(frame_.resolution > 0) || !std::isfinite(frame_.resolution + frame_.x + frame_.y + frame_.yaw)) {
            throw InputError("the map's frame needs a resolution above 0 and a finite origin");
        }
        cos_ = std::cos(frame_.yaw);
        sin_ = std::sin(frame_.yaw);
    }

    /// The pose at `offset` from the centre of `cell`.
    TimedPose place(Cell cell, Waypoint offset) const {
        const double across = (cell.x + 0.5 + offset.x) * frame_.resolution;
        const double up = (height_ - 0.5 - cell.y - offset.y) * frame_.resolution;
        return {frame_.x + across * cos_ - up * sin_, frame_.y + across * sin_ + up * cos_,
                wrapped(offset.angle + frame_.yaw)};
    }

    /// Cells across and up from the map's lower-left corner. A plain quotient, so that its floor is the very cell that
    /// SBPL and Nav2 would take for a point on a border.
    std::pair<double, double> cells_from_corner(double x, double y) const {
        const double east = x - frame_.x;
        const double north = y - frame_.y;
        return {(east * cos_ + north * sin_) / frame_.resolution, (north * cos_ - east * sin_) / frame_.resolution};
    }

private:
    Frame frame_;
    int height_;
    double cos_ = 1;
    double sin_ = 0;
};

}  // namespace gridhelm
