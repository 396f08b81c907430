#pragma once

#include <cstdint>

#include "search/sweep/tile_store.hpp"

// Passes over all the costs of a sweep.
namespace gridhelm {

/// The largest cost found, or -1.
Ticks largest_cost(const TileStore& costs);

/// The least cost found in any cell and mode of a block, or `forever`.
Ticks least_in_block(const TileStore& costs, Cell block);

/// Writes every `mode_stride`th mode, shaped [mode, y, x], in numbers of `bytes_each`, which hold largest_cost() and
/// are no wider than the lanes. All bits are set where a state was not reached.
void write_field(const TileStore& costs, int mode_stride, int bytes_each, void* out);

/// Each cell's least cost over its modes, by index_by_blocks().
struct CellSummary {
    std::uint16_t* least = nullptr;   ///< Shifted right by `scale`. Cells that were not reached get all bits set.
    std::uint32_t* ragged = nullptr;  ///< A bit for each cell where one mode was reached and another was not.
    int scale = 0;
};
/// Writes the tiles that were reached. Returns the most by which two modes differ in any cell that is not ragged.
Ticks summarise_cells(const TileStore& costs, const CellSummary& out);

}  // namespace gridhelm
