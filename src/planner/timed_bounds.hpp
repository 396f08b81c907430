#pragma once

#include "planner/engine.hpp"

// What can be said of a search through time before it is run.
namespace gridhelm {

/// Fills the workspace's sweeps, one for each leg, with the costs to the end of the tour in a world where nothing
/// closes but what is closed for good at the departure. False if even that has no route.
bool sweep_bounds(const Engine& engine, Workspace& workspace, JobControl& control);

/// No goal can be reached before this, for its own closures; `forever` if none ever can. After sweep_bounds().
Ticks earliest_goal(const Engine& engine, const Workspace& workspace);

}  // namespace gridhelm
