#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/line_reader.hpp"
#include "gridhelm/map.hpp"

namespace gridhelm {

struct JudgeCase {
    std::int64_t line = 0;
    int width = 0;
    int height = 0;
    Cell start{};
    Cell goal{};
    int mode = 0;  ///< Of the problem's built-in robot.
    int period = 1;
    std::size_t first_word = 0;  ///< In JudgeCases::free_cells.

    int words_per_row() const { return (width + 31) / 32; }
};

/// Some cases in two flat arrays, so that reading one allocates nothing.
struct JudgeCases {
    std::vector<JudgeCase> cases;
    std::vector<std::uint32_t> free_cells;  ///< Row by row; bit i of a row's word w is the cell x = 32 w + i.

    Map map_of(const JudgeCase& one) const;
};

/// A contest problem's input, a case at a time. `lines` must outlive it.
class JudgeReader {
public:
    explicit JudgeReader(LineReader& lines) : lines_(lines) {}
    JudgeReader(const JudgeReader&) = delete;
    JudgeReader& operator=(const JudgeReader&) = delete;
    virtual ~JudgeReader() = default;

    /// Adds a case; false at the end.
    virtual bool next(JudgeCases& into) = 0;
    /// Whether the next case has begun to arrive, so that the answers so far need not be printed first.
    bool ready() const { return lines_.ready() || !trimmed(rest_).empty(); }

    std::vector<std::string> notes;  ///< What the reader wants its user to know, one line each.

protected:
    /// Goes to the next word, on whichever line; false at the end.
    bool find_word() { return (!rest_.empty() || lines_.next(rest_)) && (is_ink(rest_) || find_word_slowly()); }
    std::string_view take(std::string_view what);
    int take_integer(std::string_view what, int least, int most);
    /// Also begins the case.
    JudgeCase sized_case(int rows, int columns, const JudgeCases& into) const;
    /// Skips blanks on this line, and says whether it ends there.
    bool at_line_end();

    LineReader& lines_;
    std::string_view rest_;  // Of the current line.

private:
    static bool is_ink(std::string_view text) { return !text.empty() && text[0] > ' ' && text[0] < '\x7F'; }
    bool find_word_slowly();
};

struct Judge {
    std::string_view name;
    std::string_view robot;     ///< Built in.
    std::string_view no_route;  ///< What the judge wants printed.
    std::unique_ptr<JudgeReader> (*open)(LineReader& lines);
};

std::unique_ptr<JudgeReader> open_zoj3865(LineReader& lines);
std::unique_ptr<JudgeReader> open_uva314(LineReader& lines);

/// Throws InputError with the nearest name.
const Judge& find_judge(std::string_view name);

}  // namespace gridhelm
