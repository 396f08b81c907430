#include "model/fork_safe_mutex.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace gridhelm {
namespace {

// Each side raises its own count before it reads the other's, so at least one of them sees the other.
constinit std::atomic<int> forking_threads = 0;
constinit std::atomic<int> locking_threads = 0;
constinit thread_local int locks_held = 0;

void wait_for_none(const std::atomic<int>& threads) {
    while (threads > 0) std::this_thread::sleep_for(std::chrono::microseconds(50));
}

void before_fork() {
    ++forking_threads;
    wait_for_none(locking_threads);
}

void in_parent() { --forking_threads; }

void in_child() {
    forking_threads = 0;
    locking_threads = 0;
}

[[maybe_unused]] const int registered = pthread_atfork(before_fork, in_parent, in_child);

}  // namespace

void NoFork::lock() {
    // A thread that holds it already must go on, since the fork is waiting for it.
    if (locks_held++ == 0) {
        for (++locking_threads; forking_threads > 0; ++locking_threads) {
            --locking_threads;
            wait_for_none(forking_threads);
        }
    }
}

void NoFork::unlock() {
    if (--locks_held == 0) --locking_threads;
}

}  // namespace gridhelm
