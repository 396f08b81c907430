#pragma once

#include <span>
#include <string>

namespace gridhelm {

/// Adds one line of CSV, with an empty field for each cost that is `never`.
void append_costs(std::string& text, std::span<const double> costs);

}  // namespace gridhelm
