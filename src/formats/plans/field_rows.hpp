#pragma once

#include <optional>
#include <span>

#include "gridhelm/field.hpp"
#include "gridhelm/metric.hpp"

namespace gridhelm {

/// One row of a field in seconds, with rows counted as a file in `coordinates` has them. `costs` is one row long.
void read_field_row(const Field& field, int mode, int row, std::optional<Coordinates> coordinates,
                    std::span<double> costs);

}  // namespace gridhelm
