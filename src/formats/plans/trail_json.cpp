#include <fmt/format.h>

#include <algorithm>

#include "formats/plans/plan_json.hpp"
#include "formats/text/list_text.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

std::string runs_text(std::vector<Cell> cells, Cell origin) {
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
    std::string text = "[";
    for (std::size_t first = 0, count = 0; first < cells.size(); first += count) {
        count = 1;
        while (first + count < cells.size() && cells[first + count] == cells[first + count - 1] + Cell{1, 0}) ++count;
        const Cell offset = cells[first] - origin;
        text += fmt::format("{}[{},{},{}]", first == 0 ? "" : ",", offset.x, offset.y, count);
    }
    return text + "]";
}

std::string leg_text(const Trail::Leg& leg, Cell before, const Pose& after) {
    const Cell move = after.cell() - before;
    std::string text = fmt::format(R"({{"mode": {}, "move": [{},{}], "body": {})", json_string(after.mode), move.x,
                                   move.y, runs_text(leg.body, after.cell()));
    if (!leg.through.empty()) text += R"(, "through": )" + runs_text(leg.through, before);
    if (leg.crossings.empty()) return text + "}";
    const std::string crossings = joined(leg.crossings, ",", [&](const Border& border) {
        const Cell offset = border.cell - before;
        return fmt::format(R"([{},{},"{}"])", offset.x, offset.y,
                           compass_names[static_cast<std::size_t>(border.direction)]);
    });
    return text + R"(, "crossings": [)" + crossings + "]}";
}

int read_distance(const Node& node) {
    const int cells = node.integer();
    if (cells < -limits::map_side || cells > limits::map_side)
        node.expected(fmt::format("at most {} cells", limits::map_side));
    return cells;
}

Cell read_offset(std::span<const Node> parts) { return {read_distance(parts[0]), read_distance(parts[1])}; }

std::vector<Cell> read_runs(const Node& node, Cell origin, std::int64_t& total_cells) {
    std::vector<Cell> cells;
    for (const Node& entry : node.list()) {
        const std::span<const Node> run = entry.list(3, "[east, south, count]");
        const Cell first = origin + read_offset(run);
        const int count = read_distance(run[2]);
        if (count < 1) run[2].expected("a count of 1 or more");
        total_cells += count;
        if (total_cells > limits::swept_cells) {
            throw LimitError(located(entry.file, entry.line,
                                     fmt::format("the trail is past the limit of {} cells", limits::swept_cells)));
        }
        for (int i = 0; i < count; ++i) cells.push_back(first + Cell{i, 0});
    }
    return cells;
}

Border read_crossing(const Node& node, Cell origin) {
    const std::span<const Node> parts = node.list(3, "[east, south, direction]");
    const std::optional<Direction> direction = direction_named(parts[2].text());
    if (!direction) node.fail(unknown_direction("direction", parts[2].text()));
    return {origin + read_offset(parts), *direction};
}

bool describes(const Node& entry, Cell before, const Pose& after) {
    entry.allow_keys({"mode", "move", "body", "through", "crossings"});
    return same_name(entry.at("mode").text(), after.mode) &&
           before + read_offset(entry.at("move").list(2, "[east, south]")) == after.cell();
}

}  // namespace

std::string write_trail(const Plan& plan, const Robot& robot) {
    const Trail trail = trail_of(plan, robot);
    Cell at = plan.start.cell();
    std::string text = "[\n    " + leg_text({.body = trail.body, .through = {}, .crossings = {}}, at, plan.start);
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
        text += ",\n    " + leg_text(trail.legs[i], at, plan.steps[i].pose());
        at = plan.steps[i].pose().cell();
    }
    return text + "\n  ]";
}

std::optional<Trail> read_trail(const Node& node, const Plan& plan) {
    const std::span<const Node> entries = node.list();
    Cell at = plan.start.cell();
    if (entries.size() != plan.steps.size() + 1 || !describes(entries[0], at, plan.start)) return std::nullopt;

    std::int64_t total_cells = 0;
    Trail trail{.depart = plan.depart, .body = read_runs(entries[0].at("body"), at, total_cells), .legs = {}};
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
        const Node& entry = entries[i + 1];
        const Pose after = plan.steps[i].pose();
        if (!describes(entry, at, after)) return std::nullopt;
        Trail::Leg& leg = trail.legs.emplace_back();
        leg.time = plan.steps[i].time;
        leg.body = read_runs(entry.at("body"), after.cell(), total_cells);
        if (const Node* through = entry.find("through")) leg.through = read_runs(*through, at, total_cells);
        if (const Node* crossings = entry.find("crossings")) {
            for (const Node& crossing : crossings->list()) leg.crossings.push_back(read_crossing(crossing, at));
        }
        at = after.cell();
    }
    sort_unique(trail.body);
    for (Trail::Leg& leg : trail.legs) {
        sort_unique(leg.body);
        sort_unique(leg.through);
    }
    return trail;
}

}  // namespace gridhelm
