#pragma once

// Include this before any Highway header. Highway is used header-only: its shared library spends 3 ms on calibrating
// a timer as it loads, which is more than a whole small plan takes. So the choice of target is made here.

#include <cstdint>
#include <type_traits>

#if defined(__aarch64__)
// Every such CPU has NEON, so one target is enough. Highway's names for NEON differ between its versions, so this lists
// what to leave out: SVE, whose vectors cannot be members of a class.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#define HWY_COMPILE_ONLY_STATIC
#else
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#define HWY_DISABLE_PCLMUL_AES
#endif

namespace gridhelm {

/// `baseline` is whatever the compiler may assume: NEON on 64-bit Arm, scalar code on x86.
enum class Simd : std::uint8_t { baseline, sse4, avx2, avx512 };

/// The best that this CPU has.
Simd best_simd();
/// What the searches use: best_simd(), unless GRIDHELM_SIMD or use_simd() names a lower one.
Simd current_simd();
void use_simd(Simd simd);

/// Hides from the compiler how a pointer was made. Left alone, it keeps the address of each row in a register of its
/// own, or a row's old value until it is compared, and spills them.
template <class T>
[[gnu::always_inline]] inline T* pinned(T* pointer) {
    asm("" : "+r"(pointer));
    return pointer;
}

template <class Function>
Function pick_simd(Function baseline, std::type_identity_t<Function> sse4, std::type_identity_t<Function> avx2,
                   std::type_identity_t<Function> avx512) {
    const Simd simd = current_simd();
    if (simd >= Simd::avx512 && avx512 != nullptr) return avx512;
    if (simd >= Simd::avx2 && avx2 != nullptr) return avx2;
    return simd >= Simd::sse4 && sse4 != nullptr ? sse4 : baseline;
}

}  // namespace gridhelm

/// The current target's copy of a function in HWY_NAMESPACE.
#define GRIDHELM_DISPATCH(name)                                                                     \
    ::gridhelm::pick_simd(&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), \
                          HWY_CHOOSE_AVX3(name))
