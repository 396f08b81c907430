#include "model/time_grid.hpp"

#include <fmt/format.h>

#include <numeric>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"

namespace gridhelm {

void require_moment(double seconds, const char* what) {
    if (seconds >= 0 && seconds <= limits::moment) return;
    throw InputError(fmt::format("{} is {}, expected 0 to {} seconds", what, seconds, limits::moment));
}

TimeGrid TimeGrid::refined() const {
    const std::int64_t with_micros = std::lcm(per_second_, std::int64_t{1'000'000});
    return TimeGrid(with_micros <= nanos_per_second ? with_micros : nanos_per_second / per_second_ * per_second_);
}

// One division of whole numbers, so that 0.1 s and 0.2 s make 0.3 s.
double TimeGrid::offset_seconds(Nanos start, Ticks elapsed) const {
    if (elapsed >= forever) return never;
    if (holds(start)) return seconds(floor(start) + elapsed);
    const TimeGrid fine = refined();
    const __int128 ticks = fine.ceil(start) + __int128{elapsed} * (fine.per_second_ / per_second_);
    return static_cast<double>(ticks) / static_cast<double>(fine.per_second_);
}

// Whole seconds are split off, which keeps both products below 2^63.
Nanos TimeGrid::nearest_nanos(Ticks ticks) const {
    return ticks / per_second_ * nanos_per_second +
           (ticks % per_second_ * nanos_per_second + per_second_ / 2) / per_second_;
}

Ticks TimeGrid::last_tick_until(Nanos time) const {
    const Ticks below =
        time / nanos_per_second * per_second_ + time % nanos_per_second * per_second_ / nanos_per_second;
    return nearest_nanos(below + 1) <= time ? below + 1 : below;
}

Ticks TimeGrid::ticks_to_repeat(Nanos period) const {
    const Nanos shortest_whole = nanos_per_second / std::gcd(nanos_per_second, per_second_);
    const Nanos both = common_period(period, shortest_whole);
    return both >= forever ? forever : floor(both);
}

std::int64_t common_period(std::int64_t a, std::int64_t b) {
    if (a >= forever || b >= forever) return forever;
    if (a % b == 0) return a;
    const std::int64_t factor = b / std::gcd(a, b);
    return a > end_of_schedules / factor ? forever : a * factor;
}

}  // namespace gridhelm
