#include "formats/plans/commands_column.hpp"

#include <charconv>

#include "formats/plans/command_list.hpp"
#include "formats/text/csv_rows.hpp"
#include "model/geometry.hpp"

namespace gridhelm {

CommandsColumn::CommandsColumn(const Robot& robot) {
    for (const Command& command : robot.commands()) names_.push_back(command.name);
    sort_unique(names_);
    name_of_.push_back(static_cast<int>(names_.size()));
    for (const Command& command : robot.commands()) {
        name_of_.push_back(static_cast<int>(std::ranges::lower_bound(names_, command.name) - names_.begin()));
        longest_item_ = std::max(longest_item_, command.name.size());
        needs_escapes_ |= command.name.find_first_of("\"=@+-") != std::string::npos;
    }
    longest_item_ += 48;  // For a count or a wait.
}

void CommandsColumn::append(std::string& line, std::span<const FoldedPlan::Repeat> repeats) {
    if (repeats.empty()) return;
    text_.resize(std::max(text_.size(), repeats.size() * longest_item_));
    char* out = text_.data();
    for (auto next = repeats.begin(); next != repeats.end();) {
        const int name = name_of_[next->command + 1];
        FoldedPlan::Repeat all = *next;
        for (++next; next != repeats.end() && name_of_[next->command + 1] == name; ++next) {
            all.count += next->count;
            all.wait += next->wait;
        }
        out = std::ranges::copy(all.command < 0 ? wait_text(all.wait) : std::string_view(names_[name]), out).out;
        if (all.command >= 0 && all.count > 1) {
            out = std::copy_n(" x", 2, out);
            out = std::to_chars(out, out + 16, all.count).ptr;
        }
        out = std::copy_n(", ", 2, out);
    }
    const std::string_view list(text_.data(), out - 2);
    // Looking through the list for what to escape would take as long as writing it.
    if (needs_escapes_) return append_csv_field(line, list);
    line.append(1, '"').append(list) += '"';
}

}  // namespace gridhelm
