#include <gtest/gtest.h>
#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <thread>

#include "planner/parallel.hpp"
#include "planner/threads.hpp"
#include "support/await.hpp"

namespace gridhelm::testing {
namespace {

/// Runs two items on two threads. The caller's ends as soon as the other has begun, which then does `last_item`.
void run_with_idle_caller(const decltype(Run::progress)& progress, const std::function<void(JobControl&)>& last_item) {
    const auto caller = std::this_thread::get_id();
    std::atomic<int> begun = 0;
    const Run run{.threads = 2, .progress = progress};
    JobControl control(run);
    for_each_item(2, control, [&]() -> Worker {
        return [&](std::size_t) {
            ++begun;
            await([&] { return begun == 2; });
            if (std::this_thread::get_id() != caller) last_item(control);
        };
    });
}

TEST(Jobs, ReportOnTheCallingThreadAfterItHasRunOutOfWork) {
    if (usable_threads(2) < 2) GTEST_SKIP() << "needs two cores";
    const auto caller = std::this_thread::get_id();
    std::atomic<int> reports = 0;
    const auto count = [&](std::size_t done, std::size_t total) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        if (done == 1 && total == 2) ++reports;
        return true;
    };
    run_with_idle_caller(count, [&](JobControl&) { await([&] { return reports >= 3; }); });
    EXPECT_GE(reports, 3);
}

TEST(Jobs, StopAfterTheCallingThreadHasRunOutOfWork) {
    if (usable_threads(2) < 2) GTEST_SKIP() << "needs two cores";
    const auto until_stopped = [](JobControl& control) { await([&] { return control.stopped(); }); };
    EXPECT_THROW(run_with_idle_caller([](std::size_t, std::size_t) { return false; }, until_stopped), Cancelled);
    const auto fail = [](std::size_t, std::size_t) -> bool { throw std::range_error("from the callback"); };
    EXPECT_THROW(run_with_idle_caller(fail, until_stopped), std::range_error);
    EXPECT_THROW(run_with_idle_caller({}, [](JobControl&) { throw std::range_error("from a worker"); }),
                 std::range_error);
}

#ifdef __GLIBC__
TEST(Jobs, UseOnlyTheCoresOfTheAffinityMask) {
    std::thread([] {
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
        EXPECT_EQ(usable_threads(0), 1U);
        EXPECT_EQ(usable_threads(8), 1U);
    }).join();
}

TEST(RefusedThreads, LeaveTheJobToTheCaller) {
    pthread_attr_t usual;
    pthread_attr_t impossible;
    pthread_getattr_default_np(&usual);
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, std::size_t{1} << 60);
    pthread_setattr_default_np(&impossible);
    std::atomic<int> workers = 0;
    EXPECT_NO_THROW(run_on_threads(4, {.work = [&] { ++workers; }, .stop = [] {}}));
    pthread_setattr_default_np(&usual);
    EXPECT_EQ(workers, 1);
}
#endif

}  // namespace
}  // namespace gridhelm::testing
