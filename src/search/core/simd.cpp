#include "search/core/simd.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <string>

#include "gridhelm/error.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

Simd asked_for() {
    const char* wanted = std::getenv("GRIDHELM_SIMD");
    if (wanted == nullptr || *wanted == '\0') return best_simd();
    const std::array<std::string, 4> names{"baseline", "sse4", "avx2", "avx512"};
    const auto* name = std::ranges::find_if(names, [&](const std::string& known) { return same_name(known, wanted); });
    if (name == names.end()) throw InputError(unknown_name("GRIDHELM_SIMD", wanted, names));
    return std::min(best_simd(), static_cast<Simd>(name - names.begin()));
}

// Not a local static, whose first use takes a lock that a forked child could inherit.
constexpr auto undecided = static_cast<Simd>(0xff);
constinit std::atomic<Simd> chosen = undecided;

}  // namespace

Simd best_simd() {
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("sse4.2")) return Simd::baseline;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
        return Simd::sse4;
    }
    const bool avx512 =
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return avx512 ? Simd::avx512 : Simd::avx2;
#else
    return Simd::baseline;
#endif
}

Simd current_simd() {
    if (Simd simd = chosen.load(std::memory_order_relaxed); simd == undecided) {
        chosen.compare_exchange_strong(simd, asked_for());
    }
    return chosen.load(std::memory_order_relaxed);
}

void use_simd(Simd simd) { chosen = std::min(simd, best_simd()); }

}  // namespace gridhelm
