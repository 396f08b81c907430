#include "model/tick_choice.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"
#include "model/time_grid.hpp"

namespace gridhelm {
namespace {

/// For all `times`, each multiplied by `factor`; 0 if a million would not do.
std::int64_t exact_tick(const std::vector<double>& times, double factor, std::int64_t per_second) {
    for (const double time : times) {
        per_second = std::lcm(per_second, gridhelm::exact_tick(time * factor));
        if (per_second == 0 || per_second > limits::ticks_per_second) return 0;
    }
    return per_second;
}

/// Keeps as many of the sorted `times` exact as it can, the shortest first, without splitting the very shortest into
/// more ticks than the irrational ones will need anyway.
std::int64_t tick_for_plain_times(const std::vector<double>& times, std::int64_t per_second) {
    constexpr double most_ticks_of_shortest = 100;
    for (const double time : times) {
        const std::int64_t with_this = std::lcm(per_second, gridhelm::exact_tick(time));
        if (with_this != 0 && with_this <= nanos_per_second &&
            static_cast<double>(with_this) * times.front() <= most_ticks_of_shortest)
            per_second = with_this;
    }
    return per_second;
}

/// The least multiple of `per_second` that is at least `wanted`, but no finer than nanoseconds.
std::int64_t multiple_from(std::int64_t per_second, double wanted) {
    const Ticks factor = round_up(std::min(wanted, 1e9) / static_cast<double>(per_second));
    return per_second * std::clamp<Ticks>(factor, 1, nanos_per_second / per_second);
}

}  // namespace

// The convergents of a continued fraction are the only denominators that can be the least.
std::int64_t exact_tick(double time) {
    double rest = time - std::floor(time);
    for (double before = 0, per_second = 1; per_second <= limits::ticks_per_second;) {
        const double ticks = time * per_second;
        if (ticks > limits::ticks || (ticks > 0.5 && is_whole(ticks))) return static_cast<std::int64_t>(per_second);
        if (rest == 0) break;
        const double term = std::floor(1 / rest);
        rest = 1 / rest - term;
        before = std::exchange(per_second, term * per_second + before);
    }
    return 0;
}

std::int64_t coarsest_tick(std::vector<double> times, std::int64_t required) {
    sort_unique(times);
    if (const std::int64_t exact = exact_tick(times, 1, required)) return exact;
    const std::int64_t step = multiple_from(tick_for_plain_times(times, required), 1 / times.front());
    // It ends by the time that the shortest has 500 ticks.
    for (std::int64_t per_second = step;; per_second += step) {
        const auto is_close = [&](double time) {
            const double ticks = time * static_cast<double>(per_second);
            return std::abs(std::round(ticks) - ticks) < 0.99 * tick_tolerance * ticks;
        };
        if (std::ranges::all_of(times, is_close) || per_second + step > nanos_per_second) return per_second;
    }
}

std::int64_t tick_for_fractional_weights(std::vector<double> times, std::int64_t required, double weight_step) {
    if (times.empty()) return required;
    sort_unique(times);
    // With this many, rounding up changes even the cheapest command by less than the tolerance.
    const double enough = std::max(1 / times.front(), 1.0) / tick_tolerance;
    const std::int64_t unweighted = exact_tick(times, 1, required);
    const std::int64_t exact = exact_tick(times, weight_step, required);
    constexpr double price_of_exactness = 10;
    if (exact != 0 && static_cast<double>(exact) <= price_of_exactness * enough) return exact;
    return multiple_from(unweighted != 0 ? unweighted : tick_for_plain_times(times, required), enough);
}

}  // namespace gridhelm
