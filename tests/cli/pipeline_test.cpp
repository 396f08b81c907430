#include "cli/pipeline.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <vector>

#include "planner/threads.hpp"
#include "support/await.hpp"

namespace gridhelm::testing {
namespace {

/// A stream of the numbers below 1000, with a hook in each stage.
struct Numbers {
    std::function<void(int)> reading = [](int) {};
    std::function<void(int)> working = [](int) {};
    std::function<void(int)> writing = [](int) {};
    std::atomic<int> written = 0;

    void run(int threads) {
        std::vector<int> slots(cli::pipeline_slots(threads));
        int next = 0;
        const auto read = [&](std::size_t slot) {
            reading(next);
            return (slots.at(slot) = next++) < 1000;
        };
        const auto write = [&](std::size_t slot) {
            writing(slots[slot]);
            EXPECT_EQ(slots[slot], written++);
        };
        cli::run_pipeline(threads, {read, [&](std::size_t slot) { working(slots[slot]); }, write});
    }
};

TEST(Pipeline, WritesInTheOrderOfReading) {
    for (const int threads : {0, 1, 2, 7}) {
        Numbers numbers;
        numbers.working = [](int number) { std::this_thread::sleep_for(std::chrono::microseconds(number % 7 * 30)); };
        numbers.run(threads);
        EXPECT_EQ(numbers.written, 1000);
    }
}

TEST(Pipeline, WritesWhileAThreadWaitsForInput) {
    Numbers numbers;
    numbers.reading = [&](int number) { await([&] { return numbers.written == number; }); };
    numbers.run(2);
    EXPECT_EQ(numbers.written, 1000);
}

TEST(Pipeline, WorksAheadOfASlowPiece) {
    if (usable_threads(2) < 2) GTEST_SKIP() << "needs two cores";
    Numbers numbers;
    std::atomic<bool> is_ahead = false;
    numbers.working = [&](int number) {
        if (number == 500) await([&] { return is_ahead.load(); });
        if (number == 503) is_ahead = true;
    };
    numbers.run(2);
    EXPECT_EQ(numbers.written, 1000);
}

TEST(Pipeline, WritesNothingPastAFaultInAnyStage) {
    for (const auto stage : {&Numbers::reading, &Numbers::working, &Numbers::writing}) {
        Numbers numbers;
        numbers.*stage = [](int number) {
            if (number >= 500) throw std::range_error("broken");
        };
        EXPECT_THROW(numbers.run(2), std::range_error);
        EXPECT_EQ(numbers.written, 500);
    }
}

}  // namespace
}  // namespace gridhelm::testing
