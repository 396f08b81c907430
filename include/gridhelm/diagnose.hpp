#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridhelm/metric.hpp"
#include "gridhelm/planner.hpp"

namespace gridhelm {

enum class Cause : std::uint8_t {
    none,           ///< There is a plan.
    outside,        ///< `pose` is off the map.
    body_blocked,   ///< The robot cannot stand at `pose`.
    walled_off,     ///< No chain of free cells leads to `pose`.
    one_way,        ///< Every chain runs against a closed direction.
    too_narrow,     ///< A point would pass, and this body does not.
    final_heading,  ///< The robot can reach the cell of `pose`, but not in its mode.
    commands,       ///< There is room, but the robot's commands do not lead there.
    schedule,       ///< There is a route, but not with the closures and other robots.
    cannot_stay,    ///< It can arrive, but not remain.
    search_limit,
    tolerance,  ///< No pose lies within the goal's tolerance, so goals_within() left no goal to ask for.
};

std::string_view to_string(Cause cause);

/// Why a query has no plan.
struct Diagnosis {
    Cause cause = Cause::none;
    std::optional<Pose> pose{};  ///< The start, stop or goal at fault.
    /// What blocks: the cells that the body hits, which may lie off the map; the rim of a walled-off place; or the
    /// obstacles at the gap that is too narrow.
    std::vector<Cell> cells{};
    /// What would work in place of `pose`: the nearest pose that fits, or one in its cell that can be reached.
    std::optional<Pose> nearest{};
    std::string message{};  ///< One sentence, without a full stop.
};

/// `status` is what the planner answered to `query`. May cost a few more searches.
Diagnosis diagnose(const Planner& planner, const Query& query, Status status,
                   Coordinates coordinates = Coordinates::drawn, const Run& run = {});

}  // namespace gridhelm
