#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <thread>

#include "gridhelm/error.hpp"

namespace gridhelm {

/// Reports one job's progress on the thread that began it, and lets any of its threads learn that it is to stop.
class JobControl {
public:
    using Callback = std::function<bool(std::size_t done, std::size_t total)>;

    /// `callback` may be empty, and must outlive the control.
    JobControl(const Callback& callback, std::size_t total) : callback_(callback), total_(total) {}

    void add_done(std::size_t count) { done_.fetch_add(count, std::memory_order_relaxed); }
    /// Items of the job that are not yet done.
    std::size_t to_come() const { return total_ - done_.load(std::memory_order_relaxed); }
    void stop() { stopped_.store(true, std::memory_order_relaxed); }
    bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

    /// Throws Cancelled once the job is to stop.
    void poll() {
        if (callback_ && std::this_thread::get_id() == owner_ && is_due() && !callback_(done_.load(), total_)) stop();
        if (stopped()) throw Cancelled();
    }

private:
    bool is_due() {
        const auto now = std::chrono::steady_clock::now();
        if (now < due_) return false;
        // The first poll only starts the timer, so that a short job never calls back.
        const bool started = due_ != std::chrono::steady_clock::time_point{};
        due_ = now + std::chrono::milliseconds(50);
        return started;
    }

    const Callback& callback_;
    std::size_t total_;
    std::thread::id owner_ = std::this_thread::get_id();
    std::chrono::steady_clock::time_point due_{};
    std::atomic<std::size_t> done_ = 0;
    std::atomic<bool> stopped_ = false;
};

}  // namespace gridhelm
