#include <fmt/core.h>

#include <algorithm>

#include "formats/list_text.hpp"
#include "formats/plan_json.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"

namespace gridhelm {
namespace {

std::string runs_text(std::vector<Cell> cells) {
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
    std::string text = "[";
    for (std::size_t first = 0, count = 0; first < cells.size(); first += count) {
        count = 1;
        while (first + count < cells.size() && cells[first + count] == cells[first + count - 1] + Cell{1, 0}) ++count;
        text += fmt::format("{}[{},{},{}]", first == 0 ? "" : ",", cells[first].x, cells[first].y, count);
    }
    return text + "]";
}

std::string crossing_text(const Border& border) {
    return fmt::format(R"([{},{},"{}"])", border.cell.x, border.cell.y,
                       compass_names[static_cast<std::size_t>(border.direction)]);
}

int read_index(const Node& node) {
    const int index = node.integer();
    if (index < 0 || index > limits::map_side) node.expected(fmt::format("0 to {} cells", limits::map_side));
    return index;
}

std::vector<Cell> read_runs(const Node& node, std::int64_t& total_cells) {
    std::vector<Cell> cells;
    for (const Node& entry : node.list()) {
        const std::span<const Node> run = entry.list(3, "[x, y, count]");
        const Cell first{read_index(run[0]), read_index(run[1])};
        const int count = read_index(run[2]);
        total_cells += count;
        if (total_cells > limits::swept_cells) {
            throw LimitError(located(entry.file, entry.line,
                                     fmt::format("the trail is past the limit of {} cells", limits::swept_cells)));
        }
        for (int i = 0; i < count; ++i) cells.push_back(first + Cell{i, 0});
    }
    std::ranges::sort(cells);
    return cells;
}

Border read_crossing(const Node& node) {
    const std::span<const Node> parts = node.list(3, "[x, y, direction]");
    const auto* const name = std::ranges::find(compass_names, parts[2].text());
    if (name == compass_names.end()) parts[2].expected("east, south, west or north");
    return {{read_index(parts[0]), read_index(parts[1])}, all_directions[name - compass_names.begin()]};
}

}  // namespace

std::string write_trail(const Trail& trail) {
    const std::string legs = joined(trail.legs, ",", [](const Trail::Leg& leg) {
        std::string text =
            fmt::format("\n    {{\"time\": {}, \"body\": {}", number_text(leg.time), runs_text(leg.body));
        if (!leg.through.empty()) text += R"(, "through": )" + runs_text(leg.through);
        if (!leg.crossings.empty()) text += R"(, "crossings": [)" + joined(leg.crossings, ",", crossing_text) + "]";
        return text + "}";
    });
    return fmt::format("{{\"depart\": {}, \"body\": {}, \"legs\": [{}\n  ]}}", number_text(trail.depart),
                       runs_text(trail.body), legs);
}

Trail read_trail(const Node& node) {
    std::int64_t total_cells = 0;
    Trail trail{.depart = node.at("depart").finite(), .body = read_runs(node.at("body"), total_cells), .legs = {}};
    for (const Node& entry : node.at("legs").list()) {
        entry.allow_keys({"time", "body", "through", "crossings"});
        Trail::Leg& leg = trail.legs.emplace_back();
        leg.time = entry.at("time").finite();
        leg.body = read_runs(entry.at("body"), total_cells);
        if (const Node* through = entry.find("through")) leg.through = read_runs(*through, total_cells);
        if (const Node* crossings = entry.find("crossings")) {
            for (const Node& crossing : crossings->list()) leg.crossings.push_back(read_crossing(crossing));
        }
    }
    return trail;
}

}  // namespace gridhelm
