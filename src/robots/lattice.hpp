#pragma once

#include <span>
#include <string>

#include "gridhelm/robot.hpp"

/// What the built-in lattices and those from files have in common. A lattice's modes are its headings, named by index.
namespace gridhelm::lattice {

inline constexpr double default_speed = 0.5;    ///< Metres per second.
inline constexpr double default_turn_rate = 1;  ///< Radians per second.

/// Throws InputError for speeds that are not above 0.
void require_speeds(const RobotOptions& options);

/// "robots/pr2.mprim" gives "pr2".
std::string name_from_path(const std::string& path);

/// No commands yet. `headings` are radians.
RobotSpec empty_spec(std::string name, double resolution, std::span<const double> headings);

/// What a move takes that would otherwise take no time at all.
inline constexpr double instant = 0.001;

/// Lets each heading also drive, backwards, the moves of the opposite heading. Throws InputError if one has no
/// opposite.
void add_reverse(RobotSpec& spec);

/// Names each command that has no name by what it does: "forward", "arc left", "turn right", ... Within a heading, the
/// second with a name becomes "forward-2", so that a list of names is a plan.
void name_commands(RobotSpec& spec);

}  // namespace gridhelm::lattice
