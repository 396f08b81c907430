#include "planner/parallel.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace gridhelm {

namespace {

std::size_t threads_for(std::size_t pieces, const Run& run) {
    if (run.threads < 0) throw InputError(fmt::format("threads is {}, expected 0 (all cores) or more", run.threads));
    // Asking for the number of cores starts oneTBB up, which one thread need not pay for.
    if (run.threads == 1 || pieces <= 1) return 1;
    const int cores = tbb::info::default_concurrency();
    return std::min<std::size_t>(pieces, run.threads == 0 ? cores : std::min(run.threads, cores));
}

}  // namespace

void for_each_item(std::size_t count, const Run& run, const std::function<Worker(Watch&)>& make_worker) {
    const std::size_t size = std::clamp<std::size_t>(count / threads_for(count, run) / 64, 1, 16);
    for_each_group(count, size, run, [&](Watch& watch) -> GroupWorker {
        return [worker = make_worker(watch)](std::size_t first, std::size_t end) {
            for (std::size_t item = first; item < end; ++item) worker(item);
        };
    });
}

void for_each_group(std::size_t count, std::size_t size, const Run& run,
                    const std::function<GroupWorker(Watch&)>& make_worker) {
    const std::size_t threads = threads_for((count + size - 1) / size, run);
    Watch watch(run.progress, count);
    std::atomic<std::size_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto work = [&] {
        try {
            if (next.load() >= count) return;
            const GroupWorker worker = make_worker(watch);
            for (std::size_t first = 0; (first = next.fetch_add(size)) < count;) {
                const std::size_t end = std::min(first + size, count);
                worker(first, end);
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
