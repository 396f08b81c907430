#pragma once

#include <cstddef>
#include <functional>

namespace gridhelm::cli {

/// What happens to each piece of a stream, which the caller keeps in one of pipeline_slots() places.
struct Stages {
    std::function<bool(std::size_t slot)> read;   ///< One at a time; false, with nothing read, at the end.
    std::function<void(std::size_t slot)> work;   ///< Several at once.
    std::function<void(std::size_t slot)> write;  ///< One at a time, in the order of reading.
};

/// 0 threads are all cores.
std::size_t pipeline_slots(int threads);
/// A short stream starts no thread.
void run_pipeline(int threads, const Stages& stages);

}  // namespace gridhelm::cli
