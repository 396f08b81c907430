#include "formats/plans/command_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/text/number_text.hpp"
#include "model/geometry.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

bool parts_words(char c) { return is_space(c) || c == ',' || c == ';' || c == '"'; }

/// Names may hold spaces and commas, so a line is matched against the robot's names, not split first.
class CommandListReader {
public:
    CommandListReader(LineReader& lines, const Robot& robot) : lines_(lines), names_{"wait"} {
        for (const Command& command : robot.commands()) names_.push_back(command.name);
        sort_unique(names_);
    }

    std::vector<Instruction> read() {
        std::vector<Instruction> commands;
        while (lines_.next_filled(rest_)) {
            skip_list_marker();
            while (skip(parts_words), !rest_.empty()) {
                Instruction instruction{take_name()};
                if (instruction.command.empty()) break;
                if (same_name(instruction.command, "wait")) instruction.wait = take_seconds();
                const std::size_t count = take_count();
                if (commands.size() + count > limits::typed_commands) {
                    throw LimitError(located(lines_.name(), lines_.line_number(),
                                             fmt::format("past the limit of {} commands", limits::typed_commands)));
                }
                commands.insert(commands.end(), count, instruction);
            }
        }
        return commands;
    }

private:
    void skip(bool (*is_skipped)(char)) { rest_ = {std::ranges::find_if_not(rest_, is_skipped), rest_.end()}; }
    std::string_view next_word() const { return {rest_.begin(), std::ranges::find_if(rest_, parts_words)}; }

    /// "- " or "12. "
    void skip_list_marker() {
        const std::string_view word = next_word();
        const bool is_numbered =
            (word.ends_with('.') || word.ends_with(')')) && parse_int(word.substr(0, word.size() - 1));
        if ((word == "-" || is_numbered) && longest_name() == nullptr) rest_.remove_prefix(word.size());
    }

    /// How much of the line spells `name`, up to the end of a word; 0 if it does not.
    std::size_t length_of(std::string_view name) const {
        std::string_view rest = rest_;
        for (std::string_view word = take_word(name); !word.empty(); word = take_word(name)) {
            rest = {std::ranges::find_if_not(rest, is_space), rest.end()};
            if (!same_name(rest.substr(0, word.size()), word)) return 0;
            rest.remove_prefix(word.size());
        }
        return rest.empty() || parts_words(rest[0]) || rest[0] == '*' ? rest_.size() - rest.size() : 0;
    }

    const std::string* longest_name() const {
        const auto best =
            std::ranges::max_element(names_, {}, [&](const std::string& name) { return length_of(name); });
        return length_of(*best) > 0 ? &*best : nullptr;
    }

    /// Empty at a comment.
    std::string take_name() {
        const std::string* name = longest_name();
        if (name == nullptr && rest_.starts_with('#')) return "";
        if (name == nullptr) {
            const bool names_have_spaces =
                std::ranges::any_of(names_, [](const std::string& known) { return known.find(' ') != known.npos; });
            lines_.fail(unknown_name(
                "command", names_have_spaces ? rest_.substr(0, rest_.find_first_of(",;")) : next_word(), names_));
        }
        rest_.remove_prefix(length_of(*name));
        return *name;
    }

    std::optional<double> take_seconds() {
        skip(is_space);
        const std::string_view word = next_word();
        const std::optional<double> seconds =
            parse_number(word.ends_with('s') ? word.substr(0, word.size() - 1) : word);
        if (!seconds || longest_name() != nullptr) return std::nullopt;
        if (!(*seconds > 0 && std::isfinite(*seconds))) {
            lines_.fail(fmt::format("the wait is {}, expected seconds above 0", in_quotes(word)));
        }
        rest_.remove_prefix(word.size());
        skip(is_space);
        if (!word.ends_with('s') && next_word() == "s") rest_.remove_prefix(1);
        return seconds;
    }

    std::size_t take_count() {
        skip(is_space);
        constexpr std::array<std::string_view, 4> marks{"x", "X", "*", "\xC3\x97"};
        const auto* const mark =
            std::ranges::find_if(marks, [&](std::string_view text) { return rest_.starts_with(text); });
        if (mark == marks.end() || longest_name() != nullptr) return 1;
        const std::string_view written = rest_;
        rest_.remove_prefix(mark->size());
        skip(is_space);
        const std::string_view word = next_word();
        rest_.remove_prefix(word.size());
        const int count = parse_int(word).value_or(0);
        if (count < 1) {
            lines_.fail(fmt::format("found {}, expected a command or a count such as x3",
                                    in_quotes({written.begin(), word.end()})));
        }
        return count;
    }

    LineReader& lines_;
    std::vector<std::string> names_;
    std::string_view rest_;
};

}  // namespace

std::vector<Instruction> read_command_list(LineReader& lines, const Robot& robot) {
    return CommandListReader(lines, robot).read();
}

std::string wait_text(double seconds) { return fmt::format("wait {} s", number_text(rounded(seconds, 9))); }

std::vector<std::string> folded_commands(const Plan& plan) {
    const auto is_wait = [](const Step& step) { return step.index < 0 && step.command == "wait"; };
    std::vector<std::string> folded;
    for (auto first = plan.steps.begin(); first != plan.steps.end();) {
        const auto end = std::find_if(first, plan.steps.end(), [&](const Step& step) {
            return step.command != first->command || is_wait(step) != is_wait(*first);
        });
        if (is_wait(*first)) {
            const double began = first == plan.steps.begin() ? plan.depart : (first - 1)->time;
            folded.push_back(wait_text((end - 1)->time - began));
        } else {
            folded.push_back(end - first == 1 ? first->command : fmt::format("{} x{}", first->command, end - first));
        }
        first = end;
    }
    return folded;
}

}  // namespace gridhelm
