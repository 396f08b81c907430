#pragma once

#include <optional>
#include <span>
#include <vector>

#include "draw/chart.hpp"

/// The robot as it is drawn: where it is at each moment, and what it looks like there.
namespace gridhelm::drawing {

/// Between two of these the robot moves straight and turns evenly.
struct Keyframe {
    double time = 0;
    Point at;
    std::optional<double> angle;  ///< Radians, anticlockwise; never a whole turn away from the one before.
    int mode = 0;                 ///< Within a command, the mode before it.
    bool at_rest = true;          ///< Between two commands.
};

/// The outer and inner edges of the cells, as closed lines.
std::vector<Line> outline_of(std::span<const Cell> cells);
Point centre_of(std::span<const Cell> cells);

class Body {
public:
    Body(const Map& map, const Robot& robot);

    /// Whether outline() is written for east and turns with the heading. Otherwise each mode has its own.
    bool turns() const { return turns_; }
    /// In cells round a Keyframe's `at`.
    const std::vector<Line>& outline(int mode) const { return outlines_[turns_ ? 0 : mode]; }
    /// The outline on the map.
    std::vector<Line> outline(const Keyframe& frame) const;
    /// In cells, from `at` to the farthest point of any outline.
    double reach() const { return reach_; }

    /// With no mode: without an angle, and in the robot's first mode.
    Keyframe standing(const Pose& pose, double time = 0) const;
    std::vector<Keyframe> track(const Plan& plan) const;

private:
    const Robot& robot_;
    bool turns_ = false;
    std::vector<std::vector<Line>> outlines_;
    std::vector<Point> centres_;  ///< By mode: `at`, from the centre of the state's cell.
    double reach_ = 0;
};

/// An arrowhead that points along `angle`, in pixels.
Line dart(double size, double angle = 0);

}  // namespace gridhelm::drawing
