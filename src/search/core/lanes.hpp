#pragma once

#include <cstdint>

#include "gridhelm/limits.hpp"
#include "model/timing.hpp"

namespace gridhelm {

/// Calls `function` with a zero of the unsigned type that has `lane_bytes` bytes: 2, 4 or 8.
template <class Function>
decltype(auto) with_lane_type(int lane_bytes, const Function& function) {
    if (lane_bytes == 2) return function(std::uint16_t{});
    if (lane_bytes == 4) return function(std::uint32_t{});
    return function(std::uint64_t{});
}

/// The most that a lane may hold. 16-bit sums saturate; wider ones do not, so those keep room to add a bound.
constexpr Ticks lane_limit(int lane_bytes) {
    return lane_bytes == 2 ? 0xffff : lane_bytes == 4 ? 0x7fff'ffff : limits::ticks;
}

}  // namespace gridhelm
