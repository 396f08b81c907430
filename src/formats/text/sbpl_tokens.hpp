#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "formats/text/text.hpp"

namespace gridhelm {

/// SBPL's files are streams of words in a fixed order; line breaks mean nothing. Each method throws InputError with
/// the line, what it found and what it expected.
class SbplTokens {
public:
    explicit SbplTokens(Source source)
        : name_(source.name), text_(text_of(source)), rest_(text_), word_(text_.substr(0, 0)) {}

    /// Takes `label` if it comes next. Letter case is ignored, and a value may follow the colon without a space.
    bool take_label(std::string_view label);
    void expect_label(std::string_view label);
    /// Takes a label that SBPL lets be any one word.
    void expect_any_label(std::string_view usual);

    double number(std::string_view what);  ///< Finite.
    double positive(std::string_view what);
    int integer(std::string_view what, int least, int most);
    /// Fills `values` with whole numbers from 0 to 255, and returns how many there were before the end of the file.
    std::size_t bytes(std::span<std::uint8_t> values, std::string_view what);

    std::size_t bytes_left() const { return rest_.size(); }
    /// `expected` is what should have ended there.
    void expect_end(std::string_view expected);

    /// That of the last word taken.
    std::int64_t line() const { return line_at(text_, static_cast<std::size_t>(word_.data() - text_.data())); }
    [[noreturn]] void fail(std::string_view message) const { fail_at(name_, line(), message); }

private:
    std::string_view take(std::string_view what);

    std::string_view name_;
    std::string_view text_;
    std::string_view rest_;
    std::string_view word_;
};

}  // namespace gridhelm
