#pragma once

#include "planner/engine.hpp"

namespace gridhelm {

/// Answers one request, by the searches that choose_searches() names.
Result find_route(const Engine& engine, const Request& request, bool wants_route, Workspace& workspace,
                  JobControl& control);

}  // namespace gridhelm
