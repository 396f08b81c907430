#pragma once

#include "cli/arguments.hpp"

// Each command returns the exit status, and throws on bad input.
namespace gridhelm::cli {

inline constexpr int exit_answered = 0;
inline constexpr int exit_no_plan = 1;  ///< Also an illegal plan.
inline constexpr int exit_bad_input = 2;

int plan_command(const Arguments& arguments);
int batch_command(const Arguments& arguments);
int table_command(const Arguments& arguments);
int field_command(const Arguments& arguments);
int check_command(const Arguments& arguments);
int judge_command(const Arguments& arguments);
int robots_command(const Arguments& arguments);

}  // namespace gridhelm::cli
