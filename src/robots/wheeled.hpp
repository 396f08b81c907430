#pragma once

#include "gridhelm/robot.hpp"

/// The built-in lattices, with 16 headings along the cell steps (1, 0), (2, 1), (1, 1), (1, 2), ... The resolution is
/// in metres per cell. Of the options, these apply the speeds, the turning radius and `reverse`.
namespace gridhelm::wheeled {

/// For a map that does not give its own.
inline constexpr double default_resolution = 0.05;

RobotSpec diff_drive(double resolution, const RobotOptions& options);
RobotSpec car(double resolution, const RobotOptions& options);

}  // namespace gridhelm::wheeled
