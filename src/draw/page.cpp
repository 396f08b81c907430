#include <fmt/format.h>

#include <algorithm>

#include "draw/body.hpp"
#include "draw/chart.hpp"
#include "draw/palette.hpp"
#include "draw/text.hpp"
#include "page_parts.hpp"  // Made by the build: page.html, page.css and page.js as strings.

namespace gridhelm::drawing {
namespace {

template <class Range, class Write>
std::string json_list(const Range& items, Write write) {
    std::string json;
    for (const auto& item : items) json += (json.empty() ? "" : ",") + write(item);
    return '[' + json + ']';
}

std::string json_number(std::optional<double> value) {
    return value && std::isfinite(*value) ? number_text(*value, 6) : "null";
}

std::string json_point(Point point) { return fmt::format("[{},{}]", number_text(point.x), number_text(point.y)); }

std::string json_colour(Colour colour) {
    if (colour.opacity == 0) return "null";
    return fmt::format(R"("#{:06x}{:02x}")", colour.rgb, std::lround(colour.opacity * 255));
}

/// [left, top, right, bottom].
std::string json_bounds(const std::vector<Line>& lines) {
    Point low{never, never};
    Point high{-never, -never};
    for (const Line& line : lines) {
        for (const Point point : line) {
            low = {std::min(low.x, point.x), std::min(low.y, point.y)};
            high = {std::max(high.x, point.x), std::max(high.y, point.y)};
        }
    }
    return json_list(std::vector{low.x, low.y, high.x, high.y}, json_number);
}

std::string json_mark(const Mark& mark) {
    return fmt::format(R"({{"path":"{}","fill":{},"stroke":{},"width":{},"pin":{},"bounds":{},"leastScale":{}}})",
                       path_data(mark.shape.lines), json_colour(mark.shape.fill), json_colour(mark.shape.stroke),
                       mark.shape.width, mark.pin ? json_point(*mark.pin) : "null",
                       json_bounds(mark.pin ? std::vector<Line>{{*mark.pin}} : mark.shape.lines), mark.least_scale);
}

/// The modes in their places after each strike of the clock, until they repeat. Null unless the clock only reorders a
/// few modes.
std::string json_panel(const Robot& robot) {
    constexpr int most_buttons = 16;
    if (!robot.spec().clock || robot.mode_count() > most_buttons) return "null";
    std::vector<int> places(robot.mode_count());
    for (int mode = 0; mode < robot.mode_count(); ++mode) places[mode] = mode;
    std::vector<std::vector<int>> layouts;
    do {
        layouts.push_back(places);
        for (int& mode : places) mode = robot.shifted(mode);
        if (!std::ranges::is_permutation(places, layouts.front())) return "null";
    } while (places != layouts.front());
    return fmt::format(
        R"({{"every":{},"layouts":{}}})", robot.spec().clock->every,
        json_list(layouts, [](const std::vector<int>& layout) { return json_list(layout, json_number); }));
}

/// A list of [time, x, y, outline round (x, y)].
std::string json_trail(const Trail& trail) {
    const auto frame = [](double time, std::span<const Cell> cells) {
        const Point centre = centre_of(cells);
        return fmt::format(R"([{},{},{},"{}"])", time, number_text(centre.x), number_text(centre.y),
                           cells.size() == 1 ? "" : path_data(placed({outline_of(cells)}, centre * -1).lines));
    };
    std::string json = '[' + frame(trail.depart, trail.body);
    for (const Trail::Leg& leg : trail.legs) json += ',' + frame(leg.time, leg.body);
    return json + ']';
}

std::string json_replay(const Planner& planner, const Plan& plan, const PictureOptions& options) {
    const Map& map = planner.map();
    const Robot& robot = planner.robot();
    const Body body(map, robot);
    const auto json_frame = [](const Keyframe& frame) {
        return fmt::format("[{},{},{},{},{}]", frame.time, number_text(frame.at.x), number_text(frame.at.y),
                           json_number(frame.angle), frame.mode);
    };
    const auto json_step = [&](const Step& step) {
        const std::string place =
            pose_text(map, robot, step.pose(), map.frame ? Coordinates::metres : Coordinates::drawn);
        return fmt::format("[{},{},{},{}]", step.time, json_string(step.command), json_string(place),
                           robot.mode_index(step.mode));
    };
    const auto json_closure = [](const Closure& closure) {
        return fmt::format("[{},{},{},{},{}]", closure.cell.x, closure.cell.y, closure.from, json_number(closure.to),
                           json_number(closure.every));
    };
    const auto json_outline = [&](const std::string& mode) {
        return '"' + path_data(body.outline(robot.mode_index(mode))) + '"';
    };

    std::vector<Step> steps{{"start", plan.start.x, plan.start.y, plan.start.mode, plan.depart}};
    steps.insert(steps.end(), plan.steps.begin(), plan.steps.end());
    std::vector<Closure> closures = options.closures;
    std::erase_if(closures, [&](const Closure& closure) { return closure.from > plan.time; });

    return fmt::format(
        R"({{"track":{},"steps":{},"modes":{},"outlines":{},"turns":{},"reach":{},"dart":"{}","panel":{},)"
        R"("closures":{},"others":{},"colours":{{"robot":{},"closed":{},"others":{}}}}})",
        json_list(body.track(plan), json_frame), json_list(steps, json_step), json_list(robot.modes(), json_string),
        json_list(robot.modes(), json_outline), body.turns(), body.reach(), path_data({dart(1)}), json_panel(robot),
        json_list(closures, json_closure), json_list(options.others, json_trail), json_colour({palette::route}),
        json_colour({palette::closed, 0.85}), json_colour({palette::others, 0.85}));
}

}  // namespace

std::string page(const Chart& chart, const Planner& planner, const Plan* plan, const PictureOptions& options) {
    constexpr double legend_width = 660;
    Scene legend;
    legend.size = {legend_width + 20, std::ceil(add_legend(legend, chart, {}, legend_width))};
    const std::string data =
        fmt::format(R"({{"corner":{},"size":[{},{}],"cellsPerPixel":{},"floor":"{}","marks":{},"replay":{}}})",
                    json_point(corner_of(chart.window.low)), chart.window.width(), chart.window.height(),
                    chart.cells_per_pixel, data_url(chart.floor), json_list(chart.marks, json_mark),
                    plan != nullptr ? json_replay(planner, *plan, options) : "null");
    return fmt::format(fmt::runtime(page_html), fmt::arg("title", markup_text(chart.title)),
                       fmt::arg("caption", markup_text(chart.caption)), fmt::arg("legend", to_svg(legend)),
                       fmt::arg("data", data), fmt::arg("style", page_css), fmt::arg("script", page_js));
}

}  // namespace gridhelm::drawing
