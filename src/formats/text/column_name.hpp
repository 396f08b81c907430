#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridhelm {

/// A unit in a table's header. A value in it, multiplied by `times` and divided by `per`, is in `base`.
struct Unit {
    enum class Base : std::uint8_t { none, unknown, seconds, metres, radians, cells };

    Base base = Base::none;
    double times = 1;
    double per = 1;  ///< A divisor keeps 350 mm at the very number that 0.35 m is.

    bool is_scaled() const { return times != per; }
};

/// A header's field, taken apart: "Period (s)", "period [sec]", "period in s", "period_s" and "periodS" are alike.
/// Only ASCII letters and digits count, in lower case.
struct ColumnName {
    explicit ColumnName(std::string_view field);

    std::string letters;             ///< Of the whole field.
    std::vector<std::string> words;  ///< Those before the unit.
    std::string stem;                ///< The same, joined.
    Unit unit;                       ///< Anything in brackets at the end is one, if perhaps an unknown one.
};

/// Whether `word` is one of the words in `list`, which spaces separate.
bool is_among(std::string_view word, std::string_view list);

}  // namespace gridhelm
