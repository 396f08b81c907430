#include "cli/pipeline.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "planner/threads.hpp"

namespace gridhelm::cli {
namespace {

/// Pieces take the slots in turn. No stage belongs to one thread, so output and progress go on while a thread waits
/// for input or has run out of work.
class Pipeline {
public:
    Pipeline(std::size_t slots, const Stages& stages) : stages_(stages), slots_(slots), is_worked_(slots) {}

    void work() {
        while (const std::optional<std::size_t> piece = read()) {
            stages_.work(*piece % slots_);
            write_from(*piece);
        }
    }

    void stop_reading() {
        const std::scoped_lock lock(mutex_);
        has_ended_ = true;
        may_read_.notify_one();
    }

private:
    std::optional<std::size_t> read() {
        const std::scoped_lock turn(reading_);
        std::unique_lock lock(mutex_);
        may_read_.wait(lock, [&] { return has_ended_ || read_ - written_ < slots_; });
        if (has_ended_) return std::nullopt;
        lock.unlock();
        try {
            if (stages_.read(read_ % slots_)) return read_++;
        } catch (...) {
            stop_reading();  // Before the next thread has its turn.
            throw;
        }
        stop_reading();
        return std::nullopt;
    }

    /// Whoever finishes the oldest piece writes it, and those after it that are ready.
    void write_from(std::size_t piece) {
        std::unique_lock lock(mutex_);
        is_worked_[piece % slots_] = true;
        if (piece != written_) return;
        for (; is_worked_[piece % slots_]; written_ = ++piece) {
            lock.unlock();
            stages_.write(piece % slots_);
            lock.lock();
            is_worked_[piece % slots_] = false;
            may_read_.notify_one();
        }
    }

    const Stages& stages_;
    const std::size_t slots_;
    std::mutex reading_;  // Guards `read_`. Only its holder waits for `may_read_`.
    std::size_t read_ = 0;
    std::mutex mutex_;  // Guards the rest.
    std::condition_variable may_read_;
    std::vector<bool> is_worked_;
    std::size_t written_ = 0;
    bool has_ended_ = false;
};

}  // namespace

// The affinity mask is left out of this, since it may change between the caller's asking and run_pipeline()'s.
std::size_t pipeline_slots(int threads) {
    if (threads == 1) return 1;
    return 2 * std::size_t{threads > 0 ? static_cast<unsigned>(threads)
                                       : std::max(std::thread::hardware_concurrency(), 1U)};
}

void run_pipeline(int threads, const Stages& stages) {
    constexpr int pieces_before_threads = 4;
    for (int piece = 0; piece < pieces_before_threads; ++piece) {
        if (!stages.read(0)) return;
        stages.work(0);
        stages.write(0);
    }
    Pipeline pipeline(pipeline_slots(threads), stages);
    run_on_threads(usable_threads(threads),
                   {.work = [&] { pipeline.work(); }, .stop = [&] { pipeline.stop_reading(); }});
}

}  // namespace gridhelm::cli
