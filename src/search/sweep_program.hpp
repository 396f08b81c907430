#pragma once

#include <cstdint>
#include <vector>

#include "search/graph.hpp"

namespace gridhelm {

/// The part of an edge that leads from a tile into one tile, itself or another: a rectangle of cells.
struct Segment {
    Edge edge;
    Cell tile_move;     ///< In cells.
    int first_row = 0;  ///< In the tile that it leads to.
    int end_row = 0;
    Cell source;              ///< From a cell of that tile to the cell of this one that leads there.
    std::uint32_t lanes = 0;  ///< The columns, in the tile that it leads to.
};

/// A robot's edges, sorted once by how a tile of a given width relaxes them.
struct SweepProgram {
    struct Mode {
        /// They keep the mode and the tile, so they are repeated across it in one go.
        std::vector<Segment> runs;
        /// First the `cheap` ones that stay in the tile: their modes may be relaxed in the same visit.
        std::vector<Segment> pushes;
        std::size_t cheap = 0;
    };

    /// `pace` is the least cost of moving one cell.
    SweepProgram(const Graph& graph, int tile_width, double pace);

    std::vector<Mode> modes;
    /// Times that differ by less are not worth keeping apart in the queue.
    Ticks grain = 0;
};

}  // namespace gridhelm
