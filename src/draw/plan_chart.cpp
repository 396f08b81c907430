#include <fmt/format.h>

#include <algorithm>

#include "draw/floor.hpp"
#include "draw/markers.hpp"
#include "draw/palette.hpp"
#include "draw/route.hpp"
#include "draw/text.hpp"
#include "gridhelm/error.hpp"

namespace gridhelm::drawing {
namespace {

/// A figure of a larger map shows about this many cells each way round its subject.
constexpr int least_figure_side = 512;

void add_near(Window& window, const Map& map, Point point, double reach) {
    for (const double side : {-reach, reach}) {
        window.add({static_cast<int>(std::clamp(point.x + side, 0.0, map.width() - 1.0)),
                    static_cast<int>(std::clamp(point.y + side, 0.0, map.height() - 1.0))});
    }
}

/// The map, with the cells that close at times, and for a failed plan those that the robot can reach.
void add_map(Chart& chart, const Map& map, std::span<const Closure> closures, const std::optional<Field>& reach) {
    Map closing(map.width(), map.height());
    for (const Closure& closure : closures) closing.set_blocked(closure.cell);
    const MapColours plain(map);
    add_floor(chart, map, [&](Cell cell) {
        if (map.blocked(cell)) return palette::blocked;
        if (closing.blocked(cell)) return palette::closes;
        return reach && reach->cost({cell.x, cell.y}) < never ? palette::reached : plain(cell);
    });
    plain.add_keys(chart);
    if (!closures.empty()) chart.keys.push_back(swatch("closed at times", palette::closes));
    if (reach)
        chart.keys.push_back(swatch(closures.empty() ? "within reach" : "within reach when open", palette::reached));
}

Pose end_of(const Plan& plan) { return plan.steps.empty() ? plan.start : plan.steps.back().pose(); }

void add_places(Chart& chart, const Body& body, const Plan& plan, std::span<const Pose> goals) {
    const auto earlier_keys = std::ssize(chart.keys);
    add_starts(chart, body, {&plan.start, 1});
    add_stops(chart, body, plan.via);
    add_goals(chart, body, goals);
    std::rotate(chart.keys.begin(), chart.keys.begin() + earlier_keys, chart.keys.end());
}

Chart route_chart(const Planner& planner, const Plan& plan, const PictureOptions& options, Medium medium,
                  std::optional<Cell> also_shown = {}) {
    const Map& map = planner.map();
    const Body body(map, planner.robot());
    const std::vector<Keyframe> track = body.track(plan);
    Window wanted;
    for (const Keyframe& frame : track) add_near(wanted, map, frame.at, body.reach());
    if (also_shown) add_near(wanted, map, centre_of(*also_shown), 1);
    const Window whole = used_part(map, wanted);
    const bool shows_whole = medium == Medium::page || std::max(whole.width(), whole.height()) <= 2 * least_figure_side;
    Chart chart = blank_chart(shows_whole ? whole : close_up(whole, wanted, least_figure_side));

    if (medium == Medium::page) chart.scale = std::min(chart.scale, 28.0);  // There it only sizes signs and lines.
    chart.title = fmt::format("{}: {} s", planner.robot().spec().name, number_text(plan.time));
    chart.caption = fmt::format("{} step{}", plan.steps.size(), plan.steps.size() == 1 ? "" : "s");
    if (plan.depart > 0) chart.caption += fmt::format(", leaving at {} s", number_text(plan.depart));
    if (plan.cost != plan.time) chart.caption += fmt::format(", cost {}", number_text(plan.cost));

    add_map(chart, map, options.closures, std::nullopt);
    if (medium == Medium::figure) {
        add_trails(chart, options.others);
        add_snapshots(chart, body, plan, track);
    } else {
        add_route(chart, track);
        if (!options.closures.empty()) chart.keys.push_back(swatch("closed now", palette::closed));
        if (!options.others.empty()) chart.keys.push_back(swatch("other robots", palette::others));
    }
    // The goal that was reached goes first, so that its sign stands for those close by.
    const Pose end = end_of(plan);
    std::vector<Pose> goals = plan.goals;
    if (std::ranges::count(goals, end.cell(), &Pose::cell) > 0) goals.insert(goals.begin(), end);
    add_places(chart, body, plan, goals);
    return chart;
}

Diagnosis diagnosis_of(const Planner& planner, const Plan& plan, const PictureOptions& options) {
    if (options.diagnosis) return *options.diagnosis;
    Query query{plan.start, plan.goals, plan.via, plan.depart, plan.stay, planner.schedule()};
    query.schedule.close(options.closures);
    for (const Trail& trail : options.others) query.schedule.reserve(trail);
    return diagnose(planner, query, plan.status, planner.map().frame ? Coordinates::metres : Coordinates::drawn);
}

std::optional<Field> reach_of(const Planner& planner, const Plan& plan) {
    if (plan.status != Status::no_route) return std::nullopt;
    try {
        return planner.field_from({&plan.start, 1});
    } catch (const LimitError&) {
        return std::nullopt;  // A clock with a long period has no field; the rest of the picture still helps.
    }
}

void add_obstacles(Chart& chart, const Body& body, const Diagnosis& diagnosis) {
    std::vector<Cell> cells = diagnosis.cells;
    std::erase_if(cells, [&](Cell cell) { return !chart.window.contains(cell); });
    if (!cells.empty()) {
        chart.marks.push_back(
            {{outline_of(cells), {palette::obstacle}, {palette::obstacle}, chart.scale < 4 ? 2.5 : 0.5}});
        chart.keys.push_back(swatch("in the way", palette::obstacle));
    }
    const auto add_body = [&](const std::optional<Pose>& pose, const char* name, std::uint32_t rgb) {
        if (!pose || !chart.window.contains(pose->cell())) return;
        Shape shape{body.outline(body.standing(*pose)), {rgb, 0.14}, {rgb}, 1.5};
        chart.marks.push_back({shape});
        shape.lines = {box({-7, -5}, {14, 10})};
        chart.keys.push_back({name, {shape}});
    };
    if (body.reach() > 0.5) add_body(diagnosis.pose, "body", palette::ink);
    if (diagnosis.cause == Cause::body_blocked) add_body(diagnosis.nearest, "nearest that fits", palette::route);
}

Chart failure_chart(const Planner& planner, const Plan& plan, const PictureOptions& options, Medium medium) {
    const Map& map = planner.map();
    const Body body(map, planner.robot());
    const Diagnosis diagnosis = diagnosis_of(planner, plan, options);
    Window wanted;
    for (const auto& pose : {diagnosis.pose, diagnosis.nearest}) {
        if (pose) add_near(wanted, map, centre_of(pose->cell()), body.reach());
    }
    const bool local = diagnosis.cause == Cause::body_blocked && medium == Medium::figure;
    if (!local) add_near(wanted, map, centre_of(plan.start.cell()), body.reach());
    const Window whole = used_part(map, wanted);
    const int close_side = std::max(64, static_cast<int>(10 * body.reach()));
    Chart chart = blank_chart(local ? close_up(whole, wanted, close_side) : whole);

    chart.title = fmt::format("{}: {}", planner.robot().spec().name, to_string(plan.status));
    std::replace(chart.title.end() - std::ssize(to_string(plan.status)), chart.title.end(), '_', ' ');
    chart.caption = diagnosis.message;
    add_map(chart, map, options.closures, reach_of(planner, plan));
    add_trails(chart, options.others);
    add_obstacles(chart, body, diagnosis);
    add_places(chart, body, plan, plan.goals);
    return chart;
}

}  // namespace

Chart plan_chart(const Planner& planner, const Plan& plan, const PictureOptions& options, Medium medium) {
    return plan ? route_chart(planner, plan, options, medium) : failure_chart(planner, plan, options, medium);
}

Plan legal_part(const Verdict& verdict) {
    Plan plan = verdict.replayed;
    if (plan.time == never) return plan;
    plan.status = Status::ok;
    if (verdict.step && *verdict.step < plan.steps.size()) {
        plan.steps.resize(*verdict.step);
        plan.cost = plan.time = plan.steps.empty() ? plan.depart : plan.steps.back().time;
    }
    return plan;
}

Chart verdict_chart(const Planner& planner, const Verdict& verdict, const PictureOptions& options, Medium medium) {
    Plan plan = legal_part(verdict);
    const Cell fault = verdict.cell.value_or(end_of(plan).cell());
    Chart chart;
    if (plan) {
        chart = route_chart(planner, plan, options, medium, fault);
    } else {
        PictureOptions explained = options;
        explained.diagnosis = Diagnosis{.pose = plan.start};
        plan.status = Status::start_blocked;  // So that nothing is shown as within reach.
        chart = failure_chart(planner, plan, explained, medium);
    }
    if (verdict.legal) {
        chart.title += verdict.fastest ? ", legal and the fastest"
                       : verdict.best  ? ", legal but not the fastest"
                                       : ", legal";
        return chart;
    }
    const std::string step = verdict.step ? fmt::format(" at step {}", *verdict.step + 1) : "";
    chart.title = fmt::format("{}: illegal{}", planner.robot().spec().name, step);
    chart.caption = verdict.reason;
    add_fault(chart, fault);
    return chart;
}

}  // namespace gridhelm::drawing
