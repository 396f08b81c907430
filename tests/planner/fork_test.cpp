#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "gridhelm/error.hpp"
#include "model/fork_safe_mutex.hpp"
#include "planner/threads.hpp"
#include "support/await.hpp"
#include "support/random_world.hpp"

namespace gridhelm::testing {
namespace {

/// Forks. The child is killed if it hangs.
pid_t fork_with_alarm() {
    const pid_t child = fork();
    if (child == 0) alarm(60);
    return child;
}

bool succeeds(pid_t child) {
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

bool holds_in_a_child(const std::function<bool()>& claim) {
    const pid_t child = fork_with_alarm();
    if (child == 0) _exit(claim() ? 0 : 1);
    return succeeds(child);
}

/// Repeats `step` on another thread for as long as it lives.
class Meanwhile {
public:
    explicit Meanwhile(const std::function<void()>& step)
        : thread_([this, step] {
              for (; !ends_; ++rounds_) step();
          }) {
        await([&] { return rounds_ > 0; });
    }
    ~Meanwhile() {
        ends_ = true;
        thread_.join();
    }

private:
    std::atomic<bool> ends_ = false;
    std::atomic<int> rounds_ = 0;
    std::thread thread_;
};

TEST(Fork, FindsLocksOpenAndTheirDataWhole) {
    ForkSafeMutex outer;
    ForkSafeMutex inner;
    std::atomic<bool> is_half_done = false;
    const Meanwhile locking([&] {
        const std::scoped_lock first(outer);
        is_half_done = true;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const std::scoped_lock second(inner);
        is_half_done = false;
    });
    for (int round = 0; round < 20; ++round) {
        await([&] { return is_half_done.load(); });
        ASSERT_TRUE(holds_in_a_child([&] {
            const std::scoped_lock first(outer);
            const std::scoped_lock second(inner);
            return !is_half_done;
        }));
    }
}

TEST(Fork, LeavesAChildAPlannerThatOtherThreadsWereUsing) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "GCC 12's AddressSanitizer has an allocator whose locks a child can inherit";
#endif
    Dice dice(5);
    const Planner planner(Map(40, 30), Robot::builtin("rover"));
    const std::vector<Pose> points = dice.poses(planner, 8);
    const Table table = planner.table(points, points);
    const Query short_trip{points[0], {points[0]}};
    const Meanwhile tables([&] { EXPECT_EQ(planner.table(points, points).costs, table.costs); });
    const Meanwhile answers([&] { EXPECT_EQ(planner.answer(short_trip).cost, 0); });
    for (int round = 0; round < 100; ++round) {
        ASSERT_TRUE(holds_in_a_child([&] { return planner.table(points, points).costs == table.costs; }));
    }
}

TEST(Fork, InACallbackCancelsTheChildsCopyOfTheJob) {
    const auto caller = std::this_thread::get_id();
    std::atomic<pid_t> child = -1;
    const auto work = [&] {
        if (std::this_thread::get_id() != caller) await([&] { return child > 0; });
    };
    const auto fork_once = [&] {
        if (child < 0) child = fork_with_alarm();
    };
    try {
        run_on_threads(2, {.work = work, .stop = [] {}, .while_waiting = fork_once});
    } catch (const Cancelled&) {
        if (child == 0) _exit(0);
        throw;
    }
    if (child == 0) _exit(1);
    EXPECT_TRUE(succeeds(child));
}

}  // namespace
}  // namespace gridhelm::testing
