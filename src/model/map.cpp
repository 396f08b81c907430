#include "gridhelm/map.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/copy_on_write.hpp"
#include "model/geometry.hpp"
#include "model/map_layers.hpp"
#include "model/memory.hpp"

namespace gridhelm {
namespace {

/// Each wall is stored once, as the east or south side of a cell.
std::pair<Cell, int> wall_bit(Cell cell, Direction side) {
    Border border{cell, side};
    if (side == Direction::west || side == Direction::north) border = reversed(border);
    return {border.cell, border.direction == Direction::east ? bit_layer::wall_east : bit_layer::wall_south};
}

void require_cell_count(const Map& map, std::size_t count, std::string_view what) {
    if (count != static_cast<std::size_t>(map.width()) * static_cast<std::size_t>(map.height())) {
        throw InputError(fmt::format("found {} {}, expected {} rows of {}", count, what, map.height(), map.width()));
    }
}

void require_weight(Cell cell, double weight) {
    if (weight >= 1 && (weight <= limits::factor || std::isinf(weight))) return;
    throw InputError(fmt::format("the weight at x = {}, y = {} is {}, expected 1 to {}, or infinity for closed", cell.x,
                                 cell.y, weight, limits::factor));
}

/// Bit i is set where byte i is not zero.
std::uint64_t nonzero_bits(const std::uint8_t* bytes, int count) {
    std::uint64_t bits = 0;
    int i = 0;
    if constexpr (std::endian::native == std::endian::little) {
        constexpr std::uint64_t low_seven = 0x7f7f7f7f7f7f7f7f;
        constexpr std::uint64_t gather_top_bits = 0x0002040810204081;
        for (; i + 8 <= count; i += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, bytes + i, sizeof eight);
            const std::uint64_t tops = (((eight & low_seven) + low_seven) | eight) & ~low_seven;
            bits |= (tops * gather_top_bits >> 56) << i;
        }
    }
    for (; i < count; ++i) bits |= std::uint64_t{bytes[i] != 0} << i;
    return bits;
}

}  // namespace

Map::Map(int width, int height) : width_(width), height_(height) {
    if (width < 1 || height < 1) {
        throw InputError(fmt::format("the map is {} x {} cells, expected at least 1 x 1", width, height));
    }
    if (width > limits::map_side || height > limits::map_side) {
        throw LimitError(
            fmt::format("the map is {} x {} cells, past the limit of {} a side", width, height, limits::map_side));
    }
    const auto all_free = std::make_shared<Band>((width + Block::side - 1) / Block::side);
    bands_.assign((height + Block::side - 1) / Block::side, all_free);
}

Map::Map(int width, int height, std::span<const std::uint8_t> blocked) : Map(width, height) {
    require_cell_count(*this, blocked.size(), "cells");
    for (int top = 0; top < height; top += Block::side) {
        for (int left = 0; left < width; left += Block::side) {
            Block::Rows rows{};
            for (int y = top; y < std::min(top + Block::side, height); ++y) {
                rows[y - top] = nonzero_bits(&blocked[static_cast<std::size_t>(y) * width + left],
                                             std::min(Block::side, width - left));
            }
            if (rows != Block::Rows{}) own_block({left, top}).blocked = rows;
        }
    }
}

const Map::Block* Map::block_at(Cell cell) const { return (*bands_[cell.y / Block::side])[cell.x / Block::side].get(); }

Map::Block& Map::own_block(Cell cell) { return unshared(unshared(bands_[cell.y / Block::side])[cell.x / Block::side]); }

void Map::require_inside(Cell cell) const {
    if (contains(cell)) return;
    throw InputError(fmt::format("cell {},{} is off the map, which is {} x {}", cell.x, cell.y, width_, height_));
}

bool Map::blocked(Cell cell) const {
    if (!contains(cell)) return true;
    const Block* block = block_at(cell);
    return block != nullptr && block->bit(bit_layer::blocked, cell);
}

bool Map::wall(Cell cell, Direction side) const {
    if (!contains(cell)) return false;
    const auto [owner, layer] = wall_bit(cell, side);
    const Block* block = contains(owner) ? block_at(owner) : nullptr;
    return block != nullptr && block->bit(layer, owner);
}

double Map::weight(Cell cell, std::optional<Direction> leaving) const {
    const Block* block = contains(cell) ? block_at(cell) : nullptr;
    return block == nullptr ? 1 : block->weight(weight_layer(leaving), cell);
}

void Map::set_blocked(Cell cell, bool blocked) {
    require_inside(cell);
    own_block(cell).set_bit(bit_layer::blocked, cell, blocked);
}

void Map::set_wall(Cell cell, Direction side, bool wall) {
    require_inside(cell);
    if (!contains(cell + step_of(side))) return;  // The map's edge stops every robot already.
    const auto [owner, layer] = wall_bit(cell, side);
    Block& block = own_block(owner);
    if (!wall && block.bit(layer, owner)) block.contents = contents_ = std::nullopt;
    block.set_bit(layer, owner, wall);
    if (wall && block.contents) block.contents->bit_layers |= 1U << layer;
    if (wall && contents_) contents_->bit_layers |= 1U << layer;
}

void Map::store_weight(Block& block, Cell cell, double weight, int layer) {
    const double before = block.weight(layer, cell);
    if (weight == before) return;
    const bool closed = std::isinf(weight);
    block.set_bit(bit_layer::closed + layer, cell, closed);
    std::vector<double>& weights = block.weights[layer];
    if (weights.empty() && !closed && weight != 1) weights.assign(std::size_t{Block::side} * Block::side, 1.0);
    if (!weights.empty()) weights[Block::place_of(cell)] = closed ? 1 : weight;

    if (before != 1) block.contents = contents_ = std::nullopt;
    if (block.contents) block.contents->add_weight(weight, layer);
    if (contents_) contents_->add_weight(weight, layer);
}

void Map::set_weight(Cell cell, double weight, std::optional<Direction> leaving) {
    require_inside(cell);
    require_weight(cell, weight);
    store_weight(own_block(cell), cell, weight, weight_layer(leaving));
}

void Map::set_weights(std::span<const double> weights, std::optional<Direction> leaving) {
    require_cell_count(*this, weights.size(), "weights");
    require_memory(2.0 * static_cast<double>(weights.size_bytes()), "the map's weights");
    const auto at = [&](int x, int y) { return weights[static_cast<std::size_t>(y) * width_ + x]; };
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) require_weight({x, y}, at(x, y));
    }
    for (int y = 0; y < height_; ++y) {
        for (int left = 0; left < width_; left += Block::side) {
            Block& block = own_block({left, y});
            for (int x = left; x < std::min(left + Block::side, width_); ++x) {
                store_weight(block, {x, y}, at(x, y), weight_layer(leaving));
            }
        }
    }
}

}  // namespace gridhelm
