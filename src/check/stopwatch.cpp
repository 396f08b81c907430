#include "check/stopwatch.hpp"

#include <cmath>
#include <cstdlib>

#include "gridhelm/error.hpp"
#include "model/tick_choice.hpp"

namespace gridhelm {

Stopwatch::Stopwatch(const Robot& robot, const Timing& timing)
    : robot_(robot),
      timing_(timing),
      grid_(timing.durations().refined()),
      per_tick_(grid_.per_second() / timing.durations().per_second()),
      every_(timing.every() * per_tick_) {}

Stopwatch::Time Stopwatch::from_seconds(double seconds) const {
    const double whole = std::floor(seconds);
    return static_cast<Time>(whole) * grid_.per_second() +
           std::llround((seconds - whole) * static_cast<double>(grid_.per_second()));
}

Nanos Stopwatch::nanos(Time time) const {
    if (time > grid_.floor(end_of_schedules)) throw LimitError("the plan goes on past the end of any schedule");
    return grid_.nanos(static_cast<Ticks>(time));
}

// A plan file does not say what tick it was timed with. It may be another map's, or a millisecond, to which a curve
// and each straight step that it stands for was rounded up. A command that all of those time alike gets no leeway.
Stopwatch::Time Stopwatch::end_of(const Command& command, Ticks cost, double weight, Time now,
                                  std::optional<double> stamp) const {
    const Time end = now + timing_.duration(command, cost) * per_tick_;
    if (!stamp || is_same_time(*stamp, seconds(end)) || robot_.spec().ticks_per_second) return end;
    const double slowness = timing_.time_is_cost() ? command.penalty * weight : 1;
    const double takes = command.time * slowness;
    const double milliseconds = takes * 1000;
    if (command.path.empty() && std::abs(milliseconds - std::round(milliseconds)) < rounding_slack(milliseconds))
        return end;
    const int roundings = command.path.empty() ? 1 : 2 + std::max(std::abs(command.move.x), std::abs(command.move.y));
    const double share = (command.path.empty() ? 1 : 2.5) * tick_tolerance;
    const double stated = *stamp - seconds(now);
    const double longest = takes * (1 + share) + 0.001 * roundings * (command.path.empty() ? 1 : slowness);
    return stated >= takes * (1 - share) && stated <= longest ? std::max(from_seconds(*stamp), now + 1) : end;
}

std::optional<Stopwatch::Time> Stopwatch::next_strike(Time now) const {
    return every_ == 0 ? std::nullopt : std::optional((now / every_ + 1) * every_);
}

int Stopwatch::mode_after(int mode, Time now, Time end) const {
    return every_ == 0 ? mode : robot_.shifted(mode, static_cast<std::int64_t>(end / every_ - now / every_));
}

}  // namespace gridhelm
