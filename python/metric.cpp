#include "job.hpp"

namespace gridhelm::python {
namespace {

template <class T>
T argument(const T& value, const Robot& /*robot*/) {
    return value;
}

Pose argument(Given<Pose> pose, const Robot& robot) { return pose.get(&robot); }

template <class T>
using AsGiven = std::conditional_t<std::is_same_v<T, const Pose&>, Given<Pose>, T>;

/// Binds a function whose first arguments are a planner's map and robot.
template <class Result, class... Rest, class... Extra>
void def(nb::module_& module, const char* name, Result (*function)(const Map&, const Robot&, Rest...),
         const Extra&... extra) {
    module.def(
        name,
        [function](const Map& map, const PythonRobot& robot, AsGiven<Rest>... rest) {
            return function(map, robot, argument(rest, robot)...);
        },
        "map"_a, "robot"_a, extra...);
}

}  // namespace

void bind_metric(nb::module_& module) {
    def(module, "to_metres", to_metres, "pose"_a, "The centre of the pose's cell, and its mode's heading.");
    def(module, "snap", snap, "pose"_a, "The cell that holds (x, y[, yaw]) in metres, and the nearest heading.");
    def(module, "goals_within", goals_within, "goal"_a, "tolerance"_a,
        "Every pose within (distance, turn) of the goal, the nearest first. Empty if there is none.");
    def(module, "from_indices", from_indices, "indices"_a, "From ROS's and SBPL's indices, whose y counts upwards.");
    def(module, "marked_start", marked_start, "The start that the map's file marks.");
    def(module, "marked_goals", marked_goals, "The goals that the map's file marks.");
    def(module, "step_poses", step_poses, "plan"_a, "For each step, the poses on its way, without its first.");
    def(module, "path_poses", path_poses, "plan"_a, "The start, then all of step_poses(): a nav_msgs/Path's poses.");
    def(module, "pose_text", pose_text, "pose"_a, "coordinates"_a, "The pose as it would be typed.");
    module.def("to_indices", to_indices, "map"_a, "pose"_a, "To ROS's and SBPL's indices.");
    module.def(
        "with_weights_near_obstacles",
        [](Map map, double distance, double weight) {
            return without_gil([&] { return with_weights_near_obstacles(std::move(map), distance, weight); });
        },
        "map"_a, "distance"_a, "weight"_a,
        "A copy of `map` on which it costs up to `weight` times more to pass within `distance` of an obstacle.\n\n"
        "The distance is in metres, or in cells on a map without a frame.");
    module.def(
        "parse_footprint", [](const std::string& text) { return parse_footprint(text); }, "text"_a,
        "Reads Nav2's syntax, \"[[0.3, 0.2], [0.3, -0.2], [-0.3, 0]]\".");
}

}  // namespace gridhelm::python
