#include "formats/text/csv_rows.hpp"

#include <algorithm>

namespace gridhelm {
namespace {

bool is_plain(char c) { return c > ' ' && c < '\x7F'; }

std::string_view trimmed_field(std::string_view text) {
    return text.empty() || (is_plain(text.front()) && is_plain(text.back())) ? text : trimmed(text);
}

}  // namespace

bool CsvRow::split(std::string_view record, char separator) {
    fields_.clear();
    if (separator == ' ') return split_quoted(trimmed(record), separator);
    const char* first = record.data();
    for (const char& c : record) {
        if (c == '"') return split_quoted(record, separator);
        if (c != separator) continue;
        fields_.push_back(trimmed_field({first, &c}));
        first = &c + 1;
    }
    fields_.push_back(trimmed_field({first, record.data() + record.size()}));
    return true;
}

bool CsvRow::split_quoted(std::string_view record, char separator) {
    const auto separates = [&](char c) { return separator == ' ' ? is_space(c) : c == separator; };
    fields_.clear();
    unquoted_.clear();
    unquoted_.reserve(record.size());  // So that it never moves under the fields.
    for (std::size_t i = 0;; ++i) {
        const std::size_t first = unquoted_.size();
        while (i < record.size() && is_space(record[i]) && (separator == ' ' || record[i] != separator)) ++i;
        if (i < record.size() && record[i] == '"') {
            for (++i;; unquoted_ += record[i++]) {
                if (i == record.size()) return false;
                if (record[i] == '"' && (++i == record.size() || record[i] != '"')) break;
            }
        }
        // A stray quote must not swallow the rows up to the next quoted field.
        const bool spans_lines = unquoted_.find('\n', first) != std::string::npos;
        for (; i < record.size() && !separates(record[i]); ++i) {
            if (spans_lines && !is_space(record[i])) return false;
            unquoted_ += record[i];
        }
        fields_.push_back(trimmed(std::string_view(unquoted_).substr(first)));
        if (i == record.size()) return true;
    }
}

std::size_t CsvRow::filled() const {
    std::size_t count = fields_.size();
    while (count > 0 && fields_[count - 1].empty()) --count;
    return count;
}

void append_csv_field(std::string& line, std::string_view text) {
    const char first = text.size() > 1 ? text[0] : ' ';
    const bool is_formula = first == '=' || first == '@' || ((first == '+' || first == '-') && !parse_number(text));
    const bool needs_quotes =
        std::ranges::any_of(text, [](char c) { return c == ',' || c == '"' || c == ';' || (c >= '\t' && c <= '\r'); });
    if (needs_quotes) line += '"';
    if (is_formula) line += '\'';
    if (!needs_quotes) {
        line += text;
        return;
    }
    for (const char c : text) line.append(c == '"' ? 2 : 1, c);
    line += '"';
}

}  // namespace gridhelm
