#include "formats/text/pose_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text/decimal_marks.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

/// A mode's name as it is, and a yaw in radians.
std::string mode_in_metres(CsvReader& csv, int column) {
    const std::string_view text = csv.text(column);
    const std::optional<double> yaw = parse_decimal(text);
    const Unit& unit = csv.unit(column);
    constexpr double past_a_full_turn = 7;
    if (yaw && unit.base == Unit::Base::none && std::abs(*yaw) >= past_a_full_turn && std::fmod(*yaw, 1) == 0) {
        csv.fail(fmt::format(
            "the yaw is {}, expected radians; if it is in degrees, add (deg) to its column's name, or else (rad)",
            in_quotes(text)));
    }
    return yaw && unit.is_scaled() ? fmt::format("{}", *yaw * unit.times / unit.per) : with_decimal_point(text);
}

}  // namespace

GivenPose read_pose(CsvReader& csv, int x_column, const Places& places) {
    const double x = csv.coordinate(x_column);
    const double y = csv.coordinate(x_column + 1);
    std::string_view mode = csv.text(x_column + 2);
    std::string number;
    if (places.coordinates() == Coordinates::metres) mode = number = mode_in_metres(csv, x_column + 2);
    if (places.coordinates() == Coordinates::indices) mode = number = with_decimal_point(mode);
    return at_line(csv.name(), csv.line_number(),
                   [&] { return GivenPose{places.pose(x, y, mode), places.in_metres(x, y, mode)}; });
}

void look_for_stand_in_mode(CsvReader& csv, int mode_column, const Places& places) {
    if (!places.robot() || places.robot()->mode_count() == 1) return;
    const auto fits = [&places](std::string_view value) {
        const Robot& robot = *places.robot();
        if (std::ranges::any_of(robot.modes(), [&](const std::string& mode) { return same_name(mode, value); }))
            return true;
        if (!robot.angle(0)) return false;
        const std::optional<double> number = parse_decimal(value);
        if (!number) return direction_named(value).has_value();
        if (places.coordinates() == Coordinates::metres) return std::abs(*number) <= 360;
        return places.coordinates() == Coordinates::indices && *number >= 0 && *number < robot.mode_count();
    };
    const std::string hints =
        std::string(heading_words) + " mode bearing azimuth compass course hdg rot phi psi deg rad";
    csv.look_for_stand_in(mode_column, {hints, fits});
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
