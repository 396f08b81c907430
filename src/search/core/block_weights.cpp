#include "search/core/block_weights.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "model/map_layers.hpp"
#include "search/core/lanes.hpp"

namespace gridhelm {
namespace {

/// [layer][window], or empty where every weight is 1. It lasts until this thread's next call.
std::span<const double> read_window(const Map& map, const Graph& graph, Cell block) {
    const WeightWindow window(graph);
    const unsigned layers = graph.traits().weight_layers;
    const Cell corner = Cell{block.x * block_width, block.y * block_height} + graph.weight_extent().low;
    thread_local std::vector<double> weights;
    weights.assign(static_cast<std::size_t>(window.size()) * std::bit_width(layers), 1.0);
    for (int layer = 0; layer < weight_layer_count; ++layer) {
        for (int row = 0; row < window.height() && (layers >> layer & 1) != 0; ++row) {
            MapLayers(map).read_weights(layer, corner.x, corner.y + row, window.width(),
                                        &weights[layer * window.size() + row * window.width()]);
        }
    }
    if (std::ranges::all_of(weights, [](double weight) { return weight == 1; })) return {};
    return weights;
}

Buffer with_margins(std::size_t bytes) {
    Buffer buffer(bytes + 2 * weights_margin, "the map's costs");
    std::memset(buffer.as<std::byte>(), 0, buffer.bytes());
    return buffer;
}

}  // namespace

Buffer build_cost_planes(const Map& map, const Graph& graph, Cell block, int lane_bytes) {
    const std::span<const double> weights = read_window(map, graph, block);
    if (weights.empty()) return {};
    const WeightWindow window(graph);
    Buffer buffer = with_margins(graph.weighings().size() * block_cells * lane_bytes);
    with_lane_type(lane_bytes, [&]<class T>(T) {
        T* out = buffer.as<T>() + weights_margin / sizeof(T);
        for (const Weighing& weighing : graph.weighings()) {
            for (int row = 0; row < block_height; ++row) {
                std::array<double, block_width> largest{};
                for (const auto& [layer, offset] : weighing.probes) {
                    const double* read = &weights[layer * window.size() + window.index(offset + Cell{0, row})];
                    for (int x = 0; x < block_width; ++x) largest[x] = std::max(largest[x], read[x]);
                }
                for (const double weight : largest) *out++ = static_cast<T>(weighted_cost(weighing.base, weight));
                if (weighing.summed_along != 0) sum_along_row(out - block_width, block_width, weighing.summed_along);
            }
        }
    });
    return buffer;
}

Buffer build_weight_window(const Map& map, const Graph& graph, Cell block) {
    const std::span<const double> weights = read_window(map, graph, block);
    if (weights.empty()) return {};
    Buffer buffer = with_margins(weights.size());
    std::ranges::transform(weights, buffer.as<std::uint8_t>() + weights_margin,
                           [](double weight) { return static_cast<std::uint8_t>(weight); });
    return buffer;
}

bool weight_window_serves(const Graph& graph) {
    constexpr std::size_t most_cost_planes = 16;
    const MapTraits& traits = graph.traits();
    return graph.weighings().size() > most_cost_planes && traits.weight_layers == 1U << weight_layer({}) &&
           traits.whole_weights && traits.max_weight <= 255 &&
           std::ranges::all_of(graph.weighings(), [](const Weighing& w) { return w.base > 0.5 && is_whole(w.base); });
}

}  // namespace gridhelm
