#pragma once

#include <string_view>

#include "cli/arguments.hpp"
#include "gridhelm/planner.hpp"

// No flag goes without effect in silence. Where the answer would lack what the flag asks for, it is refused. Where the
// answer is right all the same, as for the first robot of a script that gives each --conflicts, it gets a note.
namespace gridhelm::cli {

/// `since` is the reason.
void note_if(bool is_idle, std::string_view flag, std::string_view since);

/// For the flags of the map, the robot and time. Throws InputError.
void report_idle_flags(const Arguments& arguments, const Planner& planner);
/// For a command that makes one search at a time.
void note_single_thread(const Arguments& arguments);

}  // namespace gridhelm::cli
