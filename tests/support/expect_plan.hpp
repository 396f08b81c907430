#pragma once

#include <gtest/gtest.h>

#include "gridhelm/planner.hpp"
#include "search/core/simd.hpp"

namespace gridhelm::testing {

/// Runs `test` on each SIMD target that this CPU has.
template <class Test>
void on_every_target(const Test& test) {
    for (int target = 0; target <= static_cast<int>(best_simd()); ++target) {
        SCOPED_TRACE("SIMD target " + std::to_string(target));
        use_simd(static_cast<Simd>(target));
        test();
    }
}

/// Expects the same cost from plan() and answer(), and a plan that the checker replays.
inline Plan expect_optimal(const Planner& planner, const Query& query, double cost) {
    Plan plan = planner.plan(query);
    EXPECT_EQ(plan.cost, cost) << to_string(plan.status);
    EXPECT_NE(plan.status, Status::search_limit);
    if (!plan) {
        EXPECT_EQ(planner.answer(query).status, plan.status);
        return plan;
    }
    const Verdict verdict = planner.check(plan, query.schedule);
    EXPECT_TRUE(verdict.legal) << "step " << verdict.step.value_or(0) << ": " << verdict.reason;
    EXPECT_EQ(verdict.replayed.cost, plan.cost);
    EXPECT_EQ(verdict.best.cost, plan.cost);
    EXPECT_EQ(verdict.best.time, plan.time);
    return plan;
}

}  // namespace gridhelm::testing
