#pragma once

#include <span>
#include <string>
#include <vector>

#include "planner/folded_plans.hpp"

namespace gridhelm {

/// Writes plans as CSV fields that read_command_list() reads: "forward x3, left, wait 2.5 s".
class CommandsColumn {
public:
    explicit CommandsColumn(const Robot& robot);

    void append(std::string& line, std::span<const FoldedPlan::Repeat> repeats);

private:
    std::vector<std::string> names_;  // Each once.
    std::vector<int> name_of_;        // Into names_, by command + 1; past its end for a wait.
    std::size_t longest_item_ = 0;
    bool needs_escapes_ = false;
    std::vector<char> text_;
};

}  // namespace gridhelm
