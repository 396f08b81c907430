#pragma once

#include <cstdint>

/// Chosen to stay apart for colour-blind readers; start, goal and obstacle differ in shape as well.
namespace gridhelm::drawing::palette {

inline constexpr std::uint32_t white = 0xffffff;
inline constexpr std::uint32_t ink = 0x1f2933;
inline constexpr std::uint32_t faint_ink = 0x5f6b7a;
inline constexpr std::uint32_t blocked = 0x76818f;
inline constexpr std::uint32_t pale_blocked = 0xcdd2d9;  ///< Under a field, whose dearest colours are dark.
inline constexpr std::uint32_t no_entry = 0xc1c8d1;      ///< An infinite weight.
inline constexpr std::uint32_t lightest = 0xfbf3dc;      ///< Weights.
inline constexpr std::uint32_t heaviest = 0xc99a4b;
inline constexpr std::uint32_t one_way = 0xe9eef3;
inline constexpr std::uint32_t route = 0x0b63c5;
inline constexpr std::uint32_t start = 0x00966d;
inline constexpr std::uint32_t goal = 0xd1431f;
inline constexpr std::uint32_t reached = 0xd5e7fa;
inline constexpr std::uint32_t obstacle = 0xf0245c;
inline constexpr std::uint32_t closed = 0xf08a00;
inline constexpr std::uint32_t closes = 0xffd9a8;
inline constexpr std::uint32_t others = 0x9455b8;

}  // namespace gridhelm::drawing::palette
