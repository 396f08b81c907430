#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "cli/judge/judge_cases.hpp"
#include "formats/maps/text_maps.hpp"
#include "gridhelm/limits.hpp"

namespace gridhelm {
namespace {

// A letter's meanings lie 16 bits apart, so that shifting each letter by its column and adding them up sorts 16 cells
// into four masks without a branch.
constexpr int lane = 16;
constexpr std::uint64_t is_free = 1;
constexpr std::uint64_t is_start = is_free << lane;
constexpr std::uint64_t is_goal = is_start << lane;
constexpr std::uint64_t is_unknown = is_goal << lane;

constexpr std::array<std::uint64_t, 256> meanings = [] {
    std::array<std::uint64_t, 256> table{};
    table.fill(is_unknown);
    table['*'] = 0;
    table['.'] = is_free;
    table['@'] = is_free | is_start;
    table['$'] = is_free | is_goal;
    return table;
}();

std::uint64_t sort_letters(std::string_view letters) {
    std::uint64_t masks = 0;
    for (std::size_t i = letters.size(); i-- > 0;) masks = 2 * masks + meanings[static_cast<unsigned char>(letters[i])];
    return masks;
}

class Zoj3865Reader final : public JudgeReader {
public:
    using JudgeReader::JudgeReader;

    bool next(JudgeCases& into) override {
        if (count_ < 0) count_ = take_integer("the number of cases", 0, std::numeric_limits<int>::max());
        if (begun_ == count_) {
            if (!ready() || !find_word()) return false;
            lines_.fail(fmt::format("found {}, expected the end after {} cases", in_quotes(rest_), count_));
        }
        if (!find_word()) lines_.fail(fmt::format("the file ends after {} cases, expected {}", begun_, count_));
        ++begun_;
        const int rows = take_integer("the number of rows", 1, limits::map_side);
        JudgeCase one = sized_case(rows, take_integer("the number of columns", 1, limits::map_side), into);
        one.period = take_integer("the period P", 1, static_cast<int>(limits::moment));
        one.start.y = one.goal.y = -1;
        for (int y = 0; y < one.height; ++y) read_row(one, y, into.free_cells);
        if (one.start.y < 0 || one.goal.y < 0) {
            fail_at(lines_.name(), one.line,
                    fmt::format("case {} has no {}, expected one", begun_, one.start.y < 0 ? "start '@'" : "goal '$'"));
        }
        into.cases.push_back(one);
        return true;
    }

private:
    void read_row(JudgeCase& one, int y, std::vector<std::uint32_t>& free_cells) {
        const bool is_whole_line = find_word() && std::ssize(rest_) == one.width && rest_.back() > ' ';
        const std::string_view row = is_whole_line ? std::exchange(rest_, {}) : take("another row of the map");
        if (std::ssize(row) != one.width) {
            lines_.fail(fmt::format("the row {} has {} cells, expected {}", in_quotes(row), row.size(), one.width));
        }
        for (int left = 0; left < one.width; left += lane) {
            const std::uint64_t masks = sort_letters(row.substr(left, lane));
            const auto free = static_cast<std::uint16_t>(masks);
            if (left % 32 == 0) {
                free_cells.push_back(free);
            } else {
                free_cells.back() |= std::uint32_t{free} << lane;
            }
            for (std::uint64_t marks = masks >> lane; marks != 0; marks &= marks - 1) {
                const int bit = std::countr_zero(marks);
                const int x = left + bit % lane;
                if (bit >= 2 * lane) fail_on_letter(lines_.name(), lines_.line_number(), row, x, "one of . * @ $");
                Cell& marked = bit < lane ? one.start : one.goal;
                if (marked.y >= 0) fail_on_letter(lines_.name(), lines_.line_number(), row, x, "only one in a case");
                marked = {x, y};
            }
        }
    }

    int count_ = -1;
    int begun_ = 0;
};

}  // namespace

std::unique_ptr<JudgeReader> open_zoj3865(LineReader& lines) { return std::make_unique<Zoj3865Reader>(lines); }

}  // namespace gridhelm
