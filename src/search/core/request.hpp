#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gridhelm/limits.hpp"
#include "gridhelm/plan.hpp"
#include "model/closures.hpp"
#include "search/core/state.hpp"

namespace gridhelm {

/// A Query in indices and ticks. The robot fits at each state; a stop's mode may be `any_mode`.
struct Request {
    std::vector<Seed> starts;  ///< All on one cell, at cost 0.
    std::vector<State> via;
    std::vector<State> goals;
    bool stay = false;  ///< The goals are then in modes that can wait for ever.
    Nanos departure = 0;

    // The rest is for searches through time. Their ticks are the planner's, unless the departure or the schedule has
    // times between those: then each of the planner's is split into `scale`.
    TimeGrid grid{};
    Ticks scale = 1;
    Ticks depart = 0;
    Ticks every = 0;                     ///< The period of the robot's clock, or 0.
    Ticks latest = limits::ticks;        ///< No arrival after it is looked at.
    std::optional<Closures> closures{};  ///< Never empty ones.

    /// From the planner's ticks. Whatever is finite and past `latest` stays just that.
    Ticks scaled(Ticks cost) const {
        if (cost >= forever) return forever;
        return static_cast<Ticks>(std::min<__int128>(__int128{cost} * scale, latest + 1));
    }
    /// Whether to be in `state` at `time`, after the last stop, answers the request.
    bool ends_at(const Robot& robot, State state, Ticks time) const {
        return std::ranges::any_of(goals, [&](State goal) { return goal.covers(state); }) &&
               (!stay || !closures || 2 * time > closures->last_closed(state.cell, robot.body(state.mode)));
    }
    bool goes_through_time() const { return every > 0 || closures; }
    std::size_t leg_count() const { return via.size() + 1; }
    std::span<const State> ends_of(std::size_t leg) const {
        return leg < via.size() ? std::span(via).subspan(leg, 1) : std::span(goals);
    }
};

struct Result {
    Status status = Status::no_route;  ///< `search_limit` if the search gave up.
    Ticks cost = forever;              ///< From the departure, in the request's ticks.
    Route route{};                     ///< Only where it was asked for.
    std::size_t work = 0;              ///< As in SearchStats.
};

}  // namespace gridhelm
