#include "search/core/stencils.hpp"

#include <bit>
#include <iterator>

#include "model/geometry.hpp"
#include "model/map_layers.hpp"

namespace gridhelm {
namespace {

std::vector<Probe> needs_of(std::span<const Cell> swept, std::span<const Border> walls, std::span<const Cell> passes,
                            std::span<const Border> crossings, unsigned used_layers) {
    std::vector<Probe> needs;
    const auto need = [&](int layer, Cell offset) {
        if ((used_layers >> layer & 1) != 0) needs.push_back({layer, offset});
    };
    for (const Cell cell : swept) need(bit_layer::blocked, cell);
    for (const auto& [cell, side] : walls)
        need(side == Direction::east ? bit_layer::wall_east : bit_layer::wall_south, cell);
    for (const auto& [cell, direction] : crossings) need(bit_layer::closed + weight_layer(direction), cell);
    for (const Cell cell : passes) {
        need(bit_layer::closed, cell);
        // Even unused, this layer keeps the reference point on the map, where no part of the body does.
        if (!std::ranges::binary_search(swept, cell)) needs.push_back({bit_layer::closed, cell});
    }
    sort_unique(needs);
    return needs;
}

}  // namespace

std::vector<Probe> needs_of_body(std::span<const Cell> body, unsigned used_layers) {
    const bool walls = (used_layers & (1U << bit_layer::wall_east | 1U << bit_layer::wall_south)) != 0;
    const Cell centre;
    return needs_of(body, walls ? inner_borders(body) : std::vector<Border>{}, {&centre, 1}, {}, used_layers);
}

std::vector<Probe> needs_of_motion(const Motion& motion, unsigned used_layers, std::span<const Cell> known_body,
                                   Cell known_at) {
    std::vector<Probe> needs;
    std::ranges::set_difference(needs_of(motion.swept, motion.walls, motion.passes, motion.crossings, used_layers),
                                translated(needs_of_body(known_body, used_layers), known_at),
                                std::back_inserter(needs));
    // The far end may lie under the known body, and so need nothing; but the searches expect a move to have a stencil.
    if (needs.empty() && motion.move != Cell{}) needs.push_back({bit_layer::closed, motion.move - known_at});
    return needs;
}

std::vector<Probe> translated(std::vector<Probe> probes, Cell by) {
    for (Probe& probe : probes) probe.offset = probe.offset + by;
    return probes;
}

int Stencils::find_plane(int layer, int level) const {
    const auto found = std::ranges::find_if(planes_, [&](Plane p) { return p.layer == layer && p.level == level; });
    return found == planes_.end() ? none : static_cast<int>(found - planes_.begin());
}

int Stencils::plane_of(int layer, int level) {
    for (int below = 0; below <= level; ++below) {
        if (find_plane(layer, below) == none) planes_.push_back({layer, below});
    }
    return find_plane(layer, level);
}

int Stencils::add(std::vector<Probe> needs) {
    assert(std::ranges::is_sorted(needs));
    if (needs.empty()) return none;
    const auto [entry, is_new] = numbers_.try_emplace(std::move(needs), size());
    if (!is_new) return entry->second;

    const std::vector<Probe>& probes = entry->first;
    std::vector<Test>& tests = tests_.emplace_back();
    for (std::size_t first = 0; first < probes.size();) {
        const auto [layer, offset] = probes[first];
        int length = 1;
        while (first + length < probes.size() && probes[first + length] == Probe{layer, offset + Cell{length, 0}})
            ++length;
        const int level = std::min(top_level_, static_cast<int>(std::bit_width(static_cast<unsigned>(length))) - 1);
        const int plane = plane_of(layer, level);
        for (int x = 0; x < length; x += 1 << level) {
            tests.push_back({plane, offset + Cell{std::min(x, length - (1 << level)), 0}});
        }
        extent_.add(offset);
        extent_.add(offset + Cell{length - 1, 0});
        first += length;
    }
    return entry->second;
}

}  // namespace gridhelm
