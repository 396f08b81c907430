#include "planner/parallel.hpp"

#include <algorithm>
#include <atomic>

#include "planner/threads.hpp"

namespace gridhelm {

void for_each_item(std::size_t count, JobControl& control, const std::function<Worker()>& make_worker) {
    const std::size_t size = std::clamp<std::size_t>(count / usable_threads(control.run().threads) / 64, 1, 16);
    for_each_group(count, size, control, [&]() -> GroupWorker {
        return [worker = make_worker()](std::size_t first, std::size_t end) {
            for (std::size_t item = first; item < end; ++item) worker(item);
        };
    });
}

void for_each_group(std::size_t count, std::size_t size, JobControl& control,
                    const std::function<GroupWorker()>& make_worker) {
    control.expect(count);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        if (next.load() >= count) return;
        const GroupWorker worker = make_worker();
        for (std::size_t first = 0; (first = next.fetch_add(size)) < count;) {
            const std::size_t end = std::min(first + size, count);
            worker(first, end);
            control.add_done(end - first);
            control.poll();
        }
    };
    run_on_threads(std::min(usable_threads(control.run().threads), (count + size - 1) / size),
                   {.work = work, .stop = [&] { control.stop(); }, .while_waiting = [&] { control.poll(); }});
}

}  // namespace gridhelm
