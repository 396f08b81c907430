#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "gridhelm/map.hpp"

namespace gridhelm {

/// Weight layers: the cell's own, then one for each direction of leaving it.
inline constexpr int weight_layer_count = 5;
constexpr int weight_layer(std::optional<Direction> leaving) { return leaving ? 1 + static_cast<int>(*leaving) : 0; }

/// Bit layers: a set bit is something in the way.
namespace bit_layer {
inline constexpr int blocked = 0;
inline constexpr int wall_east = 1;
inline constexpr int wall_south = 2;
inline constexpr int closed = 3;  ///< Plus a weight layer: its weight is infinite.
inline constexpr int count = closed + weight_layer_count;
}  // namespace bit_layer

struct Map::Block {
    static constexpr int side = 64;
    using Rows = std::array<std::uint64_t, side>;

    Rows blocked{};
    std::vector<Rows> other_bits;                                 // Empty, or the layers after `blocked`.
    std::array<std::vector<double>, weight_layer_count> weights;  // Each empty (all 1) or side x side; 1 where closed.
    std::optional<Contents> contents = Contents{};                // Unset where it must be counted again.

    static int place_of(Cell cell) { return cell.y % side * side + cell.x % side; }
    std::uint64_t row(int layer, int y) const {
        if (layer == bit_layer::blocked) return blocked[y % side];
        return other_bits.empty() ? 0 : other_bits[layer - 1][y % side];
    }
    bool bit(int layer, Cell cell) const { return (row(layer, cell.y) >> cell.x % side & 1) != 0; }
    double weight(int layer, Cell cell) const {
        if (bit(bit_layer::closed + layer, cell)) return never;
        return weights[layer].empty() ? 1 : weights[layer][place_of(cell)];
    }
    void set_bit(int layer, Cell cell, bool value);
    Contents count_contents() const;
};

/// Reads a map a row at a time, for the searches.
class MapLayers {
public:
    explicit MapLayers(const Map& map) : map_(map) {}

    /// The same map, with what it holds counted once and for all, so that asking for that costs nothing.
    static Map counted(Map map);

    /// The set of bit layers that may have a set bit.
    unsigned layers_in_use() const { return map_.contents().bit_layers | 1U << bit_layer::blocked; }
    /// Bit i is set where nothing of `layer` is in the way at (x + i, y). Off the map, everything is.
    std::uint64_t clear_bits(int layer, int x, int y) const;
    /// Writes `rows` rows, from row `y` down, of the 32 cells from x = 32 * strip, in the same way.
    void read_clear(int layer, int strip, int y, int rows, std::uint32_t* out) const;
    /// Writes the weights of `count` cells from (x, y) eastwards; 1 where it is infinite or off the map.
    void read_weights(int layer, int x, int y, int count, double* out) const;
    /// The largest number that divides every weight; 0 if that is below a millionth.
    double weight_step() const { return static_cast<double>(map_.contents().weight_step) / 1e6; }

private:
    std::uint64_t aligned_clear_bits(int layer, int word, int y) const;

    const Map& map_;
};

}  // namespace gridhelm
