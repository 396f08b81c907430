#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "search/core/buffer.hpp"
#include "search/core/state.hpp"

namespace gridhelm {

/// A piece of the map, one vector wide and block_height high, that a search has reached. Its planes are rows of lanes.
struct Tile {
    static constexpr Ticks clean = forever;

    Cell origin;
    std::uint32_t number = 0;  ///< In the order of their making.
    std::uint32_t place = 0;   ///< In the store's table.
    std::uint32_t first_target = 0;
    std::uint32_t end_target = 0;
    const std::uint32_t* masks = nullptr;
    const void* weights = nullptr;
    Ticks* keys = nullptr;  ///< By mode: under which it waits in the queue, or `clean`.
    void* bound = nullptr;  ///< One plane: what it costs at least from each cell to the goal.
    void* costs = nullptr;  ///< One plane for each mode.
};

/// The costs of one search. Memory is kept between searches, and only the tiles that were reached are reset.
class TileStore {
public:
    struct Layout {
        Cell map_size;
        int modes = 0;
        int tile_width = 1;
        int lane_bytes = 2;
        Ticks ceiling = 0;  ///< What a lane holds until it is reached.
    };

    void reset(const Layout& layout);
    const Layout& layout() const { return layout_; }

    /// Null if it was not reached, or lies off the map.
    Tile* find(Cell cell) const {
        const bool inside = static_cast<unsigned>(cell.x) < static_cast<unsigned>(layout_.map_size.x) &&
                            static_cast<unsigned>(cell.y) < static_cast<unsigned>(layout_.map_size.y);
        return inside ? table_[index_of(cell)] : nullptr;
    }
    /// For a cell on the map that has none. Its planes are not yet filled.
    Tile& add(Cell cell);
    const std::vector<Tile*>& tiles() const { return tiles_; }
    std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y) / block_height * tiles_across_ + (cell.x >> width_bits_);
    }

    /// The least cost found so far, or `forever`.
    Ticks at(State state) const {
        const Tile* tile = find(state.cell);
        return tile == nullptr ? forever : at(*tile, state);
    }
    Ticks at(const Tile& tile, State state) const;

private:
    Layout layout_;
    int width_bits_ = 0;
    std::size_t tiles_across_ = 0;
    SparseTable<Tile*> table_;
    std::vector<Tile*> tiles_;
    Arena arena_{"the search"};
};

}  // namespace gridhelm
