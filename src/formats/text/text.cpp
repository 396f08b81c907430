#include "formats/text/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "model/utf8_text.hpp"

namespace gridhelm {

std::string located(std::string_view name, std::int64_t line, std::string_view message) {
    return as_utf8(line > 0 ? fmt::format("{}:{}: {}", name, line, message) : fmt::format("{}: {}", name, message));
}

void fail_at(std::string_view name, std::int64_t line, std::string_view message) {
    throw InputError(located(name, line, message));
}

std::string_view after_byte_order_mark(Source source) {
    constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
    constexpr std::size_t bytes_inspected = 256;
    const std::string_view bytes = source.bytes;
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        fail_at(source.name, 1, "found UTF-16 text, expected UTF-8: save the file again with that encoding");
    }
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1F\x8B")) {
        fail_at(source.name, 1, "found an archive or a workbook, expected plain text: unpack it, or save it as CSV");
    }
    if (const std::size_t zero = bytes.substr(0, bytes_inspected).find('\0'); zero != std::string_view::npos) {
        fail_at(source.name, line_at(bytes, zero), "found a zero byte, expected UTF-8 text");
    }
    return bytes.starts_with(utf8_mark) ? bytes.substr(utf8_mark.size()) : bytes;
}

void require_utf8(Source text, std::int64_t first_line) {
    const std::size_t valid = valid_utf8_length(text.bytes);
    if (valid == text.bytes.size()) return;
    const std::string_view rest = text.bytes.substr(valid);
    fail_at(text.name, first_line - 1 + line_at(text.bytes, valid),
            fmt::format("found {}, expected UTF-8: if the text is in another encoding, such as Windows-1252, save it "
                        "again as UTF-8",
                        in_quotes(rest.substr(0, rest.find_first_of("\r\n")))));
}

std::string_view text_of(Source source) {
    const std::string_view text = after_byte_order_mark(source);
    if (!is_ascii(text)) require_utf8({source.name, text});
    return text;
}

std::int64_t line_at(std::string_view text, std::size_t offset) {
    return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    const std::string_view start = shortened(text, longest);
    std::string shown = "'";
    for (const char c : as_utf8(start)) {
        const auto byte = static_cast<unsigned char>(c);
        shown += byte < ' ' || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
    }
    return shown + (start.size() < text.size() ? "...'" : "'");
}

std::string_view trimmed(std::string_view text) {
    while (const std::size_t length = space_length(text)) text.remove_prefix(length);
    while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
        text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
    }
    return text;
}

std::string_view take_word(std::string_view& text) {
    while (const std::size_t length = space_length(text)) text.remove_prefix(length);
    std::size_t length = 0;
    while (length < text.size() && space_length({text.data() + length, text.size() - length}) == 0) ++length;
    const std::string_view word = text.substr(0, length);
    text.remove_prefix(length);
    return word;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string extension_of(std::string_view path) {
    const std::size_t last = path.find_last_of("./");
    return last == std::string_view::npos || path[last] == '/' ? "" : lower_case(path.substr(last));
}

std::optional<double> parse_number(std::string_view text) {
    constexpr std::string_view typeset_minus = "\xE2\x88\x92";
    const bool negative = text.starts_with('-') || text.starts_with(typeset_minus);
    if (negative || text.starts_with('+')) text.remove_prefix(text.starts_with(typeset_minus) ? 3 : 1);
    if (text.size() == 4 && text[0] == '.' && !is_digit(text[1])) text.remove_prefix(1);  // YAML's .inf and .nan
    if (text.empty() || text[0] == '-') return std::nullopt;

    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return negative ? -value : value;
}

std::optional<int> parse_int(std::string_view text) {
    int whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (error == std::errc{} && end == text.data() + text.size()) return whole;

    const std::optional<double> value = parse_number(text);
    if (!value || *value != std::floor(*value) || std::abs(*value) > std::numeric_limits<int>::max()) {
        return std::nullopt;
    }
    return static_cast<int>(*value);
}

}  // namespace gridhelm
