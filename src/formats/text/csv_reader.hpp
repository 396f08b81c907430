#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/csv_header.hpp"
#include "formats/text/csv_rows.hpp"
#include "formats/text/doubtful_column.hpp"
#include "formats/text/line_reader.hpp"
#include "formats/text/places.hpp"

namespace gridhelm {

/// A table as people and spreadsheets save it: separated by commas, semicolons, tabs or spaces, perhaps under a
/// title, with its columns in any order. Columns are numbered as in the list that it is given.
class CsvReader {
public:
    /// Reads up to the header, or to the first row of numbers in a file without one. `columns` must outlive it.
    CsvReader(LineReader& lines, std::span<const Column> columns, Coordinates coordinates);

    bool has_header() const { return !header_.empty(); }
    const std::vector<std::string>& header() const { return header_; }
    /// For a file without a header: its fields are these columns, in this order.
    void assume_columns(std::span<const int> order);
    /// The same with all the supported columns, in the order of the list.
    void assume_columns();

    /// Where a row has no value for this optional column, looks for one among the columns that are not read.
    void look_for_stand_in(int column, const Likeness& likeness);
    /// Fails, naming the column, if the rows so far show such a stand-in.
    void refuse_stand_ins() const;

    /// Goes to the next row that is neither empty nor a comment. At the end it refuses stand-ins, and returns false.
    bool next();
    /// Before the first next(), the first row of a file without a header.
    const CsvRow& row() const { return row_; }

    /// -1 if the file has no such column.
    int field_of(int column) const { return places_.fields[column]; }
    /// Empty if the file or the row has no such column.
    std::string_view text(int column) const { return field_text(field_of(column)); }
    const Unit& unit(int column) const { return places_.units[column]; }
    /// In seconds, metres or radians, if the header gives another unit.
    double number(int column) {
        return unit(column).is_scaled() ? converted(column) : number(text(column), columns_[column].name);
    }
    /// Takes a decimal comma too, and fails where that might be a thousands separator. Never NaN.
    double number(std::string_view text, std::string_view what);
    /// The same for an x or a y.
    double coordinate(int column);

    std::string_view name() const { return lines_.name(); }
    std::int64_t line_number() const { return line_number_; }
    [[noreturn]] void fail(std::string_view message) const { fail_at(name(), line_number_, message); }

private:
    struct Doubt {
        int field;
        int column;
        DoubtfulColumn values;
    };

    std::string_view field_text(std::size_t field) const {
        return field < row_.fields().size() ? row_.fields()[field] : std::string_view();
    }
    bool take_header(std::string_view line);
    void require_fitting_unit(int column) const;
    double converted(int column);
    void refuse_grouping_point(int column) const;
    void split(std::string_view line);
    bool is_comment(std::string_view line) const;
    void require_width() const;

    LineReader& lines_;
    std::span<const Column> columns_;
    bool is_in_metres_;
    ColumnPlaces places_;
    std::vector<std::string> header_;
    std::int64_t header_line_ = 0;
    std::vector<Doubt> doubts_;
    std::size_t least_fields_ = 0;
    char separator_ = ',';
    CsvRow row_;
    std::string joined_;  // A record of several lines.
    std::int64_t line_number_ = 0;
    bool row_is_unread_ = false;
    bool has_decimal_commas_ = false;
};

}  // namespace gridhelm
