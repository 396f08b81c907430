#include "formats/text/decimal_marks.hpp"

#include <algorithm>

#include "formats/text/text.hpp"

namespace gridhelm {

std::string with_decimal_point(std::string_view text) {
    std::string dotted(text);
    std::ranges::replace(dotted, ',', '.');
    return parse_number(dotted) ? dotted : std::string(text);
}

std::optional<double> parse_decimal(std::string_view text) { return parse_number(with_decimal_point(text)); }

bool may_be_grouped(std::string_view text, char mark) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    return text.size() >= 5 && text.size() <= 7 && text[text.size() - 4] == mark && text[0] != '0' &&
           std::ranges::count_if(text, is_digit) + 1 == std::ssize(text);
}

std::optional<double> with_grouped_thousands(std::string_view text) {
    const std::size_t lead = std::min(text.find_first_not_of("0123456789", 1), text.size());
    const std::string_view mark = text.substr(lead, std::max<std::size_t>(space_length(text.substr(lead)), 1));
    if (mark.empty() || lead > (is_digit(text[0]) ? 3U : 4U)) return std::nullopt;
    if (mark != "," && mark != "." && space_length(mark) == 0) return std::nullopt;
    std::string plain(text.substr(0, lead));
    for (text.remove_prefix(lead); text.starts_with(mark); text.remove_prefix(3)) {
        text.remove_prefix(mark.size());
        if (std::min(text.find_first_not_of("0123456789"), text.size()) != 3) return std::nullopt;
        plain += text.substr(0, 3);
    }
    return parse_decimal(plain.append(text));
}

}  // namespace gridhelm
