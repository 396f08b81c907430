#include "gridhelm/map.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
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

template <class T>
T& unshared(std::shared_ptr<T>& pointer) {
    if (!pointer) pointer = std::make_shared<T>();
    if (pointer.use_count() > 1) pointer = std::make_shared<T>(*pointer);
    return *pointer;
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
    return block != nullptr && (block->blocked[cell.y % Block::side] >> (cell.x % Block::side) & 1) != 0;
}

bool Map::wall(Cell cell, Direction side) const {
    if (!contains(cell)) return false;
    const auto [owner, layer] = wall_bit(cell, side);
    const Block* block = contains(owner) ? block_at(owner) : nullptr;
    return block != nullptr && (block->row(layer, owner.y) >> (owner.x % Block::side) & 1) != 0;
}

double Map::weight(Cell cell, std::optional<Direction> leaving) const {
    const Block* block = contains(cell) ? block_at(cell) : nullptr;
    if (block == nullptr) return 1;
    if ((block->row(bit_layer::closed + weight_layer(leaving), cell.y) >> cell.x % Block::side & 1) != 0)
        return std::numeric_limits<double>::infinity();
    const std::vector<double>& weights = block->weights[weight_layer(leaving)];
    return weights.empty() ? 1 : weights[cell.y % Block::side * Block::side + cell.x % Block::side];
}

void Map::set_blocked(Cell cell, bool blocked) {
    require_inside(cell);
    own_block(cell).set_bit(bit_layer::blocked, cell, blocked);
}

void Map::set_wall(Cell cell, Direction side, bool wall) {
    require_inside(cell);
    if (!contains(cell + step_of(side))) return;  // The map's edge stops every robot already.
    const auto [owner, layer] = wall_bit(cell, side);
    own_block(owner).set_bit(layer, owner, wall);
    if (wall) used_bit_layers_ |= 1U << layer;
}

void Map::store_weight(Block& block, Cell cell, double weight, int layer) {
    const bool closed = std::isinf(weight);
    block.set_bit(bit_layer::closed + layer, cell, closed);
    std::vector<double>& weights = block.weights[layer];
    if (weights.empty() && weight != 1 && !closed) weights.assign(std::size_t{Block::side} * Block::side, 1.0);
    if (!weights.empty()) weights[cell.y % Block::side * Block::side + cell.x % Block::side] = closed ? 1 : weight;
    if (weight == 1) return;

    used_weight_layers_ |= 1U << layer;
    if (closed) {
        used_bit_layers_ |= 1U << (bit_layer::closed + layer);
        return;
    }
    max_weight_ = std::max(max_weight_, weight);
    if (weight_step_ == 0 || weight == static_cast<int>(weight)) return;
    const double millionths = std::round(weight * 1e6);
    const bool whole = std::abs(weight * 1e6 - millionths) < 1e-3;
    weight_step_ = whole ? std::gcd(weight_step_, static_cast<std::int64_t>(millionths)) : 0;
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

bool Map::has_walls() const {
    return (used_bit_layers_ & (1U << bit_layer::wall_east | 1U << bit_layer::wall_south)) != 0;
}

bool Map::has_weights(std::optional<Direction> leaving) const {
    return (used_weight_layers_ >> weight_layer(leaving) & 1) != 0;
}

}  // namespace gridhelm
