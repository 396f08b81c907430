#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/line_reader.hpp"

namespace gridhelm {

/// One record of a CSV file, split into trimmed fields.
class CsvRow {
public:
    /// A space as `separator` stands for any run of white space. Returns false if a quote is still open at the end.
    /// The fields refer to `record` or to this row.
    bool split(std::string_view record, char separator);

    std::span<const std::string_view> fields() const { return fields_; }
    /// The number of fields up to the last that is not empty.
    std::size_t filled() const;

private:
    bool split_quoted(std::string_view record, char separator);

    std::vector<std::string_view> fields_;
    std::string unquoted_;
};

/// Adds a field to a line of CSV, quoted if need be. Text that a spreadsheet would run as a formula gets an apostrophe.
void append_csv_field(std::string& line, std::string_view text);

}  // namespace gridhelm
