#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridhelm::cli {

/// One flag or positional argument.
struct Flag {
    enum class Kind : unsigned char {
        optional,
        required,
        repeated,  ///< May be given again.
        list,      ///< Likewise, and takes all the values that follow it.
    };

    std::string_view names;  ///< "-o,--output"; a positional argument's has no dash.
    std::string_view value;  ///< As the help calls it. Empty for a switch.
    std::string_view help;
    std::function<void(const std::string&)> take;  ///< Throws InputError, which gets the flag's name in front.
    Kind kind = Kind::optional;
};

struct FlagGroup {
    std::string_view title;
    std::vector<Flag> flags;
};

/// Hands `words` to the flags. Returns false if they asked for help, which is then printed.
bool parse_flags(std::string_view command, std::string_view summary, std::span<const FlagGroup> groups,
                 std::span<char* const> words);

}  // namespace gridhelm::cli
