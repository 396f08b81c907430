#include "formats/text/sbpl_tokens.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gridhelm/limits.hpp"
#include "model/names.hpp"

namespace gridhelm {

std::string_view SbplTokens::take(std::string_view what) {
    const std::string_view word = take_word(rest_);
    if (word.empty()) fail(fmt::format("the file ends here, expected {}", what));
    return word_ = word;
}

bool SbplTokens::take_label(std::string_view label) {
    std::string_view ahead = rest_;
    const std::string_view start = take_word(ahead).substr(0, label.size());
    if (!same_name(start, label)) return false;
    word_ = start;
    rest_.remove_prefix(static_cast<std::size_t>(start.data() - rest_.data()) + start.size());
    return true;
}

void SbplTokens::expect_label(std::string_view label) {
    if (take_label(label)) return;
    const std::string_view found = take(in_quotes(label));
    fail(fmt::format("found {}, expected {}", in_quotes(found), in_quotes(label)));
}

void SbplTokens::expect_any_label(std::string_view usual) {
    if (take_label(usual) || !parse_number(take(in_quotes(usual)))) return;
    fail(fmt::format("found {}, expected {}", in_quotes(word_), in_quotes(usual)));
}

double SbplTokens::number(std::string_view what) {
    const std::optional<double> value = parse_number(take(what));
    if (!value || !std::isfinite(*value)) fail(fmt::format("{} is {}, expected a number", what, in_quotes(word_)));
    return *value;
}

double SbplTokens::positive(std::string_view what) {
    const double value = number(what);
    if (value <= 0 || value > limits::factor) {
        fail(fmt::format("{} is {}, expected a number above 0 and at most {}", what, value, limits::factor));
    }
    return value;
}

int SbplTokens::integer(std::string_view what, int least, int most) {
    const std::optional<int> value = parse_int(take(what));
    if (!value || *value < least || *value > most) {
        fail(fmt::format("{} is {}, expected a whole number from {} to {}", what, in_quotes(word_), least, most));
    }
    return *value;
}

std::size_t SbplTokens::bytes(std::span<std::uint8_t> values, std::string_view what) {
    const char* at = rest_.data();
    const char* const end = at + rest_.size();
    std::size_t count = 0;
    for (; count < values.size(); ++count) {
        const char* const previous_end = at;
        while (at != end && is_space(*at)) ++at;
        if (at == end) {
            word_ = {previous_end, previous_end};
            break;
        }
        // Plain digits are nearly all of a large file; anything else takes the general way.
        const char* const start = at;
        unsigned value = 0;
        for (; at != end && is_digit(*at) && value <= 255; ++at) value = value * 10 + (*at - '0');
        if (value > 255 || (at != end && !is_space(*at))) {
            rest_ = {start, end};
            value = integer(what, 0, 255);
            at = rest_.data();
        }
        values[count] = static_cast<std::uint8_t>(value);
    }
    rest_ = {at, end};
    return count;
}

void SbplTokens::expect_end(std::string_view expected) {
    const std::string_view word = take_word(rest_);
    if (word.empty()) return;
    word_ = word;
    fail(fmt::format("found {}, expected the end of the file after {}", in_quotes(word), expected));
}

}  // namespace gridhelm
