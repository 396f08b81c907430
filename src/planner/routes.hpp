#pragma once

#include "planner/engine.hpp"

// Each answers the request in the workspace.
namespace gridhelm {

/// For no clock and no timetable.
Result static_route(const Engine& engine, Workspace& workspace, bool wants_route, Watch& watch);

/// For a clock or a timetable.
Result timed_route(const Engine& engine, Workspace& workspace, bool wants_route, Watch& watch);

}  // namespace gridhelm
