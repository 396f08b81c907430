#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "gridhelm/metric.hpp"
#include "robots/world.hpp"

namespace gridhelm {
namespace {

/// The mode nearest to `angle`, as the map is drawn. A tie goes anticlockwise, as in SBPL; of modes with one heading,
/// the first wins. Unset for a robot without headings.
std::optional<int> nearest_mode(const Robot& robot, double angle) {
    std::optional<int> nearest;
    double least = never;
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        if (!robot.angle(mode)) continue;
        const double off = std::abs(wrapped(*robot.angle(mode) - angle - 1e-12));
        if (off >= least) continue;
        least = off;
        nearest = mode;
    }
    return nearest;
}

/// For each of the robot's headings, anticlockwise from east, its first mode.
std::vector<int> modes_by_heading(const Robot& robot) {
    const auto heading = [&](int mode) { return std::llround((wrapped(*robot.angle(mode) - half_turn + 1e-6)) * 1e6); };
    std::vector<int> modes;
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        if (robot.angle(mode)) modes.push_back(mode);
    }
    std::ranges::stable_sort(modes, {}, heading);
    modes.erase(std::ranges::unique(modes, {}, heading).begin(), modes.end());
    return modes;
}

/// Anything further off than this is as much off the map, and sums with it cannot overflow.
int whole_cell(double coordinate) { return static_cast<int>(std::clamp(std::floor(coordinate), -1e9, 1e9)); }

int flipped(const Map& map, int y) { return whole_cell(map.height() - 1.0 - y); }

Pose with_heading(const Robot& robot, Pose pose, double angle) {
    const std::optional<int> mode = nearest_mode(robot, angle);
    pose.mode = mode ? robot.modes()[*mode] : "";
    return pose;
}

/// Without trailing zeros.
std::string short_number(double value, int decimals) {
    const double scale = std::pow(10, decimals);
    return fmt::format("{}", std::round(value * scale) / scale + 0.0);
}

}  // namespace

MetricPose to_metres(const Map& map, const Robot& robot, const Pose& pose) {
    const std::optional<double> angle = pose.mode.empty() ? std::nullopt : robot.angle(robot.mode_index(pose.mode));
    const TimedPose placed = World(map).place(pose.cell(), {.angle = angle.value_or(0)});
    return {placed.x, placed.y, angle ? std::optional(placed.yaw) : std::nullopt};
}

Snap snap(const Map& map, const Robot& robot, const MetricPose& pose) {
    if (!std::isfinite(pose.x) || !std::isfinite(pose.y) || !std::isfinite(pose.yaw.value_or(0))) {
        throw InputError(
            fmt::format("the pose is {},{},{}, expected metres and radians", pose.x, pose.y, pose.yaw.value_or(0)));
    }
    const auto [across, up] = World(map).cells_from_corner(pose.x, pose.y);
    Snap result{.pose = {whole_cell(across), flipped(map, whole_cell(up))}, .snapped = {}};
    if (pose.yaw) {
        result.pose = with_heading(robot, result.pose, *pose.yaw - map.frame->yaw);
        if (result.pose.mode.empty() && robot.mode_count() > 1) {
            throw InputError(fmt::format("robot '{}' has no headings, so a pose cannot have a yaw; name a mode instead",
                                         robot.spec().name));
        }
    }
    result.snapped = to_metres(map, robot, result.pose);
    result.distance = std::hypot(result.snapped.x - pose.x, result.snapped.y - pose.y);
    if (result.snapped.yaw) result.turn = std::abs(wrapped(*result.snapped.yaw - *pose.yaw));
    return result;
}

std::vector<Pose> goals_within(const Map& map, const Robot& robot, const MetricPose& goal, Tolerance tolerance) {
    if (!(tolerance.distance >= 0 && tolerance.turn.value_or(0) >= 0)) {
        throw InputError(fmt::format("the tolerance is {} m and {} rad, expected 0 or more", tolerance.distance,
                                     tolerance.turn.value_or(0)));
    }
    constexpr double hair = 1e-9;
    const Snap nearest = snap(map, robot, goal);
    const Pose& snapped = nearest.pose;
    if (nearest.distance > tolerance.distance + hair || nearest.turn > tolerance.turn.value_or(never) + hair)
        return map.contains(snapped.cell()) ? std::vector<Pose>{} : std::vector{snapped};

    std::vector<std::string> modes{snapped.mode};
    for (int mode = 0; !snapped.mode.empty() && mode < robot.mode_count(); ++mode) {
        if (!robot.angle(mode) || robot.modes()[mode] == snapped.mode) continue;
        const double off = std::abs(wrapped(*robot.angle(mode) + map.frame->yaw - *goal.yaw));
        if (off <= tolerance.turn.value_or(0) + hair) modes.push_back(robot.modes()[mode]);
    }

    const auto [across, up] = World(map).cells_from_corner(goal.x, goal.y);
    const double x = across - 0.5;
    const double y = map.height() - 0.5 - up;
    const double reach = tolerance.distance / map.frame->resolution + hair;
    std::vector<Pose> goals;
    const auto add = [&](Cell cell) {
        if (goals.size() + modes.size() > limits::tolerance_goals) {
            throw LimitError(fmt::format("a tolerance of {} m covers more than the limit of {} poses",
                                         tolerance.distance, limits::tolerance_goals));
        }
        for (const std::string& mode : modes) goals.push_back({cell.x, cell.y, mode});
    };
    add(snapped.cell());
    const Cell last{std::min(whole_cell(x + reach), map.width() - 1),
                    std::min(whole_cell(y + reach), map.height() - 1)};
    for (int row = std::max(whole_cell(y - reach), 0); row <= last.y; ++row) {
        for (int column = std::max(whole_cell(x - reach), 0); column <= last.x; ++column) {
            if (std::hypot(column - x, row - y) <= reach && Cell{column, row} != snapped.cell()) add({column, row});
        }
    }
    return goals;
}

Pose from_indices(const Map& map, const Robot& robot, const Pose& indices) {
    Pose pose = to_indices(map, indices);
    const std::string& name = indices.mode;
    std::int64_t index = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), index);
    const bool is_number = error == std::errc{} && end == name.data() + name.size();
    if (!is_number || std::ranges::count(robot.modes(), name) != 0) return pose;

    const std::vector<int> modes = modes_by_heading(robot);
    if (modes.empty() && robot.mode_count() == 1) return {pose.x, pose.y};
    if (modes.empty()) return pose;
    if (index < 0 || index >= std::ssize(modes)) {
        throw InputError(fmt::format("the heading index is {}, expected 0 to {}", index, modes.size() - 1));
    }
    pose.mode = robot.modes()[modes[index]];
    return pose;
}

Pose to_indices(const Map& map, const Pose& pose) { return {pose.x, flipped(map, pose.y), pose.mode}; }

std::optional<Pose> marked_start(const Map& map, const Robot& robot) {
    return map.start && map.hints.start_angle ? with_heading(robot, *map.start, *map.hints.start_angle) : map.start;
}

std::vector<Pose> marked_goals(const Map& map, const Robot& robot) {
    std::vector<Pose> goals = map.goals;
    if (!map.hints.goal_angle) return goals;
    for (Pose& goal : goals) goal = with_heading(robot, goal, *map.hints.goal_angle);
    return goals;
}

std::string pose_text(const Map& map, const Robot& robot, const Pose& pose, Coordinates coordinates) {
    const std::string mode = pose.mode.empty() ? "" : "," + pose.mode;
    if (coordinates != Coordinates::metres) {
        return fmt::format("{},{}{}", pose.x, coordinates == Coordinates::drawn ? pose.y : flipped(map, pose.y), mode);
    }
    const MetricPose metric = to_metres(map, robot, pose);
    // Enough digits that typing the text back gives the same cell.
    const int decimals = std::max(3, static_cast<int>(std::ceil(-std::log10(map.frame->resolution))) + 2);
    return fmt::format("{},{}{}", short_number(metric.x, decimals), short_number(metric.y, decimals),
                       metric.yaw ? "," + short_number(*metric.yaw, 3) : mode);
}

}  // namespace gridhelm
