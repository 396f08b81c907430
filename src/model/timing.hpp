#pragma once

#include <cstdint>

#include "gridhelm/robot.hpp"
#include "model/time_grid.hpp"

namespace gridhelm {

/// What a command of `base` ticks costs under `weight`.
inline Ticks weighted_cost(double base, double weight) {
    const Ticks cost = round_up(base * weight);
    return cost < 1 ? 1 : cost;
}

/// The ticks of one robot on one map, and what its commands cost and take in them.
class Timing {
public:
    /// Refuses a clock that the weights or the tick cannot serve, and costs that could overflow.
    Timing(const Map& map, const Robot& robot, bool slowdown);

    /// The ticks of costs, and so of the searches.
    const TimeGrid& costs() const { return costs_; }
    /// The ticks of durations. They are those of costs, unless time is not cost.
    const TimeGrid& durations() const { return durations_; }
    /// The clock's period, or 0.
    Ticks every() const { return every_; }
    bool time_is_cost() const { return time_is_cost_; }
    /// Throws unless time_is_cost(); `what` is the thing that needs it.
    void require_time_is_cost(const char* what) const;

    /// Time x penalty, for weighted_cost().
    double base_cost(const Command& command) const;
    /// For a command that cost `cost` where it was driven.
    Ticks duration(const Command& command, Ticks cost) const;

    friend bool operator==(const Timing&, const Timing&) = default;

private:
    TimeGrid costs_;
    TimeGrid durations_;
    Ticks every_ = 0;
    bool time_is_cost_ = true;
    // Whether commands go to the nearest tick. Otherwise they round up, after any weight.
    bool nearest_costs_ = false;
    bool nearest_durations_ = false;
};

}  // namespace gridhelm
