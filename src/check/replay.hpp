#pragma once

#include <optional>
#include <span>
#include <string>

#include "gridhelm/check.hpp"
#include "model/timing.hpp"

namespace gridhelm {

/// A step as somebody states it. What is left unset may be anything.
struct Claim {
    std::string command;
    std::optional<Pose> end{};
    std::optional<double> time{};  ///< The clock at its end.
    std::optional<double> wait{};  ///< Seconds; makes it a wait.
};

/// The checker. Where a start has no mode, or commands share a name, it follows every reading and reports the best.
/// It leaves Verdict::best and Verdict::fastest to its caller.
Verdict replay(const Map& map, const Robot& robot, const Timing& timing, const Query& query,
               std::span<const Claim> claims);

}  // namespace gridhelm
