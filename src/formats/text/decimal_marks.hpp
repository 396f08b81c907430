#pragma once

#include <optional>
#include <string>
#include <string_view>

// Numbers as spreadsheets write them in different countries.
namespace gridhelm {

/// "2.5" for "2,5". Any other text stays as it is.
std::string with_decimal_point(std::string_view text);
/// With either decimal mark.
std::optional<double> parse_decimal(std::string_view text);
/// "1,234" or "1.234", whose mark may as well group thousands.
bool may_be_grouped(std::string_view text, char mark);
/// "1,200.5", "1.200,5", "1 200" or "1,200,000", whose marks can only group thousands.
std::optional<double> with_grouped_thousands(std::string_view text);

}  // namespace gridhelm
