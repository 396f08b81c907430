#pragma once

#include "gridhelm/robot.hpp"
#include "robots/options.hpp"

namespace gridhelm {

/// The robot as it moves on `map`: a radius or footprint becomes each mode's `body` and each command's `through`, and
/// is kept as `outline`. A robot that is in cells already is returned as it is, so a second call changes nothing.
/// Throws InputError if the robot was made for another resolution, or has no body on a map that needs one.
Robot with_cell_body(const Robot& robot, const Map& map);

}  // namespace gridhelm
