#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "gridhelm/map.hpp"

namespace gridhelm {

using Ticks = std::int64_t;
/// Nanoseconds: the unit of a schedule, which belongs to no planner.
using Nanos = std::int64_t;
inline constexpr Nanos nanos_per_second = 1'000'000'000;

/// Later than any real time, with room to add and to double.
inline constexpr Ticks forever = Ticks{1} << 61;

/// Moments are counted in halves, of ticks or of nanoseconds, so that ends can be open or closed: 2t is the instant
/// t, and 2t + 1 is all that lies strictly between t and t + 1.
using Moment = std::int64_t;
/// The latest time whose moment is below `forever` in any unit: some way past limits::moment.
inline constexpr Nanos end_of_schedules = 1'100'000'000 * nanos_per_second;

/// Both ends are included.
struct Interval {
    Moment first = forever;
    Moment last = forever;
};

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

/// The nearest; but a double that stands for whole microseconds gives exactly those, however large it is.
inline Nanos to_nanos(double seconds) {
    if (const auto plain = static_cast<Nanos>(seconds); static_cast<double>(plain) == seconds)
        return plain * nanos_per_second;
    const double micros = seconds * 1e6;
    const auto whole = static_cast<Nanos>(std::llround(micros));
    const double rest = micros - static_cast<double>(whole);
    if (std::max(rest, -rest) <= rounding_slack(micros)) return whole * 1000;
    return whole * 1000 - 500 + static_cast<Nanos>(rest * 1000 + 500.5);
}

/// Throws InputError, naming `what`, unless `seconds` is from 0 to limits::moment.
void require_moment(double seconds, const char* what);

inline Nanos checked_nanos(double seconds, const char* what) {
    require_moment(seconds, what);
    return to_nanos(seconds);
}

/// Ticks of one length, from time 0. A tick that falls between two nanoseconds counts as the nearer.
class TimeGrid {
public:
    /// At most a tick to the nanosecond.
    explicit TimeGrid(std::int64_t per_second = 1)
        : per_second_(per_second), tick_(nanos_per_second % per_second == 0 ? nanos_per_second / per_second : 0) {}

    std::int64_t per_second() const { return per_second_; }
    /// With each tick split so that microseconds fall on ticks too, or else into parts of under two nanoseconds.
    TimeGrid refined() const;

    double seconds(Ticks ticks) const {
        return ticks >= forever ? never : static_cast<double>(ticks) / static_cast<double>(per_second_);
    }
    /// The time `elapsed` ticks after `start`, which need not be on a tick.
    double seconds_after(Nanos start, Ticks elapsed) const {
        return start == 0 ? seconds(elapsed) : offset_seconds(start, elapsed);
    }

    /// For a tick up to end_of_schedules.
    Nanos nanos(Ticks ticks) const { return tick_ != 0 ? ticks * tick_ : nearest_nanos(ticks); }
    /// The last tick that is not after `time`.
    Ticks floor(Nanos time) const { return tick_ != 0 ? time / tick_ : last_tick_until(time); }
    Ticks ceil(Nanos time) const { return time == 0 ? 0 : floor(time - 1) + 1; }
    bool holds(Nanos time) const { return time == 0 || nanos(floor(time)) == time; }
    /// Whether every multiple of `step` is on a tick.
    bool holds_multiples_of(Nanos step) const { return tick_ != 0 && step % tick_ == 0; }
    /// The fewest ticks that make a whole number of `period`s; `forever` if that is, or they are too many.
    Ticks ticks_to_repeat(Nanos period) const;

    /// From half nanoseconds to the half tick that holds them.
    Moment half_tick_of(Moment half_nanos) const {
        if (half_nanos >= forever) return forever;
        const Ticks tick = floor(half_nanos / 2);
        return 2 * tick + (2 * nanos(tick) == half_nanos ? 0 : 1);
    }
    /// From a half tick to its first half nanosecond.
    Moment start_of(Moment half_tick) const { return 2 * nanos(half_tick / 2) + half_tick % 2; }

    friend bool operator==(const TimeGrid&, const TimeGrid&) = default;

private:
    double offset_seconds(Nanos start, Ticks elapsed) const;
    Nanos nearest_nanos(Ticks ticks) const;
    Ticks last_tick_until(Nanos time) const;

    std::int64_t per_second_;
    Nanos tick_;  // 0 if it is not whole.
};

/// The least common multiple, or `forever` if that is past end_of_schedules.
std::int64_t common_period(std::int64_t a, std::int64_t b);

}  // namespace gridhelm
