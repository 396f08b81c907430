#pragma once

#include <optional>

#include "gridhelm/robot.hpp"
#include "model/timing.hpp"

namespace gridhelm {

/// The checker's time. It counts parts of a tick so fine that waits and departures are exact too.
class Stopwatch {
public:
    using Time = __int128;

    Stopwatch(const Robot& robot, const Timing& timing);

    Time departure(Nanos depart) const { return grid_.ceil(depart); }
    /// The nearest.
    Time from_seconds(double seconds) const;
    double seconds(Time time) const { return static_cast<double>(time) / static_cast<double>(grid_.per_second()); }
    /// Throws LimitError past end_of_schedules.
    Nanos nanos(Time time) const;

    /// When a command ends that starts `now` and costs `cost` under `weight`. That is its stamp, if it has one that
    /// rounding can account for.
    Time end_of(const Command& command, Ticks cost, double weight, Time now, std::optional<double> stamp) const;

    /// The first strike of the robot's clock after `now`; unset if it has none.
    std::optional<Time> next_strike(Time now) const;
    /// The mode at `end`, after the clock's shifts since `now`.
    int mode_after(int mode, Time now, Time end) const;

private:
    const Robot& robot_;
    const Timing& timing_;
    TimeGrid grid_;
    Time per_tick_;
    Time every_;
};

/// Whether a stated time is the true one, to a microsecond.
inline bool is_same_time(double stated, double seconds) {
    return std::max(stated - seconds, seconds - stated) <= 1e-6 + 1e-12 * seconds;
}

}  // namespace gridhelm
