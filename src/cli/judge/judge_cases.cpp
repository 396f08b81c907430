#include "cli/judge/judge_cases.hpp"

#include <fmt/format.h>

#include <array>

#include "model/memory.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

// Luogu's form is one UVa case without the end line, and with the heading's first letter.
constexpr std::array<Judge, 3> judges{{{"zoj3865", "superbot", "YouBadbad", open_zoj3865},
                                       {"uva314", "uva314", "-1", open_uva314},
                                       {"p1126", "uva314", "-1", open_uva314}}};

/// DOS editors leave a Ctrl-Z at the end of a file.
std::size_t blank_length(std::string_view text) { return text.starts_with('\x1A') ? 1 : space_length(text); }

}  // namespace

const Judge& find_judge(std::string_view name) {
    std::vector<std::string> names;
    for (const Judge& judge : judges) {
        if (same_name(judge.name, name)) return judge;
        names.emplace_back(judge.name);
    }
    throw InputError(unknown_name("problem", name, names));
}

Map JudgeCases::map_of(const JudgeCase& one) const {
    require_memory(1.2 * one.width * one.height, "the case's map");
    std::vector<std::uint8_t> blocked;
    for (int y = 0; y < one.height; ++y) {
        const std::uint32_t* row = &free_cells[one.first_word + static_cast<std::size_t>(y) * one.words_per_row()];
        for (int x = 0; x < one.width; ++x) blocked.push_back(~row[x / 32] >> x % 32 & 1);
    }
    return {one.width, one.height, blocked};
}

bool JudgeReader::at_line_end() {
    while (const std::size_t length = blank_length(rest_)) rest_.remove_prefix(length);
    return rest_.empty();
}

bool JudgeReader::find_word_slowly() {
    while (at_line_end()) {
        if (!lines_.next(rest_)) return false;
    }
    return true;
}

std::string_view JudgeReader::take(std::string_view what) {
    if (!find_word())
        fail_at(lines_.name(), std::max<std::int64_t>(lines_.line_number(), 1),
                fmt::format("the file ends here, expected {}", what));
    std::size_t length = 1;
    while (length < rest_.size() && blank_length(rest_.substr(length)) == 0) ++length;
    const std::string_view word = rest_.substr(0, length);
    rest_.remove_prefix(length);
    if (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return word;
}

int JudgeReader::take_integer(std::string_view what, int least, int most) {
    const std::string_view word = take(what);
    const std::optional<int> value = parse_int(word);
    if (!value || *value < least || *value > most) {
        lines_.fail(fmt::format("found {}, expected {}, a whole number{}", in_quotes(word), what,
                                least < 0 ? "" : fmt::format(" from {} to the limit of {}", least, most)));
    }
    return *value;
}

JudgeCase JudgeReader::sized_case(int rows, int columns, const JudgeCases& into) const {
    return {.line = lines_.line_number(), .width = columns, .height = rows, .first_word = into.free_cells.size()};
}

}  // namespace gridhelm
