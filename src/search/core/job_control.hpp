#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#include "gridhelm/error.hpp"
#include "gridhelm/run.hpp"
#include "model/fork_safe_mutex.hpp"

namespace gridhelm {

/// Reports one job's progress and statistics on the thread that began it, and tells all its threads when to stop.
class JobControl {
public:
    /// `run` must outlive it.
    explicit JobControl(const Run& run) : run_(run) {}

    const Run& run() const { return run_; }
    /// Counts progress from 0 again. Only while no other thread is at work.
    void expect(std::size_t total) {
        total_ = total;
        done_ = 0;
    }
    void add_done(std::size_t count) { done_.fetch_add(count, std::memory_order_relaxed); }
    /// Items of the job that are not yet done.
    std::size_t to_come() const { return total_ - done_.load(std::memory_order_relaxed); }
    void stop() { stopped_.store(true, std::memory_order_relaxed); }
    bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

    /// Throws Cancelled once the job is to stop.
    void poll() {
        if (run_.progress && std::this_thread::get_id() == owner_ && is_due() && !run_.progress(done_.load(), total_))
            stop();
        if (stopped()) throw Cancelled();
    }

    /// Counts one run of a search.
    void record(std::string_view name, std::size_t work, bool gave_up = false) {
        if (!run_.stats) return;
        const std::scoped_lock lock(recording_);
        auto stats = std::ranges::find(stats_, name, &SearchStats::name);
        if (stats == stats_.end()) stats = stats_.insert(stats, {std::string(name)});
        ++stats->runs;
        stats->gave_up += gave_up ? 1 : 0;
        stats->work += static_cast<std::int64_t>(work);
    }
    /// Once, at the end of the job.
    void report() const {
        for (const SearchStats& stats : stats_) run_.stats(stats);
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

    const Run& run_;
    std::size_t total_ = 1;
    std::thread::id owner_ = std::this_thread::get_id();
    std::chrono::steady_clock::time_point due_{};
    std::atomic<std::size_t> done_ = 0;
    std::atomic<bool> stopped_ = false;
    ForkSafeMutex recording_;
    std::vector<SearchStats> stats_;
};

}  // namespace gridhelm
