#pragma once

#include <cstddef>
#include <functional>

namespace gridhelm {

/// How many threads to use when `wanted` are asked for; 0 asks for all cores. Only the cores that the calling thread
/// may run on count. Throws InputError if `wanted` is negative.
std::size_t usable_threads(int wanted);

/// A job that any number of threads can share.
struct SharedJob {
    std::function<void()> work;  ///< Takes pieces of the job until none is left to take.
    std::function<void()> stop;  ///< Makes every `work` end soon. Called after an exception, on any thread.
    /// Called often on the calling thread, from the end of its own `work` until the end of the others'.
    std::function<void()> while_waiting = [] {};
};

/// Runs `job` on the calling thread and up to `threads` - 1 new ones, fewer if the system refuses them. The first
/// exception is passed on. No thread outlives the call, so a forked child inherits no pool that lacks its threads.
void run_on_threads(std::size_t threads, const SharedJob& job);

}  // namespace gridhelm
