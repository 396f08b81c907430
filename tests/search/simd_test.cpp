#include "search/core/simd.hpp"

#include <gtest/gtest.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/simd_test.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include <hwy/highway.h>

namespace gridhelm::HWY_NAMESPACE {
std::int64_t compiled_target() { return HWY_TARGET; }
}  // namespace gridhelm::HWY_NAMESPACE

#if HWY_ONCE
#include "search/sweep/sweep.hpp"
#include "support/expect_plan.hpp"

namespace gridhelm {
namespace {

/// Highway's targets that may stand for `simd`. A build for a newer x86 CPU raises them all, so any better one passes.
std::int64_t targets_for([[maybe_unused]] Simd simd) {
#if defined(__aarch64__) && defined(HWY_ALL_NEON)
    return HWY_ALL_NEON;
#elif defined(__aarch64__) && defined(HWY_NEON_WITHOUT_AES)
    return HWY_NEON | HWY_NEON_WITHOUT_AES;
#elif defined(__aarch64__)
    return HWY_NEON;
#else
    if (simd == Simd::baseline) return HWY_STATIC_TARGET;
    return HWY_AVX3 | (simd <= Simd::avx2 ? HWY_AVX2 : 0) | (simd == Simd::sse4 ? HWY_SSE4 : 0);
#endif
}

TEST(Simd, RunsTheCpusVectorInstructions) {
    testing::on_every_target([] {
        const std::int64_t target = GRIDHELM_DISPATCH(compiled_target)();
        EXPECT_NE(target & targets_for(current_simd()), 0) << "Highway's target is " << target;
        EXPECT_GE(tile_width_for(2), target == HWY_SCALAR ? 1 : 8);
    });
}

}  // namespace
}  // namespace gridhelm
#endif
