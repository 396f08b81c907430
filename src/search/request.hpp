#pragma once

#include <span>
#include <vector>

#include "gridhelm/plan.hpp"
#include "model/timetable.hpp"
#include "search/state.hpp"

namespace gridhelm {

/// A Query in indices and ticks. The robot fits at each state; a stop's mode may be `any_mode`.
struct Request {
    std::vector<Seed> starts;  ///< All on one cell, at cost 0.
    std::vector<State> via;
    std::vector<State> goals;
    Ticks depart = 0;
    bool stay = false;                     ///< The goals are then in modes that can wait for ever.
    const Timetable* timetable = nullptr;  ///< Null or not empty.

    std::size_t leg_count() const { return via.size() + 1; }
    std::span<const State> ends_of(std::size_t leg) const {
        return leg < via.size() ? std::span(via).subspan(leg, 1) : std::span(goals);
    }
};

struct Result {
    Status status = Status::no_route;
    Ticks cost = forever;  ///< From the departure.
    Route route{};         ///< Only where it was asked for.
};

}  // namespace gridhelm
