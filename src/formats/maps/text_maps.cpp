#include "formats/maps/text_maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "model/utf8_text.hpp"

namespace gridhelm {

Map read_text_map(LineReader& lines) {
    constexpr std::size_t head_bytes = 4096;
    const std::string_view head = shortened(lines.peek(head_bytes + 1), head_bytes);
    if (is_movingai_map({lines.name(), head})) return read_movingai_map(lines);
    return is_maze(head) ? read_maze(lines) : read_text_grid(lines);
}

void fail_on_letter(std::string_view name, std::int64_t line, std::string_view row, std::size_t column,
                    std::string_view expected) {
    const int utf8_bytes = std::clamp(std::countl_one(static_cast<unsigned char>(row[column])), 1, 4);
    fail_at(name, line,
            fmt::format("found {} in column {}, expected {}", in_quotes(row.substr(column, utf8_bytes)), column + 1,
                        expected));
}

}  // namespace gridhelm
