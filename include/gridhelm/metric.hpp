#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridhelm/map.hpp"
#include "gridhelm/plan.hpp"
#include "gridhelm/robot.hpp"

/// Between the planner's cells and the world's metres. What takes or gives metres needs a map with a frame, and
/// throws InputError without one. Pass the Planner's robot().
namespace gridhelm {

/// Metres and radians in the map's frame: y up, anticlockwise.
struct MetricPose {
    double x = 0;
    double y = 0;
    std::optional<double> yaw{};  ///< Unset: any heading, or a robot that has none.
};

/// The centre of the pose's cell, and its mode's heading in (-pi, pi].
MetricPose to_metres(const Map& map, const Robot& robot, const Pose& pose);

struct Snap {
    Pose pose;            ///< May lie off the map, which a query then reports.
    MetricPose snapped;   ///< `pose` in metres.
    double distance = 0;  ///< Metres from the pose asked for.
    double turn = 0;      ///< Radians from the heading asked for; never negative.
};

/// The cell that holds the point, and the mode with the nearest heading.
Snap snap(const Map& map, const Robot& robot, const MetricPose& pose);

struct Tolerance {
    double distance = 0;           ///< Metres.
    std::optional<double> turn{};  ///< Radians, either way. Unset: the heading nearest to the goal's.
};

/// Goals for a query: every pose on the map within `tolerance` of `goal`, the nearest first. Empty if the cells or the
/// headings are too coarse to have one; but a goal off the map is kept, for the query to report.
std::vector<Pose> goals_within(const Map& map, const Robot& robot, const MetricPose& goal, Tolerance tolerance);

/// From ROS's and SBPL's indices, whose y counts up from the bottom row. The mode is a name, or else a heading's
/// index, anticlockwise from east.
Pose from_indices(const Map& map, const Robot& robot, const Pose& indices);
/// The other way; the mode keeps its name, which on a lattice is its index.
Pose to_indices(const Map& map, const Pose& pose);

/// The start and goals that the map's file marks, on any kind of map; an SBPL file's headings are snapped to the
/// robot's.
std::optional<Pose> marked_start(const Map& map, const Robot& robot);
std::vector<Pose> marked_goals(const Map& map, const Robot& robot);

struct TimedPose {
    double x = 0;
    double y = 0;
    double yaw = 0;   ///< In (-pi, pi]; the map's own yaw for a robot without a heading.
    double time = 0;  ///< The plan's clock.
};

/// For each step, the poses on its way, without its first and with its last. The body's sweep covers straight, evenly
/// turning motion from each pose to the next.
std::vector<std::vector<TimedPose>> step_poses(const Map& map, const Robot& robot, const Plan& plan);
/// The start, then all of step_poses(): the poses of a nav_msgs/Path. Empty without a plan.
std::vector<TimedPose> path_poses(const Map& map, const Robot& robot, const Plan& plan);

/// Makes it dearer for the reference point to pass within `distance` of a blocked cell: metres, or cells on a map
/// without a frame. The weight falls from `weight` beside the obstacle towards 1, rounded up to whole numbers. A cell
/// that weighs more already keeps its weight.
Map with_weights_near_obstacles(Map map, double distance, double weight);

/// Reads Nav2's syntax, "[[0.3, 0.2], [0.3, -0.2], [-0.3, 0]]". Throws InputError, also for an outline that crosses
/// itself.
std::vector<Vertex> parse_footprint(std::string_view text);

/// How a person names poses.
enum class Coordinates : std::uint8_t {
    drawn,    ///< The planner's own: the column, and the row from the top.
    metres,   ///< See MetricPose.
    indices,  ///< See from_indices().
};

/// As it would be typed: "3,4,east", or "1.025,-2.475,1.571".
std::string pose_text(const Map& map, const Robot& robot, const Pose& pose, Coordinates coordinates);

}  // namespace gridhelm
