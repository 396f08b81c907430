#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/csv_header.hpp"
#include "formats/csv_rows.hpp"
#include "formats/line_reader.hpp"
#include "formats/places.hpp"

namespace gridhelm {

/// A table as people and spreadsheets save it: separated by commas, semicolons, tabs or spaces, perhaps under a
/// title, with its columns in any order. Columns are numbered as in the list that it is given.
class CsvReader {
public:
    /// Reads up to the header, or to the first row of numbers in a file without one. `columns` must outlive it.
    CsvReader(LineReader& lines, std::span<const Column> columns);

    bool has_header() const { return !header_.empty(); }
    const std::vector<std::string>& header() const { return header_; }
    /// For a file without a header: its fields are these columns, in this order.
    void assume_columns(std::span<const int> order);
    /// The same with all the columns, in the order of the list.
    void assume_columns();

    /// Goes to the next row that is neither empty nor a comment; false at the end.
    bool next();
    /// Before the first next(), the first row of a file without a header.
    const CsvRow& row() const { return row_; }

    /// -1 if the file has no such column.
    int field_of(int column) const { return fields_[column]; }
    /// Empty if the file or the row has no such column.
    std::string_view text(int column) const {
        const auto field = static_cast<std::size_t>(fields_[column]);
        return field < row_.fields().size() ? row_.fields()[field] : std::string_view();
    }
    double number(int column) { return number(text(column), columns_[column].name); }
    /// Takes a decimal comma too, and fails where that might be a thousands separator. Never NaN.
    double number(std::string_view text, std::string_view what);
    /// The same for an x or a y.
    double coordinate(int column, const Places& places);

    std::string_view name() const { return lines_.name(); }
    std::int64_t line_number() const { return line_number_; }
    [[noreturn]] void fail(std::string_view message) const { fail_at(name(), line_number_, message); }

private:
    bool take_header(std::string_view line);
    void split(std::string_view line);
    bool is_comment(std::string_view line) const;
    void require_width() const;

    LineReader& lines_;
    std::span<const Column> columns_;
    std::vector<int> fields_;
    std::vector<std::string> header_;
    std::size_t least_fields_ = 0;
    char separator_ = ',';
    CsvRow row_;
    std::string joined_;  // A record of several lines.
    std::int64_t line_number_ = 0;
    bool row_is_unread_ = false;
    bool has_decimal_commas_ = false;
};

}  // namespace gridhelm
