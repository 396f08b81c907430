#pragma once

#include <optional>
#include <string_view>

#include "gridhelm/robot.hpp"

namespace gridhelm {

/// Throws InputError if `value` is set to anything but a finite number above 0.
void require_positive_option(std::optional<double> value, std::string_view flag, std::string_view unit);

/// Throws InputError, with both numbers, if the commands were made for another resolution than `whose`.
void require_resolution(const RobotSpec& spec, double resolution, std::string_view whose);

/// Throws InputError if the option is given. `since` goes on from the robot's name: "which has no clock".
void refuse_option(bool is_given, std::string_view flag, const RobotSpec& spec, std::string_view since);

/// Puts the options' period, body and resolution into any robot's spec, in place of its own, and throws InputError
/// for an option that it has no use for. `is_lattice`: its maker has applied the speeds, turning radius and `reverse`.
void apply_options(RobotSpec& spec, const RobotOptions& options, bool is_lattice = false);

}  // namespace gridhelm
