#include "formats/text/column_name.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>
#include <utility>

#include "formats/text/text.hpp"

namespace gridhelm {
namespace {

using Base = Unit::Base;

constexpr std::array<std::pair<std::string_view, Unit>, 15> units{{
    {"s sec secs second seconds", {Base::seconds}},
    {"ms msec msecs millis millisecond milliseconds", {Base::seconds, 1, 1e3}},
    {"us usec usecs microsecond microseconds", {Base::seconds, 1, 1e6}},
    {"ns nsec nanosec nanosecond nanoseconds", {Base::seconds, 1, 1e9}},
    {"min mins minute minutes", {Base::seconds, 60}},
    {"h hr hrs hour hours", {Base::seconds, 3600}},
    {"m metre metres meter meters", {Base::metres}},
    {"cm centimetre centimetres centimeter centimeters", {Base::metres, 1, 100}},
    {"mm millimetre millimetres millimeter millimeters", {Base::metres, 1, 1000}},
    {"km kilometre kilometres kilometer kilometers", {Base::metres, 1000}},
    {"in inch inches", {Base::metres, 254, 10'000}},
    {"ft foot feet", {Base::metres, 3048, 10'000}},
    {"rad rads radian radians", {Base::radians}},
    {"deg degs degree degrees", {Base::radians, std::numbers::pi, 180}},
    {"cell cells index idx column col row", {Base::cells}},
}};

Unit unit_named(std::string_view word) {
    const auto found = std::ranges::find_if(units, [&](const auto& unit) { return is_among(word, unit.first); });
    return found == units.end() ? Unit{Base::unknown} : found->second;
}

/// Punctuation parts words, and so does a capital after a small letter.
std::vector<std::string> words_of(std::string_view field) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> signs{
        {{"\xC2\xB0", " deg "}, {"\xC2\xBA", " deg "}, {"\xC2\xB5", "u"}, {"\xCE\xBC", "u"}}};  // Degree and micro.
    const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
    std::string spaced;
    for (std::size_t i = 0; i < field.size(); ++i) {
        const bool is_capital = field[i] >= 'A' && field[i] <= 'Z';
        if (is_capital && i > 0 && is_small(field[i - 1])) spaced += ' ';
        spaced += is_capital || is_small(field[i]) || is_digit(field[i]) ? field[i] : ' ';
        for (const auto& [sign, spelling] : signs) {
            if (field.substr(0, i + 1).ends_with(sign)) spaced += spelling;
        }
    }
    std::vector<std::string> words;
    for (std::string_view rest = trimmed(spaced); !rest.empty();) words.push_back(lower_case(take_word(rest)));
    return words;
}

std::string joined_words(const std::vector<std::string>& words) {
    return std::accumulate(words.begin(), words.end(), std::string());
}

}  // namespace

bool is_among(std::string_view word, std::string_view list) {
    while (!list.empty()) {
        if (take_word(list) == word) return true;
    }
    return false;
}

ColumnName::ColumnName(std::string_view field) {
    constexpr std::size_t longest = 200;  // Any line may be tried as a header, and a longer field is no name.
    field = field.substr(0, longest);
    words = words_of(field);
    letters = joined_words(words);
    const std::size_t bracket = field.find_first_of("([{<", 1);
    if (bracket != std::string_view::npos) {
        words = words_of(field.substr(0, bracket));
        std::vector<std::string> inside = words_of(field.substr(bracket));
        if (inside.size() > 1 && inside.front() == "in") inside.erase(inside.begin());
        unit = unit_named(joined_words(inside));
    } else if (words.size() > 1 && unit_named(words.back()).base != Base::unknown) {
        unit = unit_named(words.back());
        words.pop_back();
        if (words.size() > 1 && words.back() == "in") words.pop_back();
    }
    stem = joined_words(words);
}

}  // namespace gridhelm
