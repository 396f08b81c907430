#pragma once

#include <cstdint>

/// Input past any of these is refused.
namespace gridhelm::limits {

inline constexpr int map_side = 32'768;       ///< Cells.
inline constexpr int modes = 1'024;           ///< Per robot.
inline constexpr int commands = 16'384;       ///< Per robot.
inline constexpr int offset = 1'024;          ///< Cells along an axis: moves, bodies, `through`.
inline constexpr int path_cells = 1'000'000;  ///< The length of a robot's curved commands, summed.
inline constexpr int footprint_corners = 1'024;
inline constexpr int tolerance_goals = 1'000'000;        ///< Poses within a goal's tolerance.
inline constexpr std::int64_t swept_cells = 20'000'000;  ///< Summed over a robot's commands.
inline constexpr double command_time = 1e6;              ///< Seconds.
inline constexpr double factor = 1e6;                    ///< A weight or a penalty.
inline constexpr double moment = 1e9;                    ///< Seconds: departures, closures, periods.
inline constexpr int stops = 10'000;                     ///< On the way, in one query.
inline constexpr std::int64_t ticks_per_second = 1'000'000;
inline constexpr std::int64_t ticks = std::int64_t{1} << 52;    ///< Any sum; keeps every result exact as a double.
inline constexpr std::int64_t timed_search_steps = 50'000'000;  ///< Per query with a clock or a schedule.
inline constexpr int clocked_field_states = 4'096;              ///< Modes times ticks per clock period.

}  // namespace gridhelm::limits
