#include <fmt/format.h>

#include <cmath>

#include "formats/plans/plan_json.hpp"
#include "formats/text/list_text.hpp"

namespace gridhelm {
namespace {

/// To a nanometre, which hides the noise of turning cells into metres.
std::string metric_text(double value) { return number_text(rounded(value, 9)); }

std::string seconds_text(double seconds) { return seconds == never ? "null" : number_text(seconds); }

template <class Values, class Write>
std::string one_a_line(const Values& values, Write write) {
    return values.empty() ? "[]" : "[\n    " + joined(values, ",\n    ", write) + "\n  ]";
}

/// Without braces, so that a step can add to it.
std::string pose_members(const Pose& pose, const Places& places, const Robot& robot) {
    const std::string mode = pose.mode.empty() ? "null" : json_string(pose.mode);
    if (places.coordinates() != Coordinates::metres) {
        const Pose shown = places.coordinates() == Coordinates::drawn ? pose : to_indices(places.map(), pose);
        return fmt::format(R"("x": {}, "y": {}, "mode": {})", shown.x, shown.y, mode);
    }
    const MetricPose metric = to_metres(places.map(), robot, pose);
    return fmt::format(R"("x": {}, "y": {}, {}"mode": {})", metric_text(metric.x), metric_text(metric.y),
                       metric.yaw ? fmt::format(R"("yaw": {}, )", metric_text(*metric.yaw)) : "", mode);
}

std::string timed_pose_text(const TimedPose& pose) {
    return fmt::format(R"({{"x": {}, "y": {}, "yaw": {}, "time": {}}})", metric_text(pose.x), metric_text(pose.y),
                       metric_text(pose.yaw), number_text(pose.time));
}

std::string steps_text(const Plan& plan, const Places& places, const Robot& robot) {
    std::vector<std::vector<TimedPose>> poses;
    if (places.map().frame && plan) poses = step_poses(places.map(), robot, plan);
    return one_a_line(plan.steps, [&](const Step& step) {
        return fmt::format(
            R"({{"command": {}, {}, "time": {}{}}})", json_string(step.command),
            pose_members(step.pose(), places, robot), number_text(step.time),
            poses.empty() ? "" : R"(, "poses": )" + list_text(poses[&step - plan.steps.data()], timed_pose_text));
    });
}

std::string map_text(const Map& map) {
    std::string text = fmt::format(R"({{"width": {}, "height": {})", map.width(), map.height());
    if (const std::optional<Frame>& frame = map.frame) {
        text += fmt::format(R"(, "resolution": {}, "origin": {})", number_text(frame->resolution),
                            numbers_text(frame->x, frame->y, frame->yaw));
    }
    return text + "}";
}

std::string ros_header(double seconds) {
    constexpr std::int64_t per_second = 1'000'000'000;
    const std::int64_t nanoseconds = std::llround((seconds - std::floor(seconds)) * per_second);
    return fmt::format(R"("header": {{"stamp": {{"sec": {}, "nanosec": {}}}, "frame_id": "map"}})",
                       static_cast<std::int64_t>(seconds) + nanoseconds / per_second, nanoseconds % per_second);
}

/// ROS refuses a whole number where it expects a float.
std::string ros_float(double value) {
    const std::string text = metric_text(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string write_plan_json(const Plan& plan, const Places& places, const Robot& robot, const Diagnosis* diagnosis) {
    std::string text = fmt::format("{{\n  \"version\": {}", plan_file_version);
    const auto add = [&](std::string_view key, const std::string& value) {
        text.append(",\n  \"").append(key).append("\": ").append(value);
    };
    const auto pose_text = [&](const Pose& pose) { return "{" + pose_members(pose, places, robot) + "}"; };
    add("status", json_string(to_string(plan.status)));
    if (diagnosis != nullptr) {
        add("cause", json_string(to_string(diagnosis->cause)));
        add("reason", json_string(diagnosis->message));
        if (diagnosis->nearest) add("nearest", pose_text(*diagnosis->nearest));
    }
    add("time", seconds_text(plan.time));
    add("cost", seconds_text(plan.cost));
    add("robot", json_string(robot.spec().name));
    add("map", map_text(places.map()));
    add("coordinates", json_string(coordinates_names[static_cast<std::size_t>(places.coordinates())]));
    add("start", pose_text(plan.start));
    add("via", list_text(plan.via, pose_text));
    add("goals", list_text(plan.goals, pose_text));
    add("depart", number_text(plan.depart));
    add("stay", plan.stay ? "true" : "false");
    add("steps", steps_text(plan, places, robot));
    if (plan) add("trail", write_trail(plan, robot));
    return text + "\n}\n";
}

std::string write_nav_path(const Plan& plan, const Map& map, const Robot& robot) {
    const std::string poses = one_a_line(path_poses(map, robot, plan), [](const TimedPose& pose) {
        return fmt::format(R"({{{}, "pose": {{"position": {{"x": {}, "y": {}, "z": 0.0}}, )"
                           R"("orientation": {{"x": 0.0, "y": 0.0, "z": {}, "w": {}}}}}}})",
                           ros_header(pose.time), ros_float(pose.x), ros_float(pose.y),
                           ros_float(std::sin(pose.yaw / 2)), ros_float(std::cos(pose.yaw / 2)));
    });
    return fmt::format("{{\n  {},\n  \"poses\": {}\n}}\n", ros_header(plan.depart), poses);
}

}  // namespace gridhelm
