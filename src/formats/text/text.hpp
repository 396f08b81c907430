#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gridhelm/error.hpp"

namespace gridhelm {

/// A file's contents, with the name that messages call it by. Parsers take this, so that none needs a real file.
struct Source {
    std::string_view name;
    std::string_view bytes;
};

/// "NAME:LINE: message". Always UTF-8. Lines count from 1; 0 means the file as a whole.
std::string located(std::string_view name, std::int64_t line, std::string_view message);
/// Throws InputError, located.
[[noreturn]] void fail_at(std::string_view name, std::int64_t line, std::string_view message);

/// Runs `work`, and puts the place in front of any InputError's message.
template <class Work>
decltype(auto) at_line(std::string_view name, std::int64_t line, Work&& work) {
    try {
        return work();
    } catch (const LimitError& error) {
        throw LimitError(located(name, line, error.what()));
    } catch (const InputError& error) {
        fail_at(name, line, error.what());
    }
}

/// The bytes after any UTF-8 byte-order mark. Refuses UTF-16, archives and other binary files by name.
std::string_view after_byte_order_mark(Source source);
/// Throws InputError with the line of the first byte that is not UTF-8.
void require_utf8(Source text, std::int64_t first_line = 1);
/// Both of those, for a whole file.
std::string_view text_of(Source source);
/// The line on which byte number `offset` lies.
std::int64_t line_at(std::string_view text, std::size_t offset);

/// A user's text for a message: in quotes, shortened, and with control characters and stray bytes spelt out.
std::string in_quotes(std::string_view text);

inline constexpr std::string_view no_break_space = "\xC2\xA0";  ///< Web pages leave them in pasted text.

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// The bytes in the white space character, or no-break space, that `text` begins with; else 0.
constexpr std::size_t space_length(std::string_view text) {
    if (text.empty() || is_space(text[0])) return text.empty() ? 0 : 1;
    return text[0] == no_break_space[0] && text.starts_with(no_break_space) ? no_break_space.size() : 0;
}
/// Without such spaces at either end.
std::string_view trimmed(std::string_view text);
/// Removes the first run of characters that are not white space from `text`, and returns it; empty at the end.
std::string_view take_word(std::string_view& text);
std::string lower_case(std::string_view text);
/// In lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view path);

/// The whole of `text` as a decimal number. It may be infinite or NaN, spelt as C or YAML does.
std::optional<double> parse_number(std::string_view text);
/// The same for a whole number that fits an int; "3.0" is 3.
std::optional<int> parse_int(std::string_view text);

}  // namespace gridhelm
