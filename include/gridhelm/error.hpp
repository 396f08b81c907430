#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace gridhelm {

/// Bad input. The message names the value, its place and, where there is one, the fix.
class InputError : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// A fault in a RobotSpec, with its place, so that a reader can name the line.
class RobotError : public InputError {
public:
    RobotError(const std::string& message, std::string spec_key, int command_index = -1)
        : InputError(message), key(std::move(spec_key)), command(command_index) {}

    std::string key;  ///< As a robot file spells it: "modes", "clock", "time", ...
    int command;      ///< Index into RobotSpec::commands, or -1.
};

/// The job is past a stated limit (see limits.hpp), or past the memory there is.
class LimitError : public InputError {
public:
    using InputError::InputError;
};

/// A progress callback asked to stop.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace gridhelm
