#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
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

/// Calls `each` with the state, or with each of the `modes` on its cell if it is in `any_mode`.
template <class Each>
void for_modes(int modes, State state, const Each& each) {
    const int end = state.mode == any_mode ? modes : state.mode + 1;
    for (int mode = std::max(state.mode, 0); mode < end; ++mode) each(State{state.cell, mode});
}

/// When a search ends.
enum class Until : std::uint8_t { nearest_target, every_target, exhausted };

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
    Ticks cost = 0;  ///< Of one repeat.
    int count = 1;   ///< How often the command is repeated before it ends there.
};

struct Route {
    State start;
    std::vector<Hop> hops;

    State end() const { return hops.empty() ? start : hops.back().end; }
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

/// A state's place in an array shaped [mode][row][column] for its block.
constexpr int index_in_block(State state) {
    return state.mode * block_cells + state.cell.y % block_height * block_width + state.cell.x % block_width;
}
constexpr State state_in_block(Cell block, int index) {
    return {{block.x * block_width + index % block_width, block.y * block_height + index / block_width % block_height},
            index / block_cells};
}
/// A cell's place in an array shaped [block row][block column][row][column].
constexpr std::size_t index_by_blocks(int map_width, Cell cell) {
    const Cell block = block_of(cell);
    const std::size_t blocks_before = static_cast<std::size_t>(block.y) * blocks_for(map_width, block_width) + block.x;
    return blocks_before * block_cells + index_in_block({cell, 0});
}

}  // namespace gridhelm
