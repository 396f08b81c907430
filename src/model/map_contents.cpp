// What a map holds decides a planner's tick and whether cost is time, so it must follow from the cells as they are
// now, and not from how they came to be so. Adding keeps it up to date; after anything is taken back, the blocks that
// changed are counted again when somebody asks.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/map_layers.hpp"

namespace gridhelm {

void Map::Contents::add_weight(double weight, int layer) {
    if (weight == 1) return;
    weight_layers |= 1U << layer;
    if (std::isinf(weight)) {
        bit_layers |= 1U << (bit_layer::closed + layer);
        return;
    }
    max_weight = std::max(max_weight, weight);
    if (weight_step == 0 || weight == static_cast<int>(weight)) return;
    const double millionths = std::round(weight * 1e6);
    const bool whole = std::abs(weight * 1e6 - millionths) < 1e-3;
    weight_step = whole ? std::gcd(weight_step, static_cast<std::int64_t>(millionths)) : 0;
}

void Map::Contents::add(const Contents& other) {
    weight_layers |= other.weight_layers;
    bit_layers |= other.bit_layers;
    max_weight = std::max(max_weight, other.max_weight);
    if (weight_step == other.weight_step) return;
    weight_step = weight_step == 0 || other.weight_step == 0 ? 0 : std::gcd(weight_step, other.weight_step);
}

Map::Contents Map::Block::count_contents() const {
    Contents found;
    for (int layer = 1; layer <= std::ssize(other_bits); ++layer) {
        if (other_bits[layer - 1] == Rows{}) continue;
        found.bit_layers |= 1U << layer;
        if (layer >= bit_layer::closed) found.add_weight(never, layer - bit_layer::closed);
    }
    for (int layer = 0; layer < weight_layer_count; ++layer) {
        for (const double value : weights[layer]) found.add_weight(value, layer);
    }
    return found;
}

Map::Contents Map::contents() const {
    if (contents_) return *contents_;
    Contents found;
    for (const auto& band : bands_) {
        for (const auto& block : *band) {
            if (block) found.add(block->contents ? *block->contents : block->count_contents());
        }
    }
    return found;
}

bool Map::has_walls() const {
    return (contents().bit_layers & (1U << bit_layer::wall_east | 1U << bit_layer::wall_south)) != 0;
}

bool Map::has_weights(std::optional<Direction> leaving) const {
    return (contents().weight_layers >> weight_layer(leaving) & 1) != 0;
}

Map MapLayers::counted(Map map) {
    for (int y = 0; y < map.height() && !map.contents_; y += Map::Block::side) {
        for (int x = 0; x < map.width(); x += Map::Block::side) {
            const Map::Block* block = map.block_at({x, y});
            if (block == nullptr || block->contents) continue;
            Map::Block& own = map.own_block({x, y});
            own.contents = own.count_contents();
        }
    }
    map.contents_ = map.contents();
    return map;
}

}  // namespace gridhelm
