#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>

#include "gridhelm/error.hpp"

namespace gridhelm {

/// Whether `work` throws an InputError whose message holds all of `parts`.
template <class Work>
testing::AssertionResult refuses(Work work, std::initializer_list<std::string> parts) {
    try {
        work();
    } catch (const InputError& error) {
        for (const std::string& part : parts) {
            if (std::string(error.what()).find(part) != std::string::npos) continue;
            return testing::AssertionFailure() << "'" << part << "' is not in: " << error.what();
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it was accepted";
}

}  // namespace gridhelm
