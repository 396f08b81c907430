#pragma once

#include <string>
#include <string_view>

#include "gridhelm/robot.hpp"

namespace gridhelm {

/// A Nav2 Smac lattice (.json), with all of `options` applied. `name` is for messages.
Robot parse_nav2_lattice(std::string_view text, const std::string& name, const RobotOptions& options);

}  // namespace gridhelm
