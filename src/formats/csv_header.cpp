#include "formats/csv_header.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text.hpp"

namespace gridhelm {
namespace {

std::string letters_of(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
    return letters;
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

}  // namespace

ColumnPlaces find_columns(std::span<const Column> columns, std::span<const std::string_view> header) {
    std::vector<std::string> names;
    for (const std::string_view field : header) names.push_back(letters_of(field));

    ColumnPlaces places;
    const auto blame = [&](std::string fault) {
        if (places.fault.empty()) places.fault = std::move(fault);
    };
    for (const Column& column : columns) {
        const std::string wanted = letters_of(column.name);
        auto found = std::ranges::find(names, wanted);
        for (std::string_view others = column.other_names; found == names.end() && !others.empty();) {
            found = std::ranges::find(names, letters_of(take_word(others)));
        }
        places.fields.push_back(found == names.end() ? -1 : static_cast<int>(found - names.begin()));
        if (found != names.end()) {
            ++places.found;
            if (std::ranges::count(names, *found) > 1)
                blame(fmt::format("the column '{}' is given twice", column.name));
            continue;
        }
        const auto slip =
            std::ranges::find_if(names, [&](const std::string& name) { return is_slip_for(name, wanted); });
        if (slip != names.end()) {
            blame(fmt::format("unknown column {}: did you mean '{}'?", in_quotes(header[slip - names.begin()]),
                              column.name));
        }
        if (!column.required) continue;
        places.complete = false;
        blame(fmt::format("the column '{}' is missing", column.name));
    }
    return places;
}

std::string header_text(std::span<const Column> columns) {
    std::string text;
    for (const Column& column : columns) {
        const std::string name = (text.empty() ? "" : ",") + std::string(column.name);
        text += column.required ? name : "[" + name + "]";
    }
    return text;
}

}  // namespace gridhelm
