#pragma once

#include <mutex>

namespace gridhelm {

/// Any number of threads may hold this at once, and fork() waits until none does. So a holder must not call a user's
/// callback, which may fork or wait for a thread that does.
///
/// The first use of a local static takes a lock that a child can inherit locked, and so does std::call_once. The
/// library uses neither, and holds this around other libraries' code that does.
struct NoFork {
    static void lock();
    static void unlock();
};
inline constexpr NoFork no_fork;

/// The lock for data that threads share. A forked child finds it open and the data whole, since it holds `no_fork`.
class ForkSafeMutex {
public:
    void lock() {
        NoFork::lock();
        mutex_.lock();
    }
    void unlock() {
        mutex_.unlock();
        NoFork::unlock();
    }

private:
    std::mutex mutex_;
};

}  // namespace gridhelm
