#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "gridhelm/map.hpp"
#include "model/timing.hpp"

namespace gridhelm {

inline constexpr int any_mode = -1;

/// Where a search is to end, the mode may be `any_mode`: the cheapest in which the robot fits.
struct State {
    Cell cell;
    int mode = 0;

    bool covers(State other) const { return cell == other.cell && (mode == any_mode || mode == other.mode); }
    friend auto operator<=>(const State&, const State&) = default;
};

/// Where a search begins.
struct Seed {
    State state;
    Ticks cost = 0;
};

/// A command, or a wait, and the state at its end.
struct Hop {
    static constexpr int wait = -1;

    int command = wait;
    State end;
    Ticks cost = 0;  ///< Of this hop alone.
};

struct Route {
    State start;
    std::vector<Hop> hops;
};

/// Both corners are included. It starts out empty.
struct Box {
    Cell low{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
    Cell high{std::numeric_limits<int>::min(), std::numeric_limits<int>::min()};

    void add(Cell cell) {
        low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
        high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
    }
    /// The shortest move from `cell` into the box.
    Cell offset_from(Cell cell) const {
        return Cell{std::clamp(cell.x, low.x, high.x), std::clamp(cell.y, low.y, high.y)} - cell;
    }
};

/// The map is prepared in blocks. A row of a block is one 32-bit mask.
inline constexpr int block_width = 32;
inline constexpr int block_height = 16;
inline constexpr int block_cells = block_width * block_height;

constexpr int blocks_for(int cells, int side) { return (cells + side - 1) / side; }
constexpr Cell block_of(Cell cell) { return {cell.x / block_width, cell.y / block_height}; }

}  // namespace gridhelm
