#pragma once

#include <optional>

#include "planner/engine.hpp"

// A robot with a clock that can hold any state loses nothing by arriving early, so where nothing closes, the earliest
// arrival at each state is all there is to know. With one-tick commands, a growing wave finds it.
namespace gridhelm {

/// The workspace's wave, on this engine's map; null if none can serve its robot.
Bfs* clocked_wave(const Engine& engine, Workspace& workspace);

/// For the workspace's request, which has no timetable and no stops. Unset if its route is too long to read off.
std::optional<Result> route_by_wave(const Engine& engine, Workspace& workspace, Bfs& wave, bool wants_route,
                                    JobControl& control);

}  // namespace gridhelm
