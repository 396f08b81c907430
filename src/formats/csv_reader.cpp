#include "formats/csv_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "formats/decimal_marks.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

constexpr std::string_view separators = "\t;, ";  // A comma comes after those that go with decimal commas.
constexpr std::size_t most_title_lines = 100;
constexpr std::size_t most_lines_in_a_field = 1000;

bool begins_with_numbers(const CsvRow& row, char separator) {
    const auto is_number = [](std::string_view text) {
        return parse_number(with_decimal_point(text)) || same_name(text, "closed");
    };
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

CsvReader::CsvReader(LineReader& lines, std::span<const Column> columns)
    : lines_(lines), columns_(columns), fields_(columns.size(), -1) {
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
    ColumnPlaces places = find_columns(columns_, row_.fields());
    const bool is_a_sentence = separator_ == ' ' && (std::ssize(row_.fields()) >= 2 * places.found ||
                                                     line.find_first_of(",;") != std::string_view::npos);
    if (!places.complete || is_a_sentence) return false;
    if (!places.fault.empty()) fail(places.fault);

    fields_ = std::move(places.fields);
    for (const std::string_view field : row_.fields().first(row_.filled())) header_.emplace_back(field);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (columns_[i].required) least_fields_ = std::max<std::size_t>(least_fields_, fields_[i] + 1);
    }
    return true;
}

void CsvReader::assume_columns(std::span<const int> order) {
    for (const int column : order) {
        fields_[column] = static_cast<int>(header_.size());
        header_.emplace_back(columns_[column].name);
        if (columns_[column].required) least_fields_ = header_.size();
    }
}

void CsvReader::assume_columns() {
    std::vector<int> order(columns_.size());
    std::iota(order.begin(), order.end(), 0);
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
            if (!lines_.next(line)) return false;
            line_number_ = lines_.line_number();
            if (is_comment(line)) continue;
            split(line);
            if (row_.filled() > 0) break;
        }
    }
    if (has_header()) require_width();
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
    const std::optional<double> value = has_comma ? parse_number(with_decimal_point(text)) : parse_number(text);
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

double CsvReader::coordinate(int column, const Places& places) {
    const std::string_view written = text(column);
    if (separator_ == ';' && places.coordinates() != Coordinates::metres && may_be_grouped(written, '.')) {
        fail(fmt::format("{} is {}, expected a whole number of cells with no thousands separator",
                         columns_[column].name, in_quotes(written)));
    }
    return number(column);
}

}  // namespace gridhelm
