#include "formats/text/places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text/number_text.hpp"
#include "formats/text/text.hpp"
#include "model/geometry.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

/// Cells do not depend on the robot, so any will do.
const Robot& point_robot() {
    thread_local const Robot point(RobotSpec{.modes = {"any"}});
    return point;
}

int whole_coordinate(double value, std::string_view axis) {
    constexpr double far_off = 1e9;  // Further is as much off the map, and sums with this cannot overflow.
    const int whole = static_cast<int>(std::isnan(value) ? 0 : std::clamp(value, -far_off, far_off));
    if (whole == value || (std::isfinite(value) && std::abs(value) > far_off)) return whole;
    throw InputError(fmt::format("{} is {}, expected a whole number of cells", axis, number_text(value)));
}

}  // namespace

std::optional<Direction> direction_named(std::string_view name) {
    for (std::size_t i = 0; i < compass_names.size(); ++i) {
        if (same_name(name, compass_names[i]) || same_name(name, compass_names[i].substr(0, 1)))
            return all_directions[i];
    }
    return std::nullopt;
}

std::string unknown_direction(std::string_view kind, std::string_view name) {
    return unknown_name(kind, name, std::vector<std::string>(compass_names.begin(), compass_names.end()));
}

Places::Places(const Map& map, std::optional<Coordinates> coordinates, std::optional<Robot> robot)
    : map_(&map),
      coordinates_(coordinates.value_or(map.frame ? Coordinates::metres : Coordinates::drawn)),
      robot_(std::move(robot)) {}

Cell Places::cell(double x, double y) const {
    if (coordinates_ == Coordinates::metres) return snap(*map_, point_robot(), {x, y}).pose.cell();
    const Cell given{whole_coordinate(x, "x"), whole_coordinate(y, "y")};
    return coordinates_ == Coordinates::drawn ? given : to_indices(*map_, {given.x, given.y}).cell();
}

Cell Places::cell_on_map(double x, double y) const {
    const Cell found = cell(x, y);
    if (map_->contains(found)) return found;
    throw InputError(fmt::format("{},{}{} is off the map, which is {} x {} cells", number_text(x), number_text(y),
                                 coordinates_ == Coordinates::metres ? " (metres)" : "", map_->width(),
                                 map_->height()));
}

std::optional<MetricPose> Places::in_metres(double x, double y, std::string_view mode) const {
    if (coordinates_ != Coordinates::metres) return std::nullopt;
    return MetricPose{x, y, parse_number(mode)};
}

Pose Places::pose(double x, double y, std::string_view mode) const {
    const Cell at = cell(x, y);
    if (robot_ && coordinates_ == Coordinates::metres) {
        if (const std::optional<double> yaw = parse_number(mode)) return snap(*map_, *robot_, {x, y, yaw}).pose;
    } else if (robot_ && coordinates_ == Coordinates::indices) {
        if (const std::optional<int> index = parse_int(mode)) {
            return {at.x, at.y, mode_named(from_indices(*map_, *robot_, {0, 0, std::to_string(*index)}).mode)};
        }
    }
    return {at.x, at.y, mode_named(mode)};
}

std::string Places::mode_named(std::string_view name) const {
    if (name.empty() || !robot_) return std::string(name);
    const std::vector<std::string>& modes = robot_->modes();
    if (same_name(name, "any") &&
        std::ranges::none_of(modes, [&](const auto& mode) { return same_name(mode, name); })) {
        return "";
    }
    return modes[robot_->mode_index(name)];
}

}  // namespace gridhelm
