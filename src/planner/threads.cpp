#include "planner/threads.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <tuple>
#include <vector>

#include "gridhelm/error.hpp"

namespace gridhelm {
namespace {

int usable_cores() {
#ifdef __linux__
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

/// The threads that join the calling one for a job.
class Team {
public:
    explicit Team(const SharedJob& job) : job_(job) {}

    /// False if the system refuses, or if a thread has already run out of work.
    bool add_thread() try {
        if (finished_ > 0) return false;
        threads_.emplace_back([this] {
            attempt(job_.work);
            const std::scoped_lock lock(mutex_);
            ++finished_;
            one_finished_.notify_one();
        });
        return true;
    } catch (const std::exception&) {
        return false;
    }

    void attempt(const std::function<void()>& step) {
        if (failed_) return;
        try {
            step();
        } catch (...) {
            if (!failed_.exchange(true)) failure_ = std::current_exception();
            job_.stop();
        }
    }

    bool finishes_within(std::chrono::milliseconds time) {
        std::unique_lock lock(mutex_);
        return one_finished_.wait_for(lock, time, [&] { return finished_ == threads_.size(); });
    }

    void join() {
        for (std::thread& thread : threads_) thread.join();
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    const SharedJob& job_;
    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable one_finished_;
    std::atomic<std::size_t> finished_ = 0;
    std::atomic<bool> failed_ = false;
    std::exception_ptr failure_;
};

}  // namespace

std::size_t usable_threads(int wanted) {
    if (wanted < 0) throw InputError(fmt::format("threads is {}, expected 0 (all cores) or more", wanted));
    if (wanted == 1) return 1;
    return wanted == 0 ? usable_cores() : std::min(wanted, usable_cores());
}

void run_on_threads(std::size_t threads, const SharedJob& job) {
    if (threads <= 1) return job.work();
    const pid_t process = getpid();
    auto team = std::make_unique<Team>(job);
    for (std::size_t count = 1; count < threads && team->add_thread();) ++count;
    team->attempt(job.work);
    while (getpid() == process) {
        if (team->finishes_within(std::chrono::milliseconds(10))) return team->join();
        team->attempt(job.while_waiting);
    }
    // A callback forked, and this is the child. It has none of the team's threads, so it can neither wait for them nor
    // destroy their handles.
    std::ignore = team.release();
    throw Cancelled();
}

}  // namespace gridhelm
