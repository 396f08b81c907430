#include <algorithm>
#include <array>

#include "formats/decimal_marks.hpp"
#include "formats/queries.hpp"

namespace gridhelm {
namespace {

enum : std::uint8_t { from_x, from_y, from_mode, to_x, to_y, to_mode };
constexpr std::array<Column, 6> columns{{
    {"from_x", true, "start_x"},
    {"from_y", true, "start_y"},
    {"from_mode", false,
     "start_mode from_heading start_heading from_yaw start_yaw from_theta start_theta mode heading"},
    {"to_x", true, "goal_x"},
    {"to_y", true, "goal_y"},
    {"to_mode", false, "goal_mode to_heading goal_heading to_yaw goal_yaw to_theta goal_theta"},
}};

class CsvQueries final : public QueryReader {
public:
    CsvQueries(LineReader& lines, const Places& places) : csv_(lines, columns), places_(places) {
        if (csv_.has_header()) return;
        if (csv_.row().fields().size() == 4) {
            csv_.assume_columns(std::array<int, 4>{from_x, from_y, to_x, to_y});
        } else {
            csv_.assume_columns();
        }
    }

    std::string header() const override {
        std::string text;
        for (const std::string& name : csv_.header()) {
            append_csv_field(text, name);
            text += ',';
        }
        return text;
    }

    bool next(GivenPose& from, GivenPose& to, std::string& text) override {
        if (!csv_.next()) return false;
        from = read_pose(csv_, from_x, places_);
        to = read_pose(csv_, to_x, places_);
        const std::span<const std::string_view> fields = csv_.row().fields();
        for (std::size_t field = 0; field < csv_.header().size(); ++field) {
            if (field < fields.size()) append_field(text, fields[field], static_cast<int>(field));
            text += ',';
        }
        return true;
    }

private:
    /// Our own columns lose a decimal comma, like the answers beside them.
    void append_field(std::string& text, std::string_view value, int field) const {
        const bool has_comma = std::ranges::count(value, ',') == 1;
        for (int column = 0; has_comma && column < std::ssize(columns); ++column) {
            if (csv_.field_of(column) == field) return append_csv_field(text, with_decimal_point(value));
        }
        append_csv_field(text, value);
    }

    CsvReader csv_;
    const Places& places_;
};

}  // namespace

std::unique_ptr<QueryReader> open_queries(LineReader& lines, const Places& places, std::string_view map_path) {
    if (is_scenario(lines)) return open_scenario(lines, places.map(), map_path);
    return std::make_unique<CsvQueries>(lines, places);
}

}  // namespace gridhelm
