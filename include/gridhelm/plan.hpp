#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gridhelm/map.hpp"
#include "gridhelm/schedule.hpp"

namespace gridhelm {

enum class Status : std::uint8_t {
    ok,
    no_route,  ///< Proved.
    start_blocked,
    goal_blocked,  ///< Every goal, or a stop on the way.
    start_outside,
    goal_outside,
    search_limit,  ///< The search gave up, as at limits::timed_search_steps; a route may exist.
};

std::string_view to_string(Status status);

struct Query {
    Pose from;
    std::vector<Pose> to;     ///< Several mean the nearest.
    std::vector<Pose> via{};  ///< Stops, in order.
    double depart = 0;        ///< Seconds.
    bool stay = false;        ///< Arrive only where and when the robot can then remain for ever.
    Schedule schedule{};      ///< A copy: it does not see later changes to the one that it was made from.
};

/// A plan without its steps.
struct Answer {
    Status status = Status::no_route;
    double time = never;  ///< The clock on arrival, in seconds: the departure is included.
    double cost = never;  ///< What was minimised, the departure included. Without weights and penalties, `time`.

    explicit operator bool() const { return status == Status::ok; }
};

/// A command, with the state and the clock at its end.
struct Step {
    std::string command;  ///< "wait" for a wait of any length.
    int x = 0;
    int y = 0;
    std::string mode{};
    double time = 0;
    int index = -1;  ///< Into Robot::commands(); -1 for a wait, or where it is not known.

    Pose pose() const { return {x, y, mode}; }
    friend bool operator==(const Step&, const Step&) = default;
};

struct Plan : Answer {
    Pose start;  ///< With its mode, when there is a plan.
    std::vector<Step> steps;
    std::vector<Pose> goals;
    std::vector<Pose> via;
    double depart = 0;
    bool stay = false;
};

}  // namespace gridhelm
