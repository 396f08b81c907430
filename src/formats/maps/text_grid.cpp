#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "formats/maps/text_maps.hpp"
#include "gridhelm/limits.hpp"
#include "model/memory.hpp"

namespace gridhelm {
namespace {

struct Row {
    std::string text;
    std::int64_t line = 0;
};

/// Blank rows are kept where they lie between others, since they may be floor.
std::vector<Row> read_rows(LineReader& lines) {
    std::vector<Row> rows;
    std::size_t bytes = 0;
    for (std::string_view line; lines.next(line);) {
        if (line.empty() || (rows.empty() && trimmed(line).empty())) continue;
        if (rows.size() == 2 * std::size_t{limits::map_side}) {
            throw LimitError(located(lines.name(), lines.line_number(),
                                     fmt::format("the map is past the limit of {} rows", limits::map_side)));
        }
        bytes += line.size();
        if (rows.size() % 256 == 0)
            require_memory(2.5 * static_cast<double>(bytes), located(lines.name(), 0, "the map"));
        rows.push_back({std::string(line), lines.line_number()});
    }
    while (!rows.empty() && trimmed(rows.back().text).empty()) rows.pop_back();
    if (rows.empty()) fail_at(lines.name(), 1, "the file is empty, expected a map");
    return rows;
}

/// In a grid without dots, spaces are the floor, so they are cells up to the last column that holds anything.
void keep_floor_spaces(std::vector<Row>& rows) {
    std::size_t width = 0;
    for (const Row& row : rows) width = std::max(width, row.text.find_last_not_of(" \t") + 1);
    std::erase_if(rows, [&](const Row& row) { return row.text.size() < width && trimmed(row.text).empty(); });
    for (Row& row : rows) row.text.resize(std::min(row.text.size(), width));
}

bool is_spaced_out(const Row& row) {
    for (std::size_t i = 0; i < row.text.size(); ++i) {
        if (std::string_view(" \t,;").find(row.text[i]) != std::string_view::npos ? i % 2 == 0 : i % 2 == 1)
            return false;
    }
    return true;
}

/// Removes indentation, trailing spaces, and a separator that stands between every two letters.
void drop_layout_spaces(std::vector<Row>& rows) {
    for (Row& row : rows) row.text = std::string(trimmed(row.text));
    std::erase_if(rows, [](const Row& row) { return row.text.empty(); });
    if (!std::ranges::all_of(rows, is_spaced_out)) return;
    for (Row& row : rows) {
        for (std::size_t i = 0; 2 * i < row.text.size(); ++i) row.text[i] = row.text[2 * i];
        row.text.resize((row.text.size() + 1) / 2);
    }
}

}  // namespace

Map read_text_grid(LineReader& lines) {
    std::vector<Row> rows = read_rows(lines);
    const bool has_dots =
        std::ranges::any_of(rows, [](const Row& row) { return row.text.find('.') != std::string::npos; });
    has_dots ? drop_layout_spaces(rows) : keep_floor_spaces(rows);

    std::vector<std::uint8_t> blocked;
    std::optional<Pose> start;
    std::vector<Pose> goals;
    const std::size_t width = rows.front().text.size();
    for (int y = 0; y < std::ssize(rows); ++y) {
        const auto& [text, line] = rows[y];
        blocked.resize(blocked.size() + text.size());
        std::uint8_t* const cells = &blocked[blocked.size() - text.size()];
        for (int x = 0; x < std::ssize(text); ++x) {
            const char letter = text[x];
            cells[x] = (letter == '#') | (letter == '*');
            if ((cells[x] | (letter == '.') | (letter == ' ')) != 0) continue;
            if (letter == '$' || letter == 'E' || letter == 'G' || letter == 'T') {
                goals.push_back({x, y});
            } else if (letter != '@' && letter != 'S') {
                fail_on_letter(lines.name(), line, text, x,
                               "one of . (free), # * (blocked), @ S (the start) or $ E G T (a goal)");
            } else if (start) {
                fail_on_letter(lines.name(), line, text, x,
                               fmt::format("only the start on line {}; for @ to mean an obstacle, a map needs "
                                           "MovingAI's header",
                                           rows[start->y].line));
            } else {
                start = Pose{x, y};
            }
        }
        if (text.size() != width) {
            fail_at(lines.name(), line,
                    fmt::format("the row has {} cells, expected {} as on line {}", text.size(), width, rows[0].line));
        }
    }
    Map map = at_line(lines.name(), rows.back().line,
                      [&] { return Map(static_cast<int>(width), static_cast<int>(rows.size()), blocked); });
    map.start = std::move(start);
    map.goals = std::move(goals);
    return map;
}

}  // namespace gridhelm
