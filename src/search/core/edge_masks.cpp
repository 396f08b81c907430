#include "search/core/edge_masks.hpp"

#include "model/geometry.hpp"
#include "model/map_layers.hpp"
#include "search/core/bit_grid.hpp"

namespace gridhelm {

std::vector<Cell> EdgeMasks::blocks_reading(std::span<const Cell> cells) const {
    Box reach = graph().stencils().extent();
    reach.add(graph().weight_extent().low);
    reach.add(graph().weight_extent().high);
    const Box whole_map{{0, 0}, {map_.width() - 1, map_.height() - 1}};
    const auto nearest_block = [&](Cell cell) { return block_of(cell + whole_map.offset_from(cell)); };
    std::vector<Cell> blocks;
    for (const Cell cell : cells) {
        const Cell low = nearest_block(cell - reach.high);
        const Cell high = nearest_block(cell - reach.low);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) blocks.push_back({x, y});
        }
    }
    sort_unique(blocks);
    return blocks;
}

bool EdgeMasks::fits(State state) const {
    bool found = false;
    if (!map_.contains(state.cell)) return false;
    for_modes(graph().modes() / graph().phases(), state,
              [&](State one) { found = found || is_clear(graph().body_stencil(one.mode), one.cell); });
    return found;
}

void EdgeMasks::add_seeds(State state, std::vector<Seed>& seeds) const {
    const int phases = graph().phases();
    for_modes(graph().modes() / phases, state, [&](State one) {
        if (!fits(one)) return;
        for (int phase = 0; phase < phases; ++phase) seeds.push_back({{one.cell, one.mode * phases + phase}});
    });
}

EdgeMasks::Fixed::Fixed(const Map& map, const Robot& robot, const Timing& timing, Way way, Clocking clocking)
    : graph(robot, timing, MapTraits(map), way, clocking) {}

EdgeMasks::EdgeMasks(const Map& map, const Robot& robot, const Timing& timing, Way way, Clocking clocking)
    : map_(map),
      fixed_(std::make_shared<const Fixed>(map, robot, timing, way, clocking)),
      masks_(map.width(), map.height()),
      weights_{{{map.width(), map.height()}, {map.width(), map.height()}, {map.width(), map.height()}}} {}

EdgeMasks::EdgeMasks(const Map& map, const EdgeMasks& other, std::span<const Cell> changed)
    : EdgeMasks(map, other, other.blocks_reading(changed), 0) {}

EdgeMasks::EdgeMasks(const Map& map, const EdgeMasks& other, const std::vector<Cell>& stale_blocks, int /*tag*/)
    : map_(map),
      fixed_(other.fixed_),
      masks_(other.masks_, stale_blocks),
      weights_{
          {{other.weights_[0], stale_blocks}, {other.weights_[1], stale_blocks}, {other.weights_[2], stale_blocks}}} {}

const SweepProgram& EdgeMasks::program(int tile_width) const {
    return fixed_->programs.get(std::countr_zero(static_cast<unsigned>(tile_width)), [&] {
        return std::make_shared<const SweepProgram>(graph(), tile_width,
                                                    static_cast<Ticks>(heuristic().pace() * block_height));
    });
}

std::shared_ptr<const Buffer> EdgeMasks::build_masks(Cell block) const {
    const Stencils& stencils = graph().stencils();
    const Box extent = stencils.extent();
    const int first_strip = floor_div(extent.low.x, block_width);
    const int strips = floor_div(extent.high.x, block_width) + 2 - first_strip;
    const int rows = block_height + extent.high.y - extent.low.y;

    thread_local BitGrid window;
    window.reshape(static_cast<int>(stencils.planes().size()), strips + 1, rows);
    const std::ptrdiff_t stride = window.strip_stride();
    const MapLayers layers(map_);
    for (int number = 0; number < std::ssize(stencils.planes()); ++number) {
        const auto [layer, level] = stencils.planes()[number];
        std::uint32_t* plane = window.plane(number);
        if (level == 0) {
            for (int strip = 0; strip < strips; ++strip) {
                layers.read_clear(layer, block.x + first_strip + strip, block.y * block_height + extent.low.y, rows,
                                  plane + strip * stride);
            }
        } else {
            const std::uint32_t* below = window.plane(stencils.find_plane(layer, level - 1));
            const int half = 1 << (level - 1);
            for (int strip = 0; strip < strips; ++strip) {
                for (std::ptrdiff_t at = strip * stride; at < strip * stride + rows; ++at) {
                    plane[at] = below[at] & (below[at] >> half | below[at + stride] << (block_width - half));
                }
            }
        }
        std::fill_n(plane + strips * stride, rows, 0);
    }

    auto masks = std::make_shared<Buffer>(sizeof(std::uint32_t) * block_height * stencils.size(), "the map's masks");
    const std::uint32_t only_block = 0;
    match_stencils(window, -first_strip * stride - extent.low.y, stencils, {&only_block, 1}, masks->as<std::uint32_t>(),
                   block_height);
    return masks;
}

const void* EdgeMasks::weights(Cell block, int lane_bytes) const {
    if (graph().weighings().empty()) return nullptr;
    const bool window = uses_weight_window(lane_bytes);
    const Buffer& buffer = weights_[window ? 0 : lane_bytes / 4].get(block, [&] {
        return std::make_shared<const Buffer>(window ? build_weight_window(map_, graph(), block)
                                                     : build_cost_planes(map_, graph(), block, lane_bytes));
    });
    return buffer.bytes() == 0 ? nullptr : buffer.as<std::byte>() + weights_margin;
}

Ticks EdgeMasks::weighed(const Weighing& weighing, Cell at) const {
    double largest = 1;
    for (const auto& [layer, offset] : weighing.probes) {
        const auto leaving = layer == weight_layer({}) ? std::nullopt : std::optional(all_directions[layer - 1]);
        largest = std::max(largest, map_.weight(at + offset, leaving));
    }
    // A tracer asks before it knows that the robot can stand there.
    return largest == never ? forever : weighted_cost(weighing.base, largest);
}

}  // namespace gridhelm
