#pragma once

#include <algorithm>
#include <cstdint>

#include "gridhelm/plan.hpp"
#include "gridhelm/robot.hpp"

namespace gridhelm {

using Ticks = std::int64_t;

/// Later than any real time, with room to add and to double.
inline constexpr Ticks forever = Ticks{1} << 60;

/// Rounding that forgives the last bits of a double, so that 0.1 x 30 is 3. `ticks` is 0 or more, and below 2^53.
inline double rounding_slack(double ticks) { return std::min(1e-9 + ticks * 2e-15, 0.25); }
inline Ticks round_down(double ticks) {
    const auto whole = static_cast<Ticks>(ticks);
    return whole + (static_cast<double>(whole + 1) - ticks <= rounding_slack(ticks) ? 1 : 0);
}
inline Ticks round_up(double ticks) {
    const auto whole = static_cast<Ticks>(ticks);
    return whole + (ticks - static_cast<double>(whole) > rounding_slack(ticks) ? 1 : 0);
}
inline bool is_whole(double ticks) { return round_down(ticks) == round_up(ticks); }

/// What a command of `base` ticks costs under `weight`.
inline Ticks weighted_cost(double base, double weight) {
    const Ticks cost = round_up(base * weight);
    return cost < 1 ? 1 : cost;
}

/// The tick of one robot on one map, and what its commands take in it.
class Timing {
public:
    /// Refuses a clock that the weights or the tick cannot serve, and costs that could overflow.
    Timing(const Map& map, const Robot& robot, bool slowdown);

    std::int64_t per_second() const { return per_second_; }
    /// The clock's period, or 0.
    Ticks every() const { return every_; }
    bool time_is_cost() const { return time_is_cost_; }
    /// Throws unless time_is_cost(); `what` is the thing that needs it.
    void require_time_is_cost(const char* what) const;

    double seconds(Ticks ticks) const { return ticks >= forever ? never : static_cast<double>(ticks) / scale(); }
    /// Checked, and rounded up.
    Ticks departure(double seconds) const;

    /// Time x penalty, not yet rounded.
    double base_cost(const Command& command) const { return command.time * command.penalty * scale(); }
    Ticks duration(const Command& command, double weight) const {
        return time_is_cost_ ? weighted_cost(base_cost(command), weight) : weighted_cost(command.time * scale(), 1);
    }

    friend bool operator==(const Timing&, const Timing&) = default;

private:
    double scale() const { return static_cast<double>(per_second_); }

    std::int64_t per_second_ = 1;
    Ticks every_ = 0;
    bool time_is_cost_ = true;
};

}  // namespace gridhelm
