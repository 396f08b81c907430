#pragma once

#include <cstdint>

#include "gridhelm/map.hpp"
#include "model/timing.hpp"

namespace gridhelm {

/// Moments are counted in half ticks, so that ends can be open or closed: 2t is the instant t, and 2t + 1 is all
/// that lies strictly between t and t + 1.
using HalfTicks = std::int64_t;

/// Both ends are included.
struct Spell {
    HalfTicks first = forever;
    HalfTicks last = forever;
};

/// What can close: a cell, or one direction of leaving it.
using Gate = std::uint64_t;
inline constexpr int gate_kinds = 5;

inline Gate gate_of(Cell cell) { return static_cast<Gate>(cell.y) << 16 | static_cast<Gate>(cell.x); }
inline Gate gate_of(Border border) { return (static_cast<Gate>(border.direction) + 1) << 32 | gate_of(border.cell); }
/// 0 for a cell, and 1 plus its direction for a border.
inline int kind_of(Gate gate) { return static_cast<int>(gate >> 32); }
inline Cell cell_of(Gate gate) { return {static_cast<int>(gate & 0xffff), static_cast<int>(gate >> 16 & 0xffff)}; }

}  // namespace gridhelm
