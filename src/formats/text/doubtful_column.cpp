#include "formats/text/doubtful_column.hpp"

#include <algorithm>

#include "formats/text/text.hpp"

namespace gridhelm {
namespace {

constexpr std::string_view remarks = "note notes comment comments remark remarks description reason";
/// As a name's last word, each says that the values identify, count or measure something else.
constexpr std::string_view plain_words =
    "id uid no nr num number index idx row name label code key ref priority count qty quantity capacity demand "
    "door gate station aisle floor level robot job task order trip query bucket z cost published expected distance "
    "length duration";
constexpr std::string_view blanks = "- ? na n/a #n/a nan none null any";

}  // namespace

std::optional<DoubtfulColumn> DoubtfulColumn::unless_plain(std::string_view name, const Column& column,
                                                           Likeness likeness) {
    const ColumnName parts(name);
    const auto has_one_of = [&](std::string_view list) {
        return std::ranges::any_of(parts.words, [&](const std::string& word) { return is_among(word, list); });
    };
    if (has_one_of(remarks) || parts.letters.ends_with("note")) return std::nullopt;

    const Unit::Base base = parts.unit.base;
    const bool is_time = column.kind == Column::Kind::time;
    const bool is_hinted = has_one_of(likeness.hints) || (!is_time && base == Unit::Base::radians);
    const bool has_other_unit =
        base != Unit::Base::none && base != Unit::Base::unknown && !(is_time && base == Unit::Base::seconds);
    const bool is_plain = has_other_unit || (!parts.words.empty() && is_among(parts.words.back(), plain_words));
    if (is_plain && !is_hinted) return std::nullopt;
    return DoubtfulColumn(std::move(likeness), is_hinted);
}

void DoubtfulColumn::add(std::string_view value) {
    constexpr int enough_to_tell = 1000;
    if (filled_ == enough_to_tell || value.empty() || is_among(lower_case(value), blanks)) return;
    ++filled_;
    if ((is_hinted_ && std::ranges::any_of(value, is_digit)) || likeness_.fits(value)) ++fitting_;
}

}  // namespace gridhelm
