#include <array>

#include "formats/tables.hpp"

namespace gridhelm {

std::vector<NamedPoint> read_points(LineReader& lines, const Places& places) {
    enum : std::uint8_t { x, y, mode, name };
    using Kind = Column::Kind;
    static constexpr std::array<Column, 4> columns{{
        {"x", Kind::coordinate},
        {"y", Kind::coordinate},
        {"mode", Kind::heading, false},
        {"name", Kind::text, false, "label station"},
    }};
    CsvReader csv(lines, columns, places.coordinates());
    if (!csv.has_header()) csv.assume_columns();
    look_for_stand_in_mode(csv, mode, places);

    std::vector<NamedPoint> points;
    while (csv.next()) {
        points.push_back({read_pose(csv, x, places),
                          csv.text(name).empty() ? std::to_string(points.size()) : std::string(csv.text(name)),
                          csv.line_number()});
    }
    return points;
}

}  // namespace gridhelm
