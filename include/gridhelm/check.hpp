#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "gridhelm/plan.hpp"

namespace gridhelm {

/// One entry of a typed list of commands.
struct Instruction {
    std::string command;  ///< Letter case is ignored.
    /// Makes it a wait of this many seconds. A bare "wait" lasts one second, unless the robot has such a command.
    std::optional<double> wait{};
};

struct Verdict {
    bool legal = false;
    /// The first illegal step, from 0. Unset when the fault lies with the start or with where the plan ends.
    std::optional<std::size_t> step;
    std::string reason;        ///< Why it is illegal.
    std::optional<Cell> cell;  ///< The cell at fault, which `reason` calls "the cell", for callers to name.
    Plan replayed;             ///< The legal steps, with their true stamps, time and cost.
    Answer best;               ///< The optimum for the same query; for a query without goals, to where it ends.
    bool fastest = false;      ///< Legal, and costs no more than `best`.
};

}  // namespace gridhelm
