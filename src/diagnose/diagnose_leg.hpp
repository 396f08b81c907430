#pragma once

#include <string_view>

#include "gridhelm/diagnose.hpp"

namespace gridhelm {

/// Explains a query that has no route even without a schedule, but has one as far as its last stop.
/// `role` is what to call its goal.
Diagnosis diagnose_last_leg(const Planner& planner, const Query& query, std::string_view role, Coordinates coordinates,
                            const Run& run);

}  // namespace gridhelm
