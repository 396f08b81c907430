#include <algorithm>
#include <sstream>
#include <utility>

#include "draw/chart.hpp"
#include "draw/lettering.hpp"
#include "draw/palette.hpp"
#include "draw/text.hpp"

namespace gridhelm::drawing {
namespace {

constexpr double small_text = 12;
constexpr double tick_text = 11;
constexpr double title_text = 15;
constexpr double margin = 14;

void add_rule(Scene& scene, Line line, double width = 0.8) {
    scene.shapes.push_back({{std::move(line)}, no_colour, {palette::ink}, width});
}

/// Calls visit(share of the way from `first` to `last`, text) for round values at least 40 pixels apart.
template <class Visit>
void for_each_tick(double first, double last, double pixels, double least_step, Visit visit) {
    const double step = round_step(std::max(std::abs(last - first) * 40 / pixels, least_step));
    for (auto i = static_cast<long long>(std::ceil(std::min(first, last) / step - 1e-9));; ++i) {
        const double value = static_cast<double>(i) * step;
        if (value > std::max(first, last) + step * 1e-9) break;
        visit((value - first) / (last - first), number_text(value, 6));
    }
}

/// What the axes read at the plot's upper-left and lower-right corners: cells, or metres. Unset on a turned map.
std::optional<std::pair<Point, Point>> axis_range(const Window& window, const Map& map) {
    const Point low = corner_of(window.low);
    const Point high = corner_of(window.high + Cell{1, 1});
    if (!map.frame) return std::pair(low - Point{0.5, 0.5}, high - Point{0.5, 0.5});
    const Frame& frame = *map.frame;
    if (frame.yaw != 0) return std::nullopt;
    const auto metres = [&](Point at) {
        return Point{frame.x, frame.y} + Point{at.x, map.height() - at.y} * frame.resolution;
    };
    return std::pair(metres(low), metres(high));
}

/// Returns the lower edge of what it adds.
double add_axes(Scene& scene, const Chart& chart, const Map& map, Point corner, Point size) {
    const double bottom = corner.y + size.y;
    add_rule(scene, box(corner, size), map.has_walls() ? std::clamp(chart.scale / 12, 0.8, 3.0) : 0.8);
    const auto range = axis_range(chart.window, map);
    if (!range) {
        const double metres = round_step(60 / chart.scale * map.frame->resolution);
        const double end = corner.x + metres / map.frame->resolution * chart.scale;
        add_rule(scene, {{corner.x, bottom + 9}, {corner.x, bottom + 14}, {end, bottom + 14}, {end, bottom + 9}});
        scene.labels.push_back(
            {number_text(metres) + " m", {end + 6, bottom + 12}, tick_text, Align::left, palette::ink});
        return bottom + 24;
    }
    const auto [first, last] = *range;
    const double least_step = map.frame ? 0 : 1;
    for_each_tick(first.x, last.x, size.x, least_step, [&](double share, std::string text) {
        const double x = corner.x + share * size.x;
        add_rule(scene, {{x, bottom}, {x, bottom + 3.5}});
        scene.labels.push_back({std::move(text), {x, bottom + 12}, tick_text, Align::centre, palette::faint_ink});
    });
    for_each_tick(first.y, last.y, size.y, least_step, [&](double share, std::string text) {
        const double y = corner.y + share * size.y;
        add_rule(scene, {{corner.x, y}, {corner.x - 3.5, y}});
        scene.labels.push_back({std::move(text), {corner.x - 7, y}, tick_text, Align::right, palette::faint_ink});
    });
    if (!map.frame) return bottom + 24;
    scene.labels.push_back(
        {"metres", {corner.x + size.x / 2, bottom + 27}, tick_text, Align::centre, palette::faint_ink});
    return bottom + 36;
}

/// Breaks the label's text between words. Returns the lower edge.
double add_paragraph(Scene& scene, Label label, double width) {
    const double line_height = label.size * 1.35;
    std::istringstream words(std::exchange(label.text, {}));
    label.at.y += line_height / 2;
    const auto end_line = [&] {
        scene.labels.push_back(label);
        label.text.clear();
        label.at.y += line_height;
    };
    for (std::string word; words >> word;) {
        if (!label.text.empty() && text_width(label.text + ' ' + word, label.size) * 1.06 > width) end_line();
        label.text += label.text.empty() ? word : ' ' + word;
    }
    if (!label.text.empty()) end_line();
    return label.at.y - line_height / 2;
}

/// Cuts a line's parts outside the window away, since other robots may leave a close-up.
std::vector<Line> parts_within(const std::vector<Line>& lines, const Window& window) {
    std::vector<Line> parts;
    for (const Line& line : lines) {
        bool joined = false;
        for (const Point point : line) {
            const bool inside = point.x >= window.low.x && point.x <= window.high.x + 1 && point.y >= window.low.y &&
                                point.y <= window.high.y + 1;
            if (inside && !joined) parts.emplace_back();
            if (inside) parts.back().push_back(point);
            joined = inside;
        }
    }
    return parts;
}

void add_chart(Scene& scene, const Chart& chart, Point corner) {
    scene.raster = chart.floor;
    scene.raster_corner = corner;
    scene.raster_pixel = chart.scale * chart.cells_per_pixel;
    const Point origin = corner - corner_of(chart.window.low) * chart.scale;
    for (Mark mark : chart.marks) {
        if (chart.scale < mark.least_scale) continue;
        if (mark.pin) {
            if (parts_within({{*mark.pin}}, chart.window).empty()) continue;
            scene.shapes.push_back(placed(std::move(mark.shape), origin + *mark.pin * chart.scale));
        } else {
            if (mark.shape.fill.opacity == 0) mark.shape.lines = parts_within(mark.shape.lines, chart.window);
            scene.shapes.push_back(placed(std::move(mark.shape), origin, chart.scale));
        }
    }
    for (Label label : chart.labels) {
        label.at = origin + label.at * chart.scale;
        scene.labels.push_back(std::move(label));
    }
}

void add_colour_scale(Scene& scene, const ColourScale& colours, Point left, double width) {
    const double band = width / static_cast<double>(colours.bands.size());
    for (std::size_t i = 0; i < colours.bands.size(); ++i) {
        // Each band runs on under the later ones, so that no seam shows.
        const double from = band * static_cast<double>(i);
        scene.shapes.push_back({{box(left + Point{from, -6}, {width - from, 12})}, {colours.bands[i]}});
    }
    add_rule(scene, box(left + Point{0, -6}, {width, 12}), 0.5);
    for_each_tick(colours.low, colours.high, width, 0, [&](double share, std::string text) {
        const Point at = left + Point{share * width, 6};
        add_rule(scene, {at, at + Point{0, 3}}, 0.6);
        scene.labels.push_back({std::move(text), at + Point{0, 11}, tick_text, Align::centre, palette::faint_ink});
    });
}

}  // namespace

double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (power * factor >= least * (1 - 1e-9)) return power * factor;
    }
    return power * 10;
}

double add_legend(Scene& scene, const Chart& chart, Point corner, double width) {
    constexpr double row_height = 22;
    Point next = corner + Point{0, row_height / 2};
    const auto take = [&](double needed) {
        if (next.x > corner.x && next.x + needed > corner.x + width) next = {corner.x, next.y + row_height};
        return std::exchange(next, next + Point{needed + 18, 0});
    };
    for (const Key& key : chart.keys) {
        const Point at = take(21 + text_width(key.text, small_text));
        for (const Shape& shape : key.symbol) scene.shapes.push_back(placed(shape, at + Point{8, 0}));
        scene.labels.push_back({key.text, at + Point{21, 0}, small_text, Align::left, palette::ink});
    }
    if (!chart.colours) return next.y + row_height / 2;

    const double text = text_width(chart.colours->text, small_text) + 10;
    const double bar = std::min(260.0, width - text - 10);
    const Point at = take(text + bar);
    scene.labels.push_back({chart.colours->text, at, small_text, Align::left, palette::ink});
    add_colour_scale(scene, *chart.colours, at + Point{text, 0}, bar);
    return next.y + row_height + 2;
}

Scene figure(const Chart& chart, const Map& map) {
    const Point size{chart.window.width() * chart.scale, chart.window.height() * chart.scale};
    double left = margin;
    if (const auto range = axis_range(chart.window, map)) {
        for_each_tick(range->first.y, range->second.y, size.y, map.frame ? 0 : 1, [&](double, const std::string& text) {
            left = std::max(left, std::ceil(margin + 5 + text_width(text, tick_text)));
        });
    }
    const double text_room = std::max(size.x, 320.0);

    Scene scene;
    double y =
        add_paragraph(scene, {chart.title, {left, margin - 4}, title_text, Align::left, palette::ink, true}, text_room);
    y = add_paragraph(scene, {chart.caption, {left, y}, small_text, Align::left, palette::faint_ink}, text_room);
    const Point corner{left, std::ceil(y + 8)};
    // The frame goes under the marks, which may lie on it.
    y = add_axes(scene, chart, map, corner, size);
    add_chart(scene, chart, corner);
    y = add_legend(scene, chart, {left, y}, text_room);
    scene.size = {std::ceil(left + text_room + margin + 4), std::ceil(y + margin / 2)};
    return scene;
}

}  // namespace gridhelm::drawing
