#pragma once

#include "planner/engine.hpp"

// Each answers the request in the workspace.
namespace gridhelm {

/// For no clock and no timetable.
Result static_route(const Engine& engine, Workspace& workspace, bool wants_route, JobControl& control);

/// For a clock or a timetable.
Result timed_route(const Engine& engine, Workspace& workspace, bool wants_route, JobControl& control);

/// Whether the request has no timetable, and a clock so short that a layer for each of its ticks is affordable.
bool repays_unrolling(const Engine& engine, const Request& request);
/// For such a request: on those layers the clock is gone, and the tile sweep serves.
Result unrolled_route(const Engine& engine, Workspace& workspace, JobControl& control);

}  // namespace gridhelm
