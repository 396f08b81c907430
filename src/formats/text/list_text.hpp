#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "formats/text/number_text.hpp"

// Lists as both JSON and YAML write them.
namespace gridhelm {

template <class Values, class Write>
std::string joined(const Values& values, std::string_view separator, Write write) {
    std::string text;
    bool is_first = true;
    for (const auto& value : values) {
        if (!is_first) text += separator;
        is_first = false;
        text += write(value);
    }
    return text;
}

template <class Values, class Write>
std::string list_text(const Values& values, Write write) {
    return "[" + joined(values, ", ", write) + "]";
}

template <class... Numbers>
std::string numbers_text(Numbers... numbers) {
    return list_text(std::initializer_list<double>{static_cast<double>(numbers)...}, number_text);
}

}  // namespace gridhelm
