#pragma once

#include <string>
#include <string_view>

/// Users' text, made safe for its place. Bytes that are not UTF-8 become U+FFFD.
namespace gridhelm::drawing {

/// For the content of an SVG or HTML element.
std::string markup_text(std::string_view text);
/// With its quotes; safe inside a <script> element.
std::string json_string(std::string_view text);

/// A number for a person: at most `decimals` decimals, and no trailing zeros.
std::string number_text(double value, int decimals = 3);

}  // namespace gridhelm::drawing
