#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "gridhelm/metric.hpp"
#include "model/map_layers.hpp"
#include "model/memory.hpp"

namespace gridhelm {
namespace {

/// Turns a row of distances along columns into squared distances in the plane, as the lower envelope of one parabola
/// for each cell (Meijster, Roerdink and Hesselink, 2000).
class RowEnvelope {
public:
    explicit RowEnvelope(int width) : heights_(width), owners_(width), starts_(width) {}

    void apply(std::uint32_t* row) {
        const int width = static_cast<int>(heights_.size());
        for (int x = 0; x < width; ++x) heights_[x] = std::int64_t{row[x]} * row[x];
        int top = -1;
        for (int x = 0; x < width; ++x) {
            while (top >= 0 && value(owners_[top], starts_[top]) > value(x, starts_[top])) --top;
            const std::int64_t start =
                top < 0 ? 0 : 1 + (value(x, 0) - value(owners_[top], 0)) / (std::int64_t{2} * (x - owners_[top]));
            if (start >= width) continue;
            owners_[++top] = x;
            starts_[top] = static_cast<int>(start);
        }
        for (int x = width - 1; x >= 0; --x) {
            row[x] = static_cast<std::uint32_t>(value(owners_[top], x));
            if (x == starts_[top]) --top;
        }
    }

private:
    std::int64_t value(int owner, int x) const { return std::int64_t{x - owner} * (x - owner) + heights_[owner]; }

    std::vector<std::int64_t> heights_;
    std::vector<int> owners_;
    std::vector<int> starts_;
};

/// For each cell, row by row, the squared distance from its centre to that of the nearest blocked cell, or `reach`
/// squared if that is less.
std::vector<std::uint32_t> squared_clearances(const Map& map, int reach) {
    const std::size_t width = map.width();
    std::vector<std::uint32_t> cells(width * map.height());
    const auto far = static_cast<std::uint32_t>(reach);
    const MapLayers layers(map);
    for (int y = 0; y < map.height(); ++y) {
        std::uint64_t free = 0;
        for (int x = 0; x < map.width(); ++x, free >>= 1) {
            if (x % 64 == 0) free = layers.clear_bits(bit_layer::blocked, x, y);
            const std::uint32_t above = y == 0 ? far : cells[(y - 1) * width + x];
            cells[y * width + x] = (free & 1) != 0 ? std::min(above + 1, far) : 0;
        }
    }
    for (std::size_t i = cells.size() - width; i-- > 0;) cells[i] = std::min(cells[i], cells[i + width] + 1);
    RowEnvelope envelope(map.width());
    for (int y = 0; y < map.height(); ++y) envelope.apply(&cells[y * width]);
    return cells;
}

}  // namespace

Map with_weights_near_obstacles(Map map, double distance, double weight) {
    const double reach = distance / (map.frame ? map.frame->resolution : 1);
    if (!(reach >= 0 && reach <= limits::offset)) {
        throw InputError(fmt::format("the distance to keep clear is {} ({:.0f} cells), expected 0 to {} cells",
                                     distance, reach, limits::offset));
    }
    if (!(weight >= 1 && weight <= limits::factor)) {
        throw InputError(fmt::format("the weight near obstacles is {}, expected 1 to {}", weight, limits::factor));
    }
    require_memory(12.0 * map.width() * map.height(), "the weights near obstacles");
    const std::vector<std::uint32_t> squares = squared_clearances(map, static_cast<int>(reach) + 2);
    const std::uint32_t* square = squares.data();
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x, ++square) {
            // From this cell's centre to the obstacle's side, so a neighbour is at one half.
            const double gap = std::sqrt(*square) - 0.5;
            if (*square == 0 || gap >= reach) continue;
            const double near = std::ceil(1 + (weight - 1) * (reach - gap) / (reach - 0.5) - 1e-9);
            if (near > map.weight({x, y})) map.set_weight({x, y}, near);
        }
    }
    return map;
}

}  // namespace gridhelm
