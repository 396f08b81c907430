#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/column_name.hpp"

namespace gridhelm {

/// A column that a reader looks for. Letter case and punctuation in a header do not matter.
struct Column {
    /// What it holds, and so which units its header may have.
    enum class Kind : std::uint8_t {
        text,
        factor,
        coordinate,
        heading,  ///< The usual words for a heading may stand for "mode" in its names.
        time,
        unsupported,  ///< It would change the answer, and cannot be honoured, so a file that has it is refused.
    };

    std::string_view name;
    Kind kind;
    bool required = true;
    std::string_view other_names{};  ///< Separated by spaces.
};

inline constexpr std::string_view heading_words = "heading yaw theta orientation facing direction dir angle rotation";
inline constexpr std::string_view how_to_leave_out = "to have it left out, add the word 'note' to its name";

/// Where a header row has each of some columns.
struct ColumnPlaces {
    std::vector<int> fields;   ///< For each column, its field, or -1.
    std::vector<Unit> units;   ///< For each column.
    std::vector<int> columns;  ///< For each field, the column that it names, or -1. Several may name one.
    int found = 0;
    bool complete = true;  ///< No required column is missing.
    std::string fault{};   ///< Empty, or what is missing, doubled, misspelt or unsupported.
};

ColumnPlaces find_columns(std::span<const Column> columns, std::span<const std::string_view> header);

/// "x,y[,mode]"
std::string header_text(std::span<const Column> columns);

}  // namespace gridhelm
