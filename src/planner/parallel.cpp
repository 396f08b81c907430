#include "planner/parallel.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace gridhelm {

void for_each_item(std::size_t count, const Run& run, const std::function<Worker(Watch&)>& make_worker) {
    if (run.threads < 0) throw InputError(fmt::format("threads is {}, expected 0 (all cores) or more", run.threads));
    if (count == 0) return;
    // Asking for the number of cores starts oneTBB up, which one thread need not pay for.
    const int cores = run.threads == 1 || count == 1 ? 1 : tbb::info::default_concurrency();
    const std::size_t threads = std::min<std::size_t>(count, run.threads == 0 ? cores : std::min(run.threads, cores));
    const std::size_t helping = std::clamp<std::size_t>(count / threads / 64, 1, 16);

    Watch watch(run.progress, count);
    std::atomic<std::size_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto work = [&] {
        try {
            if (next.load() >= count) return;
            const Worker worker = make_worker(watch);
            for (std::size_t first = 0; (first = next.fetch_add(helping)) < count;) {
                const std::size_t end = std::min(first + helping, count);
                for (std::size_t item = first; item < end; ++item) worker(item);
                watch.add_done(end - first);
                watch.poll();
            }
        } catch (...) {
            if (!failed.test_and_set()) failure = std::current_exception();
            watch.stop();
        }
    };

    if (threads == 1) {
        work();
    } else {
        tbb::task_arena(static_cast<int>(threads)).execute([&] {
            tbb::task_group others;
            for (std::size_t i = 1; i < threads; ++i) others.run(work);
            work();
            others.wait();
        });
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace gridhelm
