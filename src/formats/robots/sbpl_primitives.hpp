#pragma once

#include <string>
#include <string_view>

#include "gridhelm/robot.hpp"

namespace gridhelm {

/// An SBPL .mprim file, with all of `options` applied. Speeds that they leave unset come from the map that it is
/// later planned on, if that is an SBPL environment. `name` is for messages.
Robot parse_sbpl_primitives(std::string_view text, const std::string& name, const RobotOptions& options);

}  // namespace gridhelm
