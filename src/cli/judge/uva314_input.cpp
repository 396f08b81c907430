#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "cli/judge/judge_cases.hpp"
#include "formats/text/places.hpp"
#include "gridhelm/limits.hpp"

namespace gridhelm {
namespace {

/// Reads exactly "0 1 0 ... 1" into `words`, four cells at a time. False for any other text.
bool read_tidy_row(std::string_view text, int width, std::uint32_t* words) {
    constexpr std::uint64_t four_zeros = 0x2030'2030'2030'2030;  // "0 0 0 0 "
    constexpr std::uint64_t digit_bits = 0x0001'0001'0001'0001;
    constexpr std::uint64_t gather_digits = 0x1000'2000'4000'8000;
    if (text.ends_with(' ')) text.remove_suffix(1);
    if (std::ssize(text) != 2 * width - 1 || std::endian::native != std::endian::little) return false;

    std::uint64_t strays = 0;
    for (int x = 0; x < width; ++words) {
        std::uint32_t word = 0;
        const int end = std::min(x + 32, width);
        for (; x + 4 <= end && x + 4 < width; x += 4) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &text[2 * x], sizeof eight);
            strays |= (eight & ~digit_bits) ^ four_zeros;
            word |= static_cast<std::uint32_t>((~eight & digit_bits) * gather_digits >> 60) << x % 32;
        }
        for (; x < end; ++x) {
            strays |= std::uint64_t{(text[2 * x] & ~1) != '0'} | std::uint64_t{x + 1 < width && text[2 * x + 1] != ' '};
            word |= std::uint32_t{text[2 * x] == '0'} << x % 32;
        }
        *words = word;
    }
    return strays == 0;
}

/// The judges read words and ignore lines, so rows may be broken over lines, or share them. Both in one case is what
/// a ragged row looks like, and is refused.
class Uva314Reader final : public JudgeReader {
public:
    using JudgeReader::JudgeReader;

    bool next(JudgeCases& into) override {
        if (std::exchange(has_begun_, true) && !find_word()) return false;
        const int rows = take_integer("the number of rows", 0, limits::map_side);
        const int columns = take_integer("the number of columns", rows == 0 ? 0 : 1, limits::map_side);
        if (rows == 0) {
            if (columns != 0) lines_.fail(fmt::format("found 0 rows of {}, expected 1 or more, or '0 0'", columns));
            if (ready() && find_word()) {
                notes.push_back(located(lines_.name(), lines_.line_number(), "not read, since '0 0' ends the input"));
            }
            return false;
        }
        JudgeCase one = sized_case(rows, columns, into);
        layout_ = {.width = columns, .has_own_lines = at_line_end()};
        for (int y = 0; y < rows; ++y) {
            into.free_cells.resize(into.free_cells.size() + one.words_per_row());
            std::uint32_t* const words = &into.free_cells[into.free_cells.size() - one.words_per_row()];
            if (find_word() && read_tidy_row(rest_, columns, words)) {
                rest_ = {};
            } else {
                read_row(y, rows, words);
            }
        }
        read_query(one);
        into.cases.push_back(one);
        return true;
    }

private:
    struct Layout {
        int width = 0;
        bool has_own_lines = false;
        bool breaks_rows = false;
        bool joins_rows = false;
        std::int64_t odd_line = 0;   // The first that is not one row,
        std::int64_t odd_count = 0;  // and how many squares it has.
    };

    void require_even_rows(bool is_fine) const {
        if (is_fine || layout_.odd_line == 0 || !layout_.has_own_lines) return;
        fail_at(lines_.name(), layout_.odd_line,
                fmt::format("the row has {} squares, expected {}", layout_.odd_count, layout_.width));
    }

    void note_odd_line(std::int64_t line, std::int64_t count) {
        if (layout_.odd_line != 0) return;
        layout_.odd_line = line;
        layout_.odd_count = count;
    }

    void read_row(int y, int rows, std::uint32_t* words) {
        std::fill_n(words, (layout_.width + 31) / 32, 0);
        for (int x = 0; x < layout_.width; ++x) {
            if (x > 0 && at_line_end()) {
                layout_.breaks_rows = true;
                note_odd_line(lines_.line_number(), x);
            }
            const bool has_more = find_word();
            if (!has_more || (rest_[0] != '0' && rest_[0] != '1')) {
                require_even_rows(!layout_.breaks_rows || (has_more && !is_digit(rest_[0])));
                lines_.fail(fmt::format("found {}, expected 0 or 1 for square {} of row {} of {}",
                                        has_more ? in_quotes(take("")) : "the end of the file", x + 1, y + 1, rows));
            }
            words[x / 32] |= std::uint32_t{rest_[0] == '0'} << x % 32;
            rest_.remove_prefix(1);
        }
        if (at_line_end()) return;
        layout_.joins_rows = true;
        if (layout_.odd_line == 0)
            note_odd_line(lines_.line_number(), layout_.width + std::ranges::count_if(rest_, is_digit));
        require_even_rows(!layout_.breaks_rows);
    }

    void read_query(JudgeCase& one) {
        constexpr int far_off = 1'000'000'000;
        require_even_rows(!(layout_.breaks_rows && layout_.joins_rows));
        one.start.y = take_integer("the start's row", -far_off, far_off);
        one.start.x = take_integer("the start's column", -far_off, far_off);
        one.goal.y = take_integer("the goal's row", -far_off, far_off);
        one.goal.x = take_integer("the goal's column", -far_off, far_off);
        const std::string_view heading = take("the heading");
        const std::optional<Direction> direction = direction_named(heading);
        require_even_rows(!is_digit(heading[0]));
        if (!direction) lines_.fail(unknown_direction("heading", heading));
        one.mode = static_cast<int>(*direction);
    }

    bool has_begun_ = false;
    Layout layout_;
};

}  // namespace

std::unique_ptr<JudgeReader> open_uva314(LineReader& lines) { return std::make_unique<Uva314Reader>(lines); }

}  // namespace gridhelm
