#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridhelm {

/// A column that a reader looks for. Letter case and punctuation in a header do not matter.
struct Column {
    std::string_view name;
    bool required = true;
    std::string_view other_names{};  ///< Separated by spaces; they count only where `name` is missing.
};

/// Where a header row has each of some columns.
struct ColumnPlaces {
    std::vector<int> fields;  ///< For each column, its field, or -1.
    int found = 0;
    bool complete = true;  ///< No required column is missing.
    std::string fault;     ///< Empty, or what is missing, doubled or misspelt.
};

ColumnPlaces find_columns(std::span<const Column> columns, std::span<const std::string_view> header);

/// "x,y[,mode]"
std::string header_text(std::span<const Column> columns);

}  // namespace gridhelm
