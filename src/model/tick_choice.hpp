#pragma once

#include <cstdint>
#include <vector>

// How many ticks make a second. The fewer, the longer a route can be before its cost outgrows 16-bit lanes.
namespace gridhelm {

/// The most by which a tick may change a command's time, as a share of it.
inline constexpr double tick_tolerance = 0.001;

/// The fewest on which all `times` are whole. Where a million would not do, the fewest that bring each within
/// tick_tolerance of a whole number; plain times such as 0.1 s or 1/300 s then still are exact. It is a multiple
/// of `required`.
std::int64_t coarsest_tick(std::vector<double> times, std::int64_t required);

/// The same for times that are then multiplied by weights and rounded up. The weights are multiples of `weight_step`,
/// which is below 1, and 0 if there is no such number.
std::int64_t tick_for_fractional_weights(std::vector<double> times, std::int64_t required, double weight_step);

/// The fewest on which `time` is whole, or 0 if a million would not do.
std::int64_t exact_tick(double time);

}  // namespace gridhelm
