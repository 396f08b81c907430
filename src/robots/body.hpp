#pragma once

#include "gridhelm/robot.hpp"

namespace gridhelm {

/// The robot as it moves on `map`: a radius or footprint becomes each mode's `body` and each command's `through`, and
/// is kept as `outline`. A robot that is in cells already is returned as it is, so a second call changes nothing.
/// Throws InputError if the robot was made for another resolution, or has no body on a map that needs one.
Robot with_cell_body(const Robot& robot, const Map& map);

/// Puts the options' period, body and resolution into any robot's spec, in place of its own, and throws InputError
/// for an option that it has no use for. `is_lattice`: its maker has applied the speeds, turning radius and `reverse`.
void apply_options(RobotSpec& spec, const RobotOptions& options, bool is_lattice = false);

}  // namespace gridhelm
