#include "search/core/bit_grid.hpp"

#include "search/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/core/bit_grid.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Taking several blocks together shares the cost of reading the tests.
template <int blocks>
HWY_INLINE void match_blocks(const BitGrid& grid, std::ptrdiff_t origin, std::span<const Stencils::Test> tests,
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

void match_all(const BitGrid& grid, std::ptrdiff_t origin, const Stencils& stencils,
               std::span<const std::uint32_t> words, std::uint32_t* out, std::ptrdiff_t stencil_stride) {
    for (int stencil = 0; stencil < stencils.size(); ++stencil, out += stencil_stride) {
        std::size_t next = 0;
        for (; next + 4 <= words.size(); next += 4)
            match_blocks<4>(grid, origin, stencils.tests(stencil), &words[next], out);
        for (; next < words.size(); ++next) match_blocks<1>(grid, origin, stencils.tests(stencil), &words[next], out);
    }
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

void match_stencils(const BitGrid& grid, std::ptrdiff_t origin, const Stencils& stencils,
                    std::span<const std::uint32_t> words, std::uint32_t* out, std::ptrdiff_t stencil_stride) {
    GRIDHELM_DISPATCH(match_all)(grid, origin, stencils, words, out, stencil_stride);
}

}  // namespace gridhelm
#endif
