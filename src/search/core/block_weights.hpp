#pragma once

#include "search/core/buffer.hpp"
#include "search/core/graph.hpp"

// A block's weights come in one of two forms. Both are empty where every weight is 1.
namespace gridhelm {

/// Bytes before and after either form, so that a shifted load stays inside the buffer.
inline constexpr std::size_t weights_margin = 64;

/// [weighing][row][column]: each edge's cost from each cell, in lanes of `lane_bytes`.
Buffer build_cost_planes(const Map& map, const Graph& graph, Cell block, int lane_bytes);

/// The weights themselves, a byte each, for the block and as far round it as edges read. A lattice has so many edges
/// that their cost planes would take several times the memory of the search, so its costs are worked out on each use.
Buffer build_weight_window(const Map& map, const Graph& graph, Cell block);
bool weight_window_serves(const Graph& graph);

/// Turns one row's costs of a move of `move` cells east into running totals; see Weighing::summed_along.
template <class T>
void sum_along_row(T* costs, int width, int move) {
    for (int done = 0; done < width; ++done) {
        const int x = move > 0 ? width - 1 - done : done;
        costs[x] = x + move >= 0 && x + move < width ? static_cast<T>(costs[x] + costs[x + move]) : 0;
    }
}

/// The layout of a weight window.
class WeightWindow {
public:
    explicit WeightWindow(const Graph& graph) : extent_(graph.weight_extent()) {}

    int width() const { return block_width + extent_.high.x - extent_.low.x; }
    int height() const { return block_height + extent_.high.y - extent_.low.y; }
    int size() const { return width() * height(); }
    /// `cell` is relative to the block.
    int index(Cell cell) const { return (cell.y - extent_.low.y) * width() + cell.x - extent_.low.x; }

private:
    Box extent_;
};

}  // namespace gridhelm
