#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "gridhelm/map.hpp"

namespace gridhelm {

/// For each byte, the weight of a cell that holds it, or `blocked_cell`.
using ByteMeanings = std::array<double, 256>;
inline constexpr double blocked_cell = 0;

/// A map from one byte per cell, top row first.
Map map_from_bytes(int width, int height, std::span<const std::uint8_t> cells, const ByteMeanings& meanings);

}  // namespace gridhelm
