#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "search/core/graph.hpp"

namespace gridhelm {

/// For each lane of a tile, what it costs at weight 1 to repeat a move until the next would leave the tile.
template <class T>
using Totals = std::array<T, block_width>;

/// The part of an edge that leads from a tile into one tile, itself or another: a rectangle of cells.
struct Segment {
    Edge edge;
    Cell tile_move;     ///< In cells.
    int first_row = 0;  ///< In the tile that it leads to.
    int end_row = 0;
    Cell source;               ///< From a cell of that tile to the cell of this one that leads there.
    std::uint32_t totals = 0;  ///< For a run along the rows: into SweepProgram::totals.
    std::uint32_t lanes = 0;   ///< The columns, in the tile that it leads to.
};

/// A robot's edges, sorted once by how a tile of a given width relaxes them.
struct SweepProgram {
    struct Mode {
        /// Cheap edges into the mode that go nowhere and need nothing. They are read as its plane is loaded.
        std::vector<Edge> turns_in;
        /// They keep the mode and the tile, so they are repeated across it in one go.
        std::vector<Segment> runs;
        /// All others: first those that are another mode's `turns_in`, then the other cheap ones that stay in the
        /// tile, whose modes may be relaxed in the same visit, then the rest.
        std::vector<Segment> pushes;
        std::size_t turn_count = 0;
        std::size_t cheap_count = 0;

        std::span<const Segment> turns() const { return std::span(pushes).first(turn_count); }
        std::span<const Segment> cheap() const { return std::span(pushes).subspan(turn_count, cheap_count); }
        std::span<const Segment> dear() const { return std::span(pushes).subspan(turn_count + cheap_count); }
    };

    /// Edges that cost at most `cheap_cost` are cheap.
    SweepProgram(const Graph& graph, int tile_width, Ticks cheap_cost);

    std::vector<Mode> modes;
    /// In lanes of each size; those too narrow for the robot are never read.
    std::vector<std::tuple<Totals<std::uint16_t>, Totals<std::uint32_t>, Totals<std::uint64_t>>> totals;
    /// A visit to a tile also relaxes its planes whose keys are up to this much later, which saves visits.
    Ticks grain = 0;
};

}  // namespace gridhelm
