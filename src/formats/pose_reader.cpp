#include "formats/pose_reader.hpp"

#include <fmt/format.h>

#include "formats/decimal_marks.hpp"

namespace gridhelm {

GivenPose read_pose(CsvReader& csv, int x_column, const Places& places) {
    const double x = csv.coordinate(x_column, places);
    const double y = csv.coordinate(x_column + 1, places);
    std::string_view mode = csv.text(x_column + 2);
    std::string yaw;
    if (places.coordinates() != Coordinates::drawn) mode = yaw = with_decimal_point(mode);
    return at_line(csv.name(), csv.line_number(),
                   [&] { return GivenPose{places.pose(x, y, mode), places.in_metres(x, y, mode)}; });
}

GivenPose parse_pose(std::string_view text, const Places& places) {
    std::string_view inner = trimmed(text);
    if ((inner.starts_with('(') && inner.ends_with(')')) || (inner.starts_with('[') && inner.ends_with(']'))) {
        inner = inner.substr(1, inner.size() - 2);
    }
    CsvRow row;
    const bool is_whole = row.split(inner, inner.find(',') == std::string_view::npos ? ' ' : ',');
    const std::span<const std::string_view> fields = row.fields();
    const bool is_shaped = is_whole && (fields.size() == 2 || fields.size() == 3);
    const std::optional<double> x = is_shaped ? parse_number(fields[0]) : std::nullopt;
    const std::optional<double> y = is_shaped ? parse_number(fields[1]) : std::nullopt;
    if (!x || !y) {
        throw InputError(fmt::format(
            "found {}, expected {}", in_quotes(text),
            places.coordinates() == Coordinates::metres ? "X,Y or X,Y,YAW in metres and radians" : "X,Y or X,Y,MODE"));
    }
    const std::string_view mode = fields.size() == 3 ? fields[2] : "";
    return {places.pose(*x, *y, mode), places.in_metres(*x, *y, mode)};
}

}  // namespace gridhelm
