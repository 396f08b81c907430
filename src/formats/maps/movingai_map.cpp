#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "formats/maps/text_maps.hpp"
#include "gridhelm/limits.hpp"
#include "model/memory.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

struct Size {
    int width = 0;
    int height = 0;
};

// Written as plain comparisons of bytes so that the compiler turns a row's loop into vector code.
constexpr std::uint8_t is_obstacle(char c) { return (c == '@') | (c == 'T') | (c == 'O') | (c == 'W'); }
constexpr std::uint8_t is_ground(char c) { return (c == '.') | (c == 'G') | (c == 'S') | (c == 'E'); }

/// League of Robot Runners' one-line header, "rows,columns".
std::optional<Size> short_header(std::string_view line) {
    const std::size_t comma = line.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const std::optional<int> rows = parse_int(trimmed(line.substr(0, comma)));
    const std::optional<int> columns = parse_int(trimmed(line.substr(comma + 1)));
    return rows && columns ? std::optional(Size{*columns, *rows}) : std::nullopt;
}

bool begins_header(std::string_view line) {
    const std::string_view key = take_word(line);
    return same_name(key, "type") || same_name(key, "height") || same_name(key, "width");
}

Size read_header(LineReader& lines) {
    std::string_view line;
    bool more = lines.next_filled(line);
    if (const auto size = short_header(line)) return *size;
    while (more && !begins_header(line)) more = lines.next_filled(line);  // A title.

    Size size;
    for (; more && !same_name(line, "map"); more = lines.next_filled(line)) {
        const std::string key = lower_case(take_word(line));
        if (key == "type") continue;
        if (key != "height" && key != "width") {
            lines.fail(unknown_name("header line", key, std::vector<std::string>{"type", "height", "width", "map"}));
        }
        int& side = key == "width" ? size.width : size.height;
        if (side != 0) lines.fail(fmt::format("the {} is given twice", key));
        side = parse_int(trimmed(line)).value_or(0);
        if (side < 1 || side > limits::map_side) {
            lines.fail(fmt::format("the {} is {}, expected a whole number from 1 to the limit of {}", key,
                                   in_quotes(trimmed(line)), limits::map_side));
        }
    }
    if (!more) lines.fail("the file ends in its header, expected the line 'map' and then the rows");
    if (size.width == 0 || size.height == 0) {
        lines.fail(fmt::format("found 'map', expected a line with the {} first", size.width == 0 ? "width" : "height"));
    }
    return size;
}

/// Returns whether every letter is known.
bool mark_obstacles(std::string_view row, std::uint8_t* __restrict blocked) {
    std::uint8_t known = 1;
    for (std::size_t x = 0; x < row.size(); ++x) {
        blocked[x] = is_obstacle(row[x]);
        known &= is_obstacle(row[x]) | is_ground(row[x]);
    }
    return known != 0;
}

}  // namespace

bool is_movingai_map(Source head) {
    LineReader lines(head);
    std::string_view line;
    if (lines.next_filled(line) && short_header(line)) return true;
    while (!begins_header(line)) {
        if (!lines.next_filled(line)) return false;
    }
    return true;
}

Map read_movingai_map(LineReader& lines) {
    const Size size = read_header(lines);
    const std::size_t cells = at_line(lines.name(), lines.line_number(), [&] {
        const Map all_free(size.width, size.height);
        require_memory(1.2 * all_free.width() * all_free.height(), "the map");
        return static_cast<std::size_t>(size.width) * size.height;
    });

    std::vector<std::uint8_t> blocked;
    blocked.reserve(std::min(cells, lines.size()));
    std::string_view row;
    for (int y = 0; y < size.height; ++y) {
        if (!lines.next_filled(row)) {
            lines.fail(fmt::format("the file ends after {} rows, expected the header's height of {}", y, size.height));
        }
        blocked.resize(blocked.size() + row.size());
        if (!mark_obstacles(row, &blocked[blocked.size() - row.size()])) {
            const auto* unknown = std::ranges::find_if(row, [](char c) { return !is_obstacle(c) && !is_ground(c); });
            fail_on_letter(lines.name(), lines.line_number(), row, unknown - row.begin(),
                           "one of . G S E (free) or @ T O W (blocked)");
        }
        if (std::ssize(row) != size.width) {
            lines.fail(fmt::format("the row has {} cells, expected the header's width of {}", row.size(), size.width));
        }
    }
    if (lines.next_filled(row)) {
        lines.fail(
            fmt::format("found another row, {}, expected the header's height of {} rows", in_quotes(row), size.height));
    }
    return {size.width, size.height, blocked};
}

}  // namespace gridhelm
