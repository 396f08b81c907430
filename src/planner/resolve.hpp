#pragma once

#include <optional>
#include <vector>

#include "planner/engine.hpp"

// From the names and seconds of the public API to the indices and ticks of the searches.
namespace gridhelm {

/// Throws InputError for an unknown mode.
State goal_state(const Robot& robot, const Pose& pose);
/// The same, but a pose without a mode takes the robot's `start`.
State start_state(const Robot& robot, const Pose& pose);

/// Calls `each` with the state, or with each mode of its cell if it is in `any_mode`.
template <class Each>
void for_modes(const Robot& robot, State state, const Each& each) {
    const int end = state.mode == any_mode ? robot.mode_count() : state.mode + 1;
    for (int mode = std::max(state.mode, 0); mode < end; ++mode) each(State{state.cell, mode});
}

/// In some mode, if it is `any_mode`.
bool fits(const EdgeMasks& masks, const Robot& robot, State state);
/// Adds a seed for each mode of `state` in which the robot fits.
void add_seeds(const EdgeMasks& masks, const Robot& robot, State state, std::vector<Seed>& seeds);
/// For Engine::unrolled(): each seed at each tick of the clock's period.
std::vector<Seed> unrolled_seeds(std::span<const Seed> seeds, int period);

/// Null for no schedule or an empty one. Throws InputError if it does not suit the planner.
const Timetable* timetable_of(const Engine& engine, const Schedule& schedule);

/// Fills `request` and returns `ok`, or says why there is nothing to search.
Status resolve(const Engine& engine, const Query& query, Request& request);

}  // namespace gridhelm
