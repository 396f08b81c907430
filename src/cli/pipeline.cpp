#include "cli/pipeline.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <thread>

namespace gridhelm::cli {

std::size_t pipeline_slots(int threads) {
    if (threads == 1) return 1;
    return 2 * std::size_t{threads > 0 ? static_cast<unsigned>(threads)
                                       : std::max(std::thread::hardware_concurrency(), 1U)};
}

void run_pipeline(int threads, const Stages& stages) {
    constexpr int pieces_before_threads = 4;
    for (int piece = 0; piece < pieces_before_threads; piece += threads == 1 ? 0 : 1) {
        if (!stages.read(0)) return;
        stages.work(0);
        stages.write(0);
    }

    // No more pieces than slots are under way, and they finish in order, so taking slots in turn never reuses one
    // early.
    const std::size_t slots = pipeline_slots(threads);
    std::size_t pieces = 0;
    const auto read = [&](tbb::flow_control& flow) {
        const std::size_t slot = pieces++ % slots;
        if (!stages.read(slot)) flow.stop();
        return slot;
    };
    const auto work = [&](std::size_t slot) {
        stages.work(slot);
        return slot;
    };
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute([&] {
        using tbb::filter_mode;
        tbb::parallel_pipeline(slots,
                               tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, read) &
                                   tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work) &
                                   tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, stages.write));
    });
}

}  // namespace gridhelm::cli
