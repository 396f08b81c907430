#include "model/map_layers.hpp"

#include <algorithm>

#include "model/geometry.hpp"

namespace gridhelm {

void Map::Block::set_bit(int layer, Cell cell, bool value) {
    if (layer != bit_layer::blocked && other_bits.empty()) {
        if (!value) return;
        other_bits.resize(bit_layer::count - 1);
    }
    std::uint64_t& bits = (layer == bit_layer::blocked ? blocked : other_bits[layer - 1])[cell.y % side];
    const std::uint64_t bit = std::uint64_t{1} << (cell.x % side);
    bits = value ? bits | bit : bits & ~bit;
}

std::uint64_t MapLayers::aligned_clear_bits(int layer, int word, int y) const {
    const int cells = map_.width() - word * Map::Block::side;
    if (word < 0 || cells <= 0) return 0;
    const std::uint64_t inside = cells >= Map::Block::side ? ~std::uint64_t{0} : (std::uint64_t{1} << cells) - 1;
    const Map::Block* block = map_.block_at({word * Map::Block::side, y});
    return block == nullptr ? inside : inside & ~block->row(layer, y);
}

std::uint64_t MapLayers::clear_bits(int layer, int x, int y) const {
    if (y < 0 || y >= map_.height()) return 0;
    const int word = floor_div(x, Map::Block::side);
    const int shift = x - word * Map::Block::side;
    const std::uint64_t low = aligned_clear_bits(layer, word, y);
    return shift == 0 ? low : low >> shift | aligned_clear_bits(layer, word + 1, y) << (Map::Block::side - shift);
}

void MapLayers::read_clear(int layer, int strip, int y, int rows, std::uint32_t* out) const {
    constexpr int side = Map::Block::side;
    std::fill_n(out, rows, 0);
    const int x = 32 * strip;
    if (x < 0 || x >= map_.width()) return;
    const std::uint32_t inside = map_.width() - x >= 32 ? ~0U : (1U << (map_.width() - x)) - 1;
    const int end = std::min(y + rows, map_.height());
    for (int first = std::max(y, 0); first < end; first = (first / side + 1) * side) {
        const Map::Block* block = map_.block_at({x, first});
        for (int at = first; at < std::min(end, (first / side + 1) * side); ++at) {
            out[at - y] =
                block == nullptr ? inside : inside & ~static_cast<std::uint32_t>(block->row(layer, at) >> x % side);
        }
    }
}

void MapLayers::read_weights(int layer, int x, int y, int count, double* out) const {
    constexpr int side = Map::Block::side;
    std::fill_n(out, count, 1.0);
    if (y < 0 || y >= map_.height()) return;
    const int end = std::min(x + count, map_.width());
    for (int first = std::max(x, 0); first < end; first = (first / side + 1) * side) {
        const Map::Block* block = map_.block_at({first, y});
        if (block == nullptr || block->weights[layer].empty()) continue;
        const double* weights = &block->weights[layer][static_cast<std::size_t>(y % side) * side];
        std::copy_n(weights + first % side, std::min(end, (first / side + 1) * side) - first, out + first - x);
    }
}

}  // namespace gridhelm
