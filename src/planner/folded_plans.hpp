#pragma once

#include <span>
#include <vector>

#include "gridhelm/planner.hpp"

namespace gridhelm {

/// A plan with only its commands, and those folded: much less to make and to keep than a Step for each.
struct FoldedPlan : Answer {
    struct Repeat {
        int command = -1;  ///< Into Robot::commands(); -1 for a wait.
        int count = 1;
        double wait = 0;  ///< Seconds.
    };

    std::vector<Repeat> repeats{};
};

/// The plans of Planner::plans().
std::vector<FoldedPlan> folded_plans(const Planner& planner, std::span<const Query> queries, const Run& run);

}  // namespace gridhelm
