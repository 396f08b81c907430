#pragma once

#include <string>

#include "cli/judge/judge_cases.hpp"
#include "gridhelm/planner.hpp"

namespace gridhelm::cli {

/// A case with its whole plan, which costs far more than its time alone.
struct PlannedCase {
    PlannedCase(const Judge& judge, const JudgeCases& cases, const JudgeCase& one);

    /// Indented lines that go through the plan second by second, or say why there is none.
    std::string explanation(std::size_t number) const;

    JudgeCase asked;
    Planner planner;
    Query query;
    Plan plan;
};

}  // namespace gridhelm::cli
