#pragma once

#include "planner/engine.hpp"

// From the names and seconds of the public API to the indices and ticks of the searches.
namespace gridhelm {

/// Throws InputError for an unknown mode.
State goal_state(const Robot& robot, const Pose& pose);
/// The same, but a pose without a mode takes the robot's `start`.
State start_state(const Robot& robot, const Pose& pose);

/// Null for no schedule or an empty one. Throws InputError if it does not suit the planner.
const Timetable* timetable_of(const Engine& engine, const Schedule& schedule);

/// Fills `request` and returns `ok`, or says why there is nothing to search.
Status resolve(const Engine& engine, const Query& query, Request& request);

}  // namespace gridhelm
