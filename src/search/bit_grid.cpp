#include "search/bit_grid.hpp"

#include "search/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/bit_grid.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Taking several blocks together shares the cost of reading the tests.
template <int blocks>
HWY_INLINE void match_blocks(const BitGrid& grid, std::ptrdiff_t origin, std::span<const Shapes::Test> tests,
                             const std::uint32_t* words, std::uint32_t* out) {
    const hn::CappedTag<std::uint32_t, block_height> d;
    for (std::size_t row = 0; row < block_height; row += hn::Lanes(d)) {
        std::size_t at[blocks];
        hn::Vec<decltype(d)> clear[blocks];
        for (int i = 0; i < blocks; ++i) {
            at[i] = words[i] + row;
            clear[i] = hn::Set(d, ~0U);
        }
        for (const auto& [plane, offset] : tests) {
            const std::uint32_t* west =
                pinned(grid.plane(plane) + origin + (offset.x >> 5) * grid.strip_stride() + offset.y);
            const int shift = offset.x & 31;
            if (shift == 0) {
                for (int i = 0; i < blocks; ++i) clear[i] = hn::And(clear[i], hn::LoadU(d, west + at[i]));
                continue;
            }
            const std::uint32_t* east = pinned(west + grid.strip_stride());
            for (int i = 0; i < blocks; ++i) {
                clear[i] = hn::And(clear[i], hn::Or(hn::ShiftRightSame(hn::LoadU(d, west + at[i]), shift),
                                                    hn::ShiftLeftSame(hn::LoadU(d, east + at[i]), 32 - shift)));
            }
        }
        for (int i = 0; i < blocks; ++i) hn::StoreU(clear[i], d, out + at[i]);
    }
}

void match_all(const BitGrid& grid, std::ptrdiff_t origin, const Shapes& shapes, std::span<const std::uint32_t> words,
               std::uint32_t* out, std::ptrdiff_t shape_stride) {
    for (int shape = 0; shape < shapes.size(); ++shape, out += shape_stride) {
        std::size_t next = 0;
        for (; next + 4 <= words.size(); next += 4)
            match_blocks<4>(grid, origin, shapes.tests(shape), &words[next], out);
        for (; next < words.size(); ++next) match_blocks<1>(grid, origin, shapes.tests(shape), &words[next], out);
    }
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

void match_shapes(const BitGrid& grid, std::ptrdiff_t origin, const Shapes& shapes,
                  std::span<const std::uint32_t> words, std::uint32_t* out, std::ptrdiff_t shape_stride) {
    GRIDHELM_DISPATCH(match_all)(grid, origin, shapes, words, out, shape_stride);
}

}  // namespace gridhelm
#endif
