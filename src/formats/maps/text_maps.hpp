#pragma once

#include <string_view>

#include "formats/text/line_reader.hpp"
#include "gridhelm/map.hpp"

namespace gridhelm {

/// Whichever of the three below the text is.
Map read_text_map(LineReader& lines);

/// A MovingAI or League of Robot Runners map. `head` is the first few kilobytes of a file.
bool is_movingai_map(Source head);
Map read_movingai_map(LineReader& lines);

/// A micromouse maze, with walls between its cells.
bool is_maze(std::string_view head);
Map read_maze(LineReader& lines);

/// A grid as puzzles draw it.
Map read_text_grid(LineReader& lines);

/// Fails on the letter at `column` of `row`, counted from 0.
[[noreturn]] void fail_on_letter(std::string_view name, std::int64_t line, std::string_view row, std::size_t column,
                                 std::string_view expected);

}  // namespace gridhelm
