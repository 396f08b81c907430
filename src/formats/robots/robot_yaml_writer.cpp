#include <algorithm>
#include <array>

#include "formats/robots/robot_yaml.hpp"
#include "formats/text/document.hpp"
#include "formats/text/list_text.hpp"
#include "gridhelm/files.hpp"

namespace gridhelm {
namespace {

/// Bare where every YAML reader would take it for this very string.
std::string name_text(const std::string& name) {
    constexpr std::array<std::string_view, 9> other_values{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
    const std::string lower = lower_case(name);
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto is_plain = [&](char c) { return is_letter(c) || is_digit(c) || c == ' ' || c == '-' || c == '_'; };
    const bool is_bare = !name.empty() && is_letter(lower.front()) && name.back() != ' ' &&
                         std::ranges::all_of(lower, is_plain) && std::ranges::count(other_values, lower) == 0;
    return is_bare ? name : json_string(name);
}

std::string offsets_text(const std::vector<Cell>& cells) {
    return list_text(cells, [](Cell cell) { return numbers_text(cell.x, cell.y); });
}

template <class Value, class Write>
std::string by_mode_text(const std::map<std::string, Value>& values, Write write) {
    return "{" +
           joined(values, ", ",
                  [&](const auto& entry) { return name_text(entry.first) + ": " + write(entry.second); }) +
           "}";
}

std::string command_text(const Command& command) {
    std::string text = "{name: " + name_text(command.name) + ", from: " + name_text(command.from);
    if (command.to != command.from) text += ", to: " + name_text(command.to);
    if (command.move != Cell{}) text += ", move: " + numbers_text(command.move.x, command.move.y);
    text += ", time: " + number_text(command.time);
    if (command.penalty != 1) text += ", penalty: " + number_text(command.penalty);
    if (command.through) text += ", through: " + offsets_text(*command.through);
    if (command.passes) text += ", passes: " + offsets_text(*command.passes);
    if (!command.path.empty()) {
        text += ", path: " + list_text(command.path, [](Waypoint at) { return numbers_text(at.x, at.y, at.angle); });
    }
    return text + "}";
}

}  // namespace

std::string robot_to_yaml(const Robot& robot) {
    const RobotSpec& spec = robot.spec();
    std::string text;
    const auto add = [&](std::string_view key, const std::string& value) { text.append(key) += ": " + value + "\n"; };
    add("version", std::to_string(robot_file_version));
    add("name", name_text(spec.name));
    add("modes", list_text(spec.modes, name_text));
    if (!spec.start.empty()) add("start", name_text(spec.start));
    if (spec.waits) add("waits", list_text(*spec.waits, name_text));
    if (!spec.angles.empty()) add("angles", by_mode_text(spec.angles, number_text));
    if (spec.resolution) add("resolution", number_text(*spec.resolution));
    if (spec.ticks_per_second) add("ticks_per_second", std::to_string(*spec.ticks_per_second));
    if (spec.radius) add("radius", number_text(*spec.radius));
    if (!spec.footprint.empty()) {
        add("footprint", list_text(spec.footprint, [](Vertex corner) { return numbers_text(corner.x, corner.y); }));
    }
    if (!spec.body.empty()) text += "body:\n";
    for (const auto& [mode, cells] : spec.body) add("  " + name_text(mode), offsets_text(cells));
    if (spec.clock) {
        add("clock", "{every: " + number_text(spec.clock->every) +
                         ", shift: " + by_mode_text(spec.clock->shift, name_text) + "}");
    }
    text += spec.commands.empty() ? "commands: []\n" : "commands:\n";
    for (const Command& command : spec.commands) text += "  - " + command_text(command) + "\n";
    return text;
}

}  // namespace gridhelm
