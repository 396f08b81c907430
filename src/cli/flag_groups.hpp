#pragma once

#include "cli/arguments.hpp"
#include "cli/flags.hpp"

// The flags that several commands share. Each stores its value in `arguments`.
namespace gridhelm::cli {

FlagGroup robot_flags(Arguments& arguments);
FlagGroup map_flags(Arguments& arguments);
FlagGroup time_flags(Arguments& arguments);
Flag tolerance_flag(Arguments& arguments);
Flag threads_flag(Arguments& arguments);
Flag search_flag(Arguments& arguments);
Flag picture_flag(Arguments& arguments);

/// Throws InputError unless `text` is a number from 0 to `most`, which `meaning` describes.
double amount_in(const std::string& text, std::string_view meaning, double most = 1e9);
int count_in(const std::string& text, int least, int most);

inline auto store(std::string& target) {
    return [&target](const std::string& text) { target = text; };
}
inline auto store(std::vector<std::string>& target) {
    return [&target](const std::string& text) { target.push_back(text); };
}
inline auto store(bool& target) {
    return [&target](const std::string& /*text*/) { target = true; };
}

}  // namespace gridhelm::cli
