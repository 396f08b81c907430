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

void match_rows(const BitGrid& grid, std::span<const Shapes::Test> tests, std::ptrdiff_t at, int rows,
                std::uint32_t* out) {
    const hn::CappedTag<std::uint32_t, block_height> d;
    for (int row = 0; row < rows; row += static_cast<int>(hn::Lanes(d))) {
        auto clear = hn::Set(d, ~0U);
        for (const auto& [plane, offset] : tests) {
            const std::uint32_t* west = grid.plane(plane) + at + (offset.x >> 5) * grid.strip_stride() + offset.y + row;
            const int shift = offset.x & 31;
            // In two steps, since a shift by 32 is undefined.
            const auto east = hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(d, west + grid.strip_stride())), 31 - shift);
            clear = hn::And(clear, hn::Or(hn::ShiftRightSame(hn::LoadU(d, west), shift), east));
        }
        hn::StoreU(clear, d, out + row);
    }
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

void match_shape(const BitGrid& grid, std::span<const Shapes::Test> tests, std::ptrdiff_t at, int rows,
                 std::uint32_t* out) {
    GRIDHELM_DISPATCH(match_rows)(grid, tests, at, rows, out);
}

}  // namespace gridhelm
#endif
