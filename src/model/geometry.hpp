#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "gridhelm/map.hpp"

namespace gridhelm {

inline constexpr std::array all_directions{Direction::east, Direction::south, Direction::west, Direction::north};
inline constexpr std::array<std::string_view, 4> compass_names{"east", "south", "west", "north"};

constexpr Cell step_of(Direction direction) {
    constexpr std::array<Cell, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return steps[static_cast<std::size_t>(direction)];
}

/// The same border, seen from the cell on its other side.
inline Border reversed(Border border) {
    return {border.cell + step_of(border.direction),
            static_cast<Direction>((static_cast<int>(border.direction) + 2) % 4)};
}

template <class T>
void sort_unique(std::vector<T>& values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Rounds towards minus infinity; `divisor` is positive.
template <class T>
constexpr T floor_div(T value, T divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

}  // namespace gridhelm
