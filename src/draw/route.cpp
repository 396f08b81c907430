#include "draw/route.hpp"

#include <algorithm>
#include <map>

#include "draw/markers.hpp"
#include "draw/palette.hpp"
#include "draw/text.hpp"

namespace gridhelm::drawing {
namespace {

constexpr double least_label_scale = 34;
constexpr std::size_t most_labelled_steps = 60;

void extend(Line& line, Point point) {
    if (line.empty() || line.back() != point) line.push_back(point);
}

/// The first and last frames, and between them frames at least `spacing` cells apart. Of a turn on the spot, the last.
std::vector<Keyframe> spaced(std::span<const Keyframe> track, double spacing, bool only_at_rest) {
    std::vector<Keyframe> frames{track.front()};
    for (std::size_t i = 1; i + 1 < track.size(); ++i) {
        const Keyframe& frame = track[i];
        if ((only_at_rest && !frame.at_rest) || frame.at == track[i + 1].at) continue;
        if (std::min(length(frame.at - frames.back().at), length(frame.at - track.back().at)) < spacing) continue;
        frames.push_back(frame);
    }
    frames.push_back(track.back());
    return frames;
}

void add_waits(Chart& chart, const Body& body, const Plan& plan) {
    const auto ring = [](double radius) { return Shape{{circle(radius)}, no_colour, {palette::closed}, 2}; };
    bool any = false;
    for (const Step& step : plan.steps) {
        if (step.index >= 0 || step.command != "wait") continue;
        chart.marks.push_back({ring(marker_size(chart) * 1.15), body.standing(step.pose()).at});
        any = true;
    }
    if (any) chart.keys.push_back({"wait", {ring(5.5)}});
}

/// In the corner of each cell where the robot stops, the clock when it first does.
void add_times(Chart& chart, std::span<const Keyframe> track) {
    std::map<std::pair<double, double>, double> first_times;
    for (const Keyframe& frame : track) {
        if (frame.at_rest) first_times.emplace(std::pair(frame.at.x, frame.at.y), frame.time);
    }
    const double size = std::min(11.0, chart.scale / 4.2);
    for (const auto& [at, time] : first_times) {
        chart.labels.push_back({number_text(time, 1),
                                {at.first - 0.45, at.second - 0.46 + 0.55 * size / chart.scale},
                                size,
                                Align::left,
                                palette::route});
    }
}

}  // namespace

void add_route(Chart& chart, std::span<const Keyframe> track) {
    Line line;
    for (const Keyframe& frame : track) extend(line, frame.at);
    const double width = std::clamp(chart.scale / 12, 2.4, 3.0);
    chart.marks.push_back({{{line}, no_colour, {palette::white, 0.9}, width + 2.4}});
    chart.marks.push_back({{{line}, no_colour, {palette::route}, width}});
    chart.keys.insert(chart.keys.begin(), {"route", {{{{{-7, 0}, {7, 0}}}, no_colour, {palette::route}, 2.4}}});
}

void add_snapshots(Chart& chart, const Body& body, const Plan& plan, std::span<const Keyframe> track) {
    const bool larger_than_signs = body.reach() > 0.5 && body.reach() * chart.scale > 4;
    const bool every_step = chart.scale >= least_label_scale && plan.steps.size() <= most_labelled_steps;
    const double spacing = every_step ? 0.1 : std::max(50 / chart.scale, body.reach() * 2.2);
    const std::vector<Keyframe> frames = spaced(track, spacing, !body.turns());
    const auto ghost = [](std::vector<Line> lines) {
        return Shape{std::move(lines), {palette::route, 0.13}, {palette::route, 0.75}, 0.9};
    };
    if (larger_than_signs) {
        for (const Keyframe& frame : frames) chart.marks.push_back({ghost(body.outline(frame))});
        chart.keys.push_back({"body", {ghost({box({-7, -5}, {14, 10})})}});
    }
    add_route(chart, track);
    add_waits(chart, body, plan);

    const double size = std::clamp(chart.scale * 0.18, 6.0, 9.0);
    for (std::size_t i = 1; i + 1 < frames.size(); ++i) {
        const Line sign = frames[i].angle ? dart(size * 1.1, *frames[i].angle) : circle(size * 0.5);
        if (!frames[i].angle && !every_step) continue;
        chart.marks.push_back({{{sign}, {palette::route}, {palette::white}, 0.8}, frames[i].at});
    }
    if (!every_step) return;
    add_times(chart, track);
    chart.caption += "; the numbers are times of arrival";
}

void add_trails(Chart& chart, std::span<const Trail> trails) {
    if (trails.empty()) return;
    Shape routes{.lines = {}, .stroke = {palette::others, trails.size() > 8 ? 0.3 : 0.7}, .width = 1.5};
    const Shape end{{circle(std::clamp(chart.scale * 0.18, 2.0, 8.0))}, {palette::others}};
    std::vector<Mark> ends;
    for (const Trail& trail : trails) {
        Line& line = routes.lines.emplace_back(Line{centre_of(trail.body)});
        for (const Trail::Leg& leg : trail.legs) extend(line, centre_of(leg.body));
        ends.push_back({end, line.back()});
    }
    chart.marks.push_back({std::move(routes)});
    chart.marks.insert(chart.marks.end(), ends.begin(), ends.end());
    chart.keys.push_back({trails.size() == 1 ? "other robot" : "other robots",
                          {{{{{-7, 0}, {4, 0}}}, no_colour, {palette::others, 0.7}, 1.5},
                           placed({{circle(3)}, {palette::others}}, {4, 0})}});
}

}  // namespace gridhelm::drawing
