#include "model/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "gridhelm/error.hpp"

namespace gridhelm {
namespace {

double memory_there_is() {
    double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
    }
    // A container's cap kills the process instead of failing an allocation.
    if (double cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap) bytes = std::min(bytes, cap);
    return bytes;
}

}  // namespace

void require_memory(double bytes, std::string_view purpose) {
    constexpr double too_little_to_ask = 32e6;
    if (bytes < too_little_to_ask) return;
    const double available = memory_there_is();
    if (bytes > 0.9 * available) {
        throw LimitError(
            fmt::format("{} needs {:.1f} GB of memory, and there is {:.1f} GB", purpose, bytes / 1e9, available / 1e9));
    }
}

}  // namespace gridhelm
