#include "draw/markers.hpp"

#include <algorithm>
#include <numbers>
#include <set>

#include "draw/palette.hpp"

namespace gridhelm::drawing {
namespace {

using Sign = std::vector<Shape> (*)(double size, std::optional<double> angle);

std::vector<Shape> start_sign(double size, std::optional<double> angle) {
    std::vector<Shape> sign{{{circle(size)}, {palette::start}, {palette::white}, 1.2}};
    if (angle) sign.push_back({{dart(size * 0.66, *angle)}, {palette::white}});
    return sign;
}

std::vector<Shape> stop_sign(double size, std::optional<double> /*angle*/) {
    return {{{circle(size)}, {palette::white}, {palette::goal}, 1.6}};
}

std::vector<Shape> goal_sign(double size, std::optional<double> /*angle*/) {
    Line star;
    for (int i = 0; i <= 10; ++i)
        star.push_back(turned({0, -size * (i % 2 == 0 ? 1.35 : 0.62)}, i * std::numbers::pi / 5));
    return {{{star}, {palette::goal}, {palette::white}, 1}};
}

void add_signs(Chart& chart, const Body& body, std::span<const Pose> poses, const char* name, Sign sign) {
    // A goal's tolerance is many poses in a heap: one sign serves for all that it would cover.
    const double size = marker_size(chart);
    std::vector<Point> pins;
    std::set<Cell> squares_seen;  // Each smaller than a sign, so that a million poses cost no more than a few.
    for (const Pose& pose : poses) {
        if (!chart.window.contains(pose.cell())) continue;
        const Keyframe frame = body.standing(pose);
        const Point square = frame.at * (chart.scale / size);
        if (!squares_seen.insert({static_cast<int>(square.x), static_cast<int>(square.y)}).second) continue;
        const auto covers = [&](Point pin) { return length(pin - frame.at) * chart.scale < 1.5 * size; };
        if (std::ranges::any_of(pins, covers)) continue;
        pins.push_back(frame.at);
        for (Shape& shape : sign(size, frame.angle)) chart.marks.push_back({std::move(shape), frame.at});
    }
    if (!pins.empty()) chart.keys.push_back({name, sign(6, std::nullopt)});
}

}  // namespace

double marker_size(const Chart& chart) { return std::clamp(chart.scale * 0.3, 7.0, 14.0); }

void add_starts(Chart& chart, const Body& body, std::span<const Pose> starts) {
    add_signs(chart, body, starts, "start", start_sign);
}

void add_stops(Chart& chart, const Body& body, std::span<const Pose> stops) {
    add_signs(chart, body, stops, "stop", stop_sign);
    std::set<Cell> numbered;
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (!chart.window.contains(stops[i].cell()) || !numbered.insert(stops[i].cell()).second) continue;
        chart.labels.push_back({std::to_string(i + 1), body.standing(stops[i]).at, marker_size(chart) * 1.3,
                                Align::centre, palette::goal, true});
    }
}

void add_goals(Chart& chart, const Body& body, std::span<const Pose> goals) {
    add_signs(chart, body, goals, "goal", goal_sign);
}

void add_fault(Chart& chart, Cell cell) {
    const auto cross = [](double size, std::uint32_t rgb, double width) {
        return Shape{{{{-size, -size}, {size, size}}, {{-size, size}, {size, -size}}}, no_colour, {rgb}, width};
    };
    const Point low = corner_of(chart.window.low);
    const Point high = corner_of(chart.window.high + Cell{1, 1});
    const Point pin{std::clamp(centre_of(cell).x, low.x, high.x), std::clamp(centre_of(cell).y, low.y, high.y)};
    chart.marks.push_back({cross(marker_size(chart) * 0.7, palette::white, 5.5), pin});
    chart.marks.push_back({cross(marker_size(chart) * 0.7, palette::obstacle, 3), pin});
    chart.keys.push_back({"at fault", {cross(4.5, palette::obstacle, 2.2)}});
}

}  // namespace gridhelm::drawing
