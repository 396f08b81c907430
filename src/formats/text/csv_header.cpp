#include "formats/text/csv_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "formats/text/text.hpp"

namespace gridhelm {
namespace {

using Kind = Column::Kind;

/// Its own name first, all without underscores.
std::vector<std::string> spellings_of(const Column& column) {
    std::vector<std::string> spellings{std::string(column.name)};
    for (std::string_view others = column.other_names; !others.empty();) spellings.emplace_back(take_word(others));
    for (std::size_t i = 0, count = spellings.size(); column.kind == Kind::heading && i < count; ++i) {
        if (i > 0 && !spellings[i].ends_with("_mode")) continue;
        const std::string prefix = spellings[i].substr(0, spellings[i].rfind("mode"));
        for (std::string_view words = heading_words; !words.empty();)
            spellings.push_back(prefix + std::string(take_word(words)));
    }
    for (std::string& spelling : spellings) std::erase(spelling, '_');
    return spellings;
}

/// A letter dropped, doubled or swapped with the next, or a plural. A changed letter is left out, since that is as
/// likely another word: "node" or "code" beside "mode".
bool is_slip_for(const std::string& found, const std::string& name) {
    if (name.size() < 4 || found == name) return false;
    for (std::size_t i = 0; i < name.size(); ++i) {
        std::string swapped = name;
        if (i > 0) std::swap(swapped[i - 1], swapped[i]);
        if (found == swapped || found == std::string(name).erase(i, 1) ||
            found == std::string(name).insert(i, 1, name[i])) {
            return true;
        }
    }
    return found == name + 's';
}

/// The fields that name a column, in the order of its spellings; of those with one spelling, a bare name is first.
std::vector<std::pair<int, Unit>> fields_named(Kind kind, std::span<const std::string> spellings,
                                               std::span<const ColumnName> names) {
    std::vector<std::pair<int, Unit>> found;
    for (const std::string& spelling : spellings) {
        for (const bool is_bare : {true, false}) {
            for (int field = 0; field < std::ssize(names); ++field) {
                const ColumnName& name = names[field];
                // Text has no unit, so "station_index" is no station; but a remark in brackets may follow it.
                const bool has_unit =
                    name.stem == spelling &&
                    (kind == Kind::text ? name.unit.base == Unit::Base::unknown : name.unit.base != Unit::Base::none);
                if (is_bare ? !has_unit && name.letters == spelling : has_unit)
                    found.emplace_back(field, is_bare ? Unit{} : name.unit);
            }
        }
    }
    return found;
}

}  // namespace

ColumnPlaces find_columns(std::span<const Column> columns, std::span<const std::string_view> header) {
    const std::vector<ColumnName> names(header.begin(), header.end());
    ColumnPlaces places{std::vector(columns.size(), -1), std::vector<Unit>(columns.size()),
                        std::vector(header.size(), -1)};
    const auto blame = [&](std::string fault) {
        if (places.fault.empty()) places.fault = std::move(fault);
    };
    for (int index = 0; index < std::ssize(columns); ++index) {
        const Column& column = columns[index];
        const std::vector<std::string> spellings = spellings_of(column);
        const std::vector<std::pair<int, Unit>> found = fields_named(column.kind, spellings, names);
        if (column.kind == Kind::unsupported) {
            if (found.empty()) continue;
            blame(fmt::format("the column {} cannot be honoured in this kind of file; {}",
                              in_quotes(header[found[0].first]), how_to_leave_out));
        } else if (!found.empty()) {
            ++places.found;
            std::tie(places.fields[index], places.units[index]) = found[0];
            for (const auto& [field, unit] : found) places.columns[field] = index;
            if (found.size() == 1) continue;
            // A column's own name outranks the others, as "mode" does "yaw"; but beside "every", "repeat" is a count.
            const std::string& first = names[found[0].first].letters;
            const bool outranks = first == spellings[0] && (column.required || column.kind != Kind::time);
            if (first != names[found[1].first].letters && (outranks || column.kind == Kind::text)) continue;
            blame(fmt::format("the column '{}' is given twice, as {} and {}", column.name,
                              in_quotes(header[found[0].first]), in_quotes(header[found[1].first])));
        } else {
            const auto slip = std::ranges::find_if(
                names, [&](const ColumnName& name) { return is_slip_for(name.stem, spellings[0]); });
            if (slip != names.end()) {
                blame(fmt::format("unknown column {}: did you mean '{}'?", in_quotes(header[slip - names.begin()]),
                                  column.name));
            }
            if (!column.required) continue;
            places.complete = false;
            blame(fmt::format("the column '{}' is missing", column.name));
        }
    }
    return places;
}

std::string header_text(std::span<const Column> columns) {
    std::string text;
    for (const Column& column : columns) {
        if (column.kind == Kind::unsupported) continue;
        const std::string name = (text.empty() ? "" : ",") + std::string(column.name);
        text += column.required ? name : "[" + name + "]";
    }
    return text;
}

}  // namespace gridhelm
