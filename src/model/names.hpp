#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gridhelm {

/// Ignores the case of ASCII letters.
bool same_name(std::string_view a, std::string_view b);

/// "unknown mode 'est': did you mean 'east'? (expected east, south, west or north)"
std::string unknown_name(std::string_view kind, std::string_view found, std::span<const std::string> known);

}  // namespace gridhelm
