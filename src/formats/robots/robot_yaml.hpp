#pragma once

#include "formats/text/text.hpp"
#include "gridhelm/robot.hpp"

namespace gridhelm {

inline constexpr int robot_file_version = 1;

/// A robot file, in the short form or in full, with `options` applied.
Robot read_robot_yaml(Source source, const RobotOptions& options);

}  // namespace gridhelm
