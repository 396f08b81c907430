#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>

#include "gridhelm/error.hpp"

namespace gridhelm {

/// A good file with each `old_part` replaced, to make a bad one.
inline std::string with(std::string text, const std::string& old_part, const std::string& new_part) {
    for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; at += new_part.size()) {
        text.replace(at, old_part.size(), new_part);
    }
    return text;
}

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
