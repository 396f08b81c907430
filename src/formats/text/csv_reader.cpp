#include "formats/text/csv_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/text/decimal_marks.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

constexpr std::string_view separators = "\t;, ";  // A comma comes after those that go with decimal commas.
constexpr std::size_t most_title_lines = 100;
constexpr std::size_t most_lines_in_a_field = 1000;

bool begins_with_numbers(const CsvRow& row, char separator) {
    const auto is_number = [](std::string_view text) { return parse_decimal(text) || same_name(text, "closed"); };
    if (row.filled() == 1) return separator == ' ' && is_number(row.fields()[0]);
    return row.filled() > 1 && is_number(row.fields()[0]) && is_number(row.fields()[1]);
}

struct Line {
    std::string text;
    std::int64_t number = 0;
};

/// Above a file without a header, only what cannot be a broken row or a broken header is skipped.
bool is_title(std::span<const Line> lines, char separator) {
    CsvRow row;
    return std::ranges::all_of(lines, [&](const Line& line) {
        row.split(line.text, separator);
        return row.filled() <= 1 || line.text.starts_with('#');
    });
}

/// Where spaces part the columns, they do not part "period (s)".
std::vector<std::string> names_in(const CsvRow& row, char separator) {
    std::vector<std::string> names;
    bool is_in_brackets = false;
    for (const std::string_view field : row.fields().first(row.filled())) {
        is_in_brackets |= separator == ' ' && !names.empty() && (field.starts_with('(') || field.starts_with('['));
        (is_in_brackets ? names.back() += ' ' : names.emplace_back()) += field;
        is_in_brackets &= !field.ends_with(')') && !field.ends_with(']');
    }
    return names;
}

/// The row numbers of a spreadsheet or of pandas, or the time in an answer of ours, which may well be asked again.
bool is_made_by_a_program(std::span<const std::string> header, std::size_t field) {
    if (field == 0 && (header[0].empty() || header[0] == "#" || header[0] == "Unnamed: 0")) return true;
    return header[field] == "time" && field + 1 < header.size() && header[field + 1] == "cost";
}

/// Fails on the line that is most like a header.
[[noreturn]] void fail_on_header(std::string_view name, std::span<const Line> lines, std::span<const Column> columns) {
    const Line* nearest = lines.data();
    ColumnPlaces best = find_columns(columns, {});
    CsvRow row;
    for (const Line& line : lines) {
        for (const char separator : separators) {
            row.split(line.text, separator);
            ColumnPlaces places = find_columns(columns, row.fields());
            if (places.found <= best.found) continue;
            best = std::move(places);
            nearest = &line;
        }
    }
    fail_at(name, nearest->number,
            fmt::format("{} (found {}, expected the header {})", best.fault, in_quotes(nearest->text),
                        header_text(columns)));
}

}  // namespace

CsvReader::CsvReader(LineReader& lines, std::span<const Column> columns, Coordinates coordinates)
    : lines_(lines),
      columns_(columns),
      is_in_metres_(coordinates == Coordinates::metres),
      places_{std::vector(columns.size(), -1), std::vector<Unit>(columns.size()), {}} {
    std::vector<Line> title;
    for (std::string_view line; title.size() < most_title_lines && lines.next(line);) {
        if (line.find_first_not_of(separators) == std::string_view::npos) continue;
        line_number_ = lines.line_number();
        for (const char separator : separators) {
            separator_ = separator;
            if (take_header(line)) return;
            row_.split(line, separator);
            if (!begins_with_numbers(row_, separator)) continue;
            if (!is_title(title, separator)) fail_on_header(name(), title, columns);
            split(line);
            row_is_unread_ = true;
            return;
        }
        title.push_back({std::string(line), line_number_});
    }
    if (title.empty()) fail_at(name(), 1, "the file is empty, expected the header " + header_text(columns));
    fail_on_header(name(), title, columns);
}

bool CsvReader::take_header(std::string_view line) {
    if (line.starts_with("# ")) line.remove_prefix(2);  // As numpy.savetxt writes it.
    if (!row_.split(line, separator_)) return false;
    std::vector<std::string> names = names_in(row_, separator_);
    ColumnPlaces places = find_columns(columns_, std::vector<std::string_view>(names.begin(), names.end()));
    const bool is_a_sentence = separator_ == ' ' && (std::ssize(names) >= 2 * places.found ||
                                                     line.find_first_of(",;") != std::string_view::npos);
    if (!places.complete || is_a_sentence) return false;
    if (!places.fault.empty()) fail(places.fault);

    places_ = std::move(places);
    header_ = std::move(names);
    header_line_ = line_number_;
    for (int column = 0; column < std::ssize(columns_); ++column) {
        if (columns_[column].required) least_fields_ = std::max<std::size_t>(least_fields_, field_of(column) + 1);
        if (unit(column).base != Unit::Base::none) require_fitting_unit(column);
    }
    return true;
}

void CsvReader::require_fitting_unit(int column) const {
    using Base = Unit::Base;
    using Kind = Column::Kind;
    const Kind kind = columns_[column].kind;
    const Base base = unit(column).base;
    const auto require = [&](bool holds, std::string_view expected) {
        if (holds) return;
        fail(fmt::format("the unit of the column {} does not fit: expected {}", in_quotes(header_[field_of(column)]),
                         expected));
    };
    if (kind == Kind::factor) require(false, "a plain factor");
    if (kind == Kind::time) require(base == Base::seconds, "s, ms, us, ns, min or h");
    if (kind == Kind::coordinate && is_in_metres_)
        require(base == Base::metres, "m, cm, mm, km, in or ft (or --cells)");
    if (kind == Kind::heading && is_in_metres_) require(base == Base::radians, "rad or deg");
    if (kind == Kind::coordinate && !is_in_metres_)
        require(base == Base::cells, "cells, as poses here are not in metres");
    if (kind == Kind::heading && !is_in_metres_)
        require(base == Base::cells || base == Base::unknown, "the names of modes, as poses here are not in metres");

    // In "from,to (min)" the unit may or may not be meant for both.
    for (int other = 0; other < std::ssize(columns_) && columns_[column].required && unit(column).is_scaled();
         ++other) {
        if (!columns_[other].required || columns_[other].kind != kind || unit(other).base != Base::none) continue;
        fail(fmt::format("the column {} has a unit and {} has none; give each its own",
                         in_quotes(header_[field_of(column)]), in_quotes(header_[field_of(other)])));
    }
}

void CsvReader::look_for_stand_in(int column, const Likeness& likeness) {
    for (int field = 0; field < std::ssize(places_.columns); ++field) {
        const bool is_second_name = places_.columns[field] == column && field != field_of(column);
        const bool is_unknown = places_.columns[field] < 0 && field_of(column) < 0;
        if (is_made_by_a_program(header_, field) || !(is_second_name || is_unknown)) continue;
        if (auto values = DoubtfulColumn::unless_plain(header_[field], columns_[column], likeness))
            doubts_.push_back({field, column, std::move(*values)});
    }
}

void CsvReader::refuse_stand_ins() const {
    for (const Doubt& doubt : doubts_) {
        if (!doubt.values.is_alike()) continue;
        fail_at(name(), header_line_,
                fmt::format("the column {} is not read, but its values would fit '{}': call it that, or, {}",
                            in_quotes(header_[doubt.field]), columns_[doubt.column].name, how_to_leave_out));
    }
}

void CsvReader::assume_columns(std::span<const int> order) {
    for (const int column : order) {
        places_.fields[column] = static_cast<int>(header_.size());
        header_.emplace_back(columns_[column].name);
        if (columns_[column].required) least_fields_ = header_.size();
    }
}

void CsvReader::assume_columns() {
    std::vector<int> order;
    for (int column = 0; column < std::ssize(columns_); ++column) {
        if (columns_[column].kind != Column::Kind::unsupported) order.push_back(column);
    }
    assume_columns(order);
}

void CsvReader::split(std::string_view line) {
    if (row_.split(line, separator_)) return;
    joined_ = line;
    for (std::size_t count = 0;; ++count) {
        if (count == most_lines_in_a_field || joined_.size() > limits::line_bytes || !lines_.next(line)) {
            fail("a quote opens on this line and never closes");
        }
        joined_.append("\n").append(line);
        if (line.find('"') != std::string_view::npos && row_.split(joined_, separator_)) return;
    }
}

/// Neither a spreadsheet's "#N/A" nor a name like "# 3" in the first column is one.
bool CsvReader::is_comment(std::string_view line) const {
    if (!line.starts_with('#')) return false;
    const bool begins_with_name = has_header() && field_of(0) != 0;
    return line.find(separator_) == std::string_view::npos || (line.starts_with("# ") && !begins_with_name);
}

void CsvReader::require_width() const {
    const std::size_t count = row_.fields().size();
    if (count >= least_fields_ && (count <= header_.size() || row_.filled() <= header_.size())) return;
    std::string names;
    for (const std::string& column : header_) names += (names.empty() ? "" : ",") + column;
    fail(fmt::format("the row has {} fields, expected {}: {}", count, header_.size(), in_quotes(names)));
}

bool CsvReader::next() {
    if (!std::exchange(row_is_unread_, false)) {
        for (std::string_view line;;) {
            if (!lines_.next(line)) {
                refuse_stand_ins();
                return false;
            }
            line_number_ = lines_.line_number();
            if (is_comment(line)) continue;
            split(line);
            if (row_.filled() > 0) break;
        }
    }
    if (has_header()) require_width();
    for (Doubt& doubt : doubts_) {
        if (text(doubt.column).empty()) doubt.values.add(field_text(doubt.field));
    }
    return true;
}

double CsvReader::number(std::string_view text, std::string_view what) {
    if (!text.empty() && text.size() < 10) {
        unsigned whole = 0;
        bool all_digits = true;
        for (const char c : text) {
            all_digits &= is_digit(c);
            whole = 10 * whole + static_cast<unsigned>(c - '0');
        }
        if (all_digits) return whole;
    }
    const bool has_comma = text.find(',') != std::string_view::npos;
    const std::optional<double> value = has_comma ? parse_decimal(text) : parse_number(text);
    if (!value || std::isnan(*value)) {
        if (const std::optional<double> grouped = with_grouped_thousands(text)) return *grouped;
        fail(fmt::format("{} is {}, expected a number", what, text.empty() ? "empty" : in_quotes(text)));
    }
    if (has_comma ? separator_ != ';' && !has_decimal_commas_ && may_be_grouped(text, ',')
                  : has_decimal_commas_ && may_be_grouped(text, '.')) {
        fail(
            fmt::format("{} is {}, which may be a decimal or have a thousands separator; write it without one, or "
                        "with another decimal place",
                        what, in_quotes(text)));
    }
    has_decimal_commas_ |= has_comma;
    return *value;
}

/// For what is usually whole: among semicolons, "1.000" cells or millimetres may well be a thousand.
void CsvReader::refuse_grouping_point(int column) const {
    if (separator_ != ';' || !may_be_grouped(text(column), '.')) return;
    fail(fmt::format("{} is {}, expected a whole number with no thousands separator", columns_[column].name,
                     in_quotes(text(column))));
}

double CsvReader::converted(int column) {
    const auto [base, times, per] = unit(column);
    if (times == 1) refuse_grouping_point(column);
    return number(text(column), columns_[column].name) * times / per;
}

double CsvReader::coordinate(int column) {
    if (!is_in_metres_) refuse_grouping_point(column);
    return number(column);
}

}  // namespace gridhelm
