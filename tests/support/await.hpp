#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

namespace gridhelm::testing {

/// Waits until `happened()`. The deadline only turns a hang into a failure.
template <class Condition>
void await(Condition happened) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!happened()) {
        ASSERT_LT(std::chrono::steady_clock::now(), deadline) << "it never happened";
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace gridhelm::testing
