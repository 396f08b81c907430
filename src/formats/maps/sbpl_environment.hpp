#pragma once

#include <string>
#include <string_view>

#include "gridhelm/map.hpp"

namespace gridhelm {

/// An SBPL xytheta environment (.cfg). `name` is for messages.
Map parse_sbpl_environment(std::string_view text, const std::string& name);

}  // namespace gridhelm
