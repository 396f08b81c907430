#include "draw/floor.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "draw/palette.hpp"
#include "model/geometry.hpp"
#include "model/map_layers.hpp"

namespace gridhelm::drawing {
namespace {

constexpr int longest_raster_side = 4096;
/// In a larger window a wall is thinner than a pixel, so it only darkens its cell.
constexpr double most_detailed_cells = 400'000;
constexpr double least_arrow_scale = 7;

bool has_directions(const Map& map) {
    return std::ranges::any_of(all_directions, [&](Direction side) { return map.has_weights(side); });
}

bool detailed(const Window& window) { return 1.0 * window.width() * window.height() <= most_detailed_cells; }

/// Squares of `side` cells, cut off at the window's edge.
template <class Visit>
void for_each_square(const Window& window, int side, Visit visit) {
    for (int y = window.low.y; y <= window.high.y; y += side) {
        for (int x = window.low.x; x <= window.high.x; x += side) {
            visit(Window{{x, y}, {std::min(x + side - 1, window.high.x), std::min(y + side - 1, window.high.y)}});
        }
    }
}

void add_grid(Chart& chart) {
    Shape grid{.lines = {}, .stroke = {palette::blocked, 0.16}, .width = 0.5};
    const Point low = corner_of(chart.window.low);
    const Point high = corner_of(chart.window.high + Cell{1, 1});
    for (int x = 1; x < chart.window.width(); ++x) grid.lines.push_back({{low.x + x, low.y}, {low.x + x, high.y}});
    for (int y = 1; y < chart.window.height(); ++y) grid.lines.push_back({{low.x, low.y + y}, {high.x, low.y + y}});
    chart.marks.push_back({.shape = std::move(grid), .least_scale = 9});
}

Line chevron(Point centre, Direction direction, double size) {
    const double angle = -static_cast<int>(direction) * std::numbers::pi / 2;
    Line line;
    for (const Point point : {Point{-0.5, -1}, Point{0.5, 0}, Point{-0.5, 1}}) {
        line.push_back(centre + turned(point * size, angle));
    }
    return line;
}

/// In squares, so that the page can skip those that are out of sight.
void add_walls_and_arrows(Chart& chart, const Map& map) {
    const Shape wall_style{.lines = {}, .stroke = {palette::ink}, .width = std::clamp(chart.scale / 12, 0.7, 3.0)};
    const Shape one_way_style{.lines = {}, .stroke = {palette::faint_ink}, .width = 1.1};
    const Shape cheaper_style{.lines = {}, .stroke = {palette::heaviest}, .width = 1.1};
    bool any_one_way = false;
    bool any_cheaper = false;
    for_each_square(chart.window, 64, [&](const Window& square) {
        Mark walls{wall_style};
        Mark one_way{.shape = one_way_style, .least_scale = least_arrow_scale};
        Mark cheaper{.shape = cheaper_style, .least_scale = least_arrow_scale};
        for_each_cell(square, [&](Cell cell) {
            const Point far = corner_of(cell + Cell{1, 1});
            if (map.wall(cell, Direction::east)) walls.shape.lines.push_back({far - Point{0, 1}, far});
            if (map.wall(cell, Direction::south)) walls.shape.lines.push_back({far - Point{1, 0}, far});
            if (map.blocked(cell)) return;
            for (const Direction way : all_directions) {
                const double against = map.weight(cell, reversed({cell, way}).direction);
                if (map.weight(cell, way) >= against) continue;
                const Point at = centre_of(cell) + corner_of(step_of(way)) * 0.22;
                (against == never ? one_way : cheaper).shape.lines.push_back(chevron(at, way, 0.15));
            }
        });
        any_one_way |= !one_way.shape.lines.empty();
        any_cheaper |= !cheaper.shape.lines.empty();
        for (Mark* mark : {&walls, &one_way, &cheaper}) {
            if (!mark->shape.lines.empty()) chart.marks.push_back(std::move(*mark));
        }
    });
    const auto add_key = [&](const char* text, Shape style) {
        style.lines = {chevron({}, Direction::east, 4)};
        if (chart.scale >= least_arrow_scale) chart.keys.push_back({text, {style}});
    };
    if (any_one_way) add_key("one way", one_way_style);
    if (any_cheaper) add_key("cheaper way", cheaper_style);
}

}  // namespace

Window used_part(const Map& map, const Window& wanted) {
    const Window all{{0, 0}, {map.width() - 1, map.height() - 1}};
    Window used;
    const MapLayers layers(map);
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); x += 64) {
            const std::uint64_t free = layers.clear_bits(bit_layer::blocked, x, y);
            if (free == 0) continue;
            used.add({x + std::countr_zero(free), y});
            used.add({x + 63 - std::countl_zero(free), y});
        }
    }
    if (used.empty() || std::max(map.width(), map.height()) <= 64) return all;
    if (!wanted.empty()) {
        used.add(wanted.low);
        used.add(wanted.high);
    }
    return close_up(all, used, 0);
}

Window close_up(const Window& whole, const Window& wanted, int least_side) {
    if (wanted.empty()) return whole;
    const int margin = 2 + std::max(wanted.width(), wanted.height()) / (least_side > 0 ? 10 : 60);
    Window part;
    for (int Cell::* axis : {&Cell::x, &Cell::y}) {
        const int needed = wanted.high.*axis - wanted.low.*axis + 1;
        const int side = std::min(std::max(needed + 2 * margin, least_side), whole.high.*axis - whole.low.*axis + 1);
        part.low.*axis =
            std::clamp(wanted.low.*axis - (side - needed) / 2, whole.low.*axis, whole.high.*axis - side + 1);
        part.high.*axis = part.low.*axis + side - 1;
    }
    return part;
}

Chart blank_chart(const Window& window) {
    Chart chart;
    chart.window = window;
    chart.cells_per_pixel = (std::max(window.width(), window.height()) - 1) / longest_raster_side + 1;
    // A whole number of a PNG's pixels for each of the floor's keeps thin walls even.
    const double fitting = std::min({900.0 / window.width(), 720.0 / window.height(), 56.0});
    const double png_pixels = std::max(1.0, std::round(fitting * chart.cells_per_pixel * png_density));
    chart.scale = png_pixels / png_density / chart.cells_per_pixel;
    return chart;
}

void add_floor(Chart& chart, const Map& map, const std::function<std::uint32_t(Cell)>& colour_of) {
    const bool walls_as_shade = map.has_walls() && !detailed(chart.window);
    const int side = chart.cells_per_pixel;
    chart.floor = {(chart.window.width() + side - 1) / side, (chart.window.height() + side - 1) / side, {}};
    for_each_square(chart.window, side, [&](const Window& square) {
        std::uint32_t mean = 0;
        int count = 0;
        for_each_cell(square, [&](Cell cell) {
            std::uint32_t rgb = colour_of(cell);
            if (walls_as_shade && (map.wall(cell, Direction::east) || map.wall(cell, Direction::south))) {
                rgb = mix(rgb, palette::ink, 0.5);
            }
            mean = ++count == 1 ? rgb : mix(mean, rgb, 1.0 / count);
        });
        chart.floor.rgb.push_back(mean);
    });
    add_grid(chart);
    if (detailed(chart.window) && (map.has_walls() || has_directions(map))) add_walls_and_arrows(chart, map);
}

MapColours::MapColours(const Map& map)
    : map_(map), directed_(has_directions(map)), weights_{"weight", 1, map.max_weight(), {}} {
    constexpr int bands = 16;
    for (int i = 0; i < bands; ++i)
        weights_.bands.push_back(mix(palette::lightest, palette::heaviest, i / (bands - 1.0)));
}

/// That of the cheapest way to pass the cell.
double MapColours::weight(Cell cell) const {
    double leaving = directed_ ? never : 1;
    if (directed_) {
        for (const Direction way : all_directions) leaving = std::min(leaving, map_.weight(cell, way));
    }
    return std::max(map_.weight(cell), leaving == never ? 1 : leaving);
}

std::uint32_t MapColours::operator()(Cell cell) const {
    if (map_.blocked(cell)) return palette::blocked;
    const double passing = weight(cell);
    if (passing == never) return palette::no_entry;
    if (passing > 1) return weights_.colour(passing);
    const auto closed = [&](Direction way) { return map_.weight(cell, way) == never; };
    return directed_ && std::ranges::any_of(all_directions, closed) ? palette::one_way : palette::white;
}

void MapColours::add_keys(Chart& chart) const {
    const auto shows = [&](std::uint32_t rgb) {
        return std::ranges::find(chart.floor.rgb, rgb) != chart.floor.rgb.end();
    };
    if (shows(palette::no_entry)) chart.keys.push_back(swatch("no entry", palette::no_entry));
    if (chart.scale < least_arrow_scale && shows(palette::one_way))
        chart.keys.push_back(swatch("one way", palette::one_way));
    if (weights_.high > 1 && std::ranges::any_of(weights_.bands, shows)) chart.colours = weights_;
}

std::uint32_t ColourScale::colour(double value) const {
    const double count = static_cast<double>(bands.size());
    return bands[static_cast<std::size_t>(std::clamp((value - low) * count / (high - low), 0.0, count - 1))];
}

Key swatch(std::string text, std::uint32_t rgb) {
    return {std::move(text), {{{box({-6, -6}, {12, 12})}, {rgb}, {palette::blocked, 0.6}, 0.5}}};
}

}  // namespace gridhelm::drawing
