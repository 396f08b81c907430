#include "check/floor_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/geometry.hpp"

namespace gridhelm {

std::optional<Fault> FloorRules::on_floor(Cell at, std::span<const Cell> body, std::span<const Border> walls,
                                          std::span<const Cell> passes) const {
    for (const Cell offset : body) {
        if (!map_.contains(at + offset)) return Fault{"the cell is off the map", at + offset};
        if (map_.blocked(at + offset)) return Fault{"the cell is blocked", at + offset};
    }
    for (const auto& [offset, side] : walls) {
        if (!map_.wall(at + offset, side)) continue;
        return Fault{fmt::format("the cell has a wall on its {} side", compass_names[static_cast<int>(side)]),
                     at + offset};
    }
    for (const Cell offset : passes) {
        if (!map_.contains(at + offset)) return Fault{"the cell is off the map", at + offset};
        if (std::isinf(map_.weight(at + offset))) return Fault{"the cell is closed to the robot's centre", at + offset};
    }
    return std::nullopt;
}

std::optional<Fault> FloorRules::standing(Cell at, int mode) const {
    if (!map_.contains(at)) return Fault{"the cell is off the map", at};
    const Cell centre;
    return on_floor(at, robot_.body(mode), inner_borders(robot_.body(mode)), {&centre, 1});
}

std::optional<Fault> FloorRules::moving(Cell at, const Motion& motion) const {
    if (auto fault = on_floor(at, motion.swept, motion.walls, motion.passes)) return fault;
    for (const auto& [offset, direction] : motion.crossings) {
        if (!std::isinf(map_.weight(at + offset, direction))) continue;
        return Fault{fmt::format("the cell may not be left to the {}", compass_names[static_cast<int>(direction)]),
                     at + offset};
    }
    return std::nullopt;
}

double FloorRules::weight(Cell at, const Motion& motion) const {
    double largest = 1;
    for (const Cell offset : motion.passes) largest = std::max(largest, map_.weight(at + offset));
    for (const auto& [offset, way] : motion.crossings) largest = std::max(largest, map_.weight(at + offset, way));
    return std::isinf(largest) ? 1 : largest;
}

}  // namespace gridhelm
