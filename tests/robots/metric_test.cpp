#include "gridhelm/metric.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "gridhelm/planner.hpp"
#include "robots/waypoints.hpp"
#include "support/refusal.hpp"

namespace gridhelm {
namespace {

Map placed(int width, int height, Frame frame) {
    Map map(width, height);
    map.frame = frame;
    return map;
}

TEST(MetricPoses, LandWhereTheyShouldOnATurnedMap) {
    const Map map = placed(7, 3, {.resolution = 0.5, .x = 10, .y = 20, .yaw = half_turn / 2});
    const Robot rover = Robot::builtin("rover");
    // The map's x axis points along the world's y, and its bottom row is the one nearest to the origin.
    const MetricPose pose = to_metres(map, rover, {4, 2, "north"});
    EXPECT_NEAR(pose.x, 9.75, 1e-12);
    EXPECT_NEAR(pose.y, 22.25, 1e-12);
    EXPECT_NEAR(*pose.yaw, half_turn, 1e-12);

    const Snap snapped = snap(map, rover, {9.72, 22.29, -3.0});
    EXPECT_EQ(snapped.pose, (Pose{4, 2, "north"}));
    EXPECT_NEAR(snapped.distance, 0.05, 1e-12);
    EXPECT_NEAR(snapped.turn, half_turn - 3, 1e-12);
    EXPECT_EQ(snap(map, rover, {10.1, 19.9}).pose, (Pose{-1, 3}));
    EXPECT_FALSE(map.contains(snap(map, rover, {1e300, -1e300}).pose.cell()));
    EXPECT_EQ(pose_text(map, rover, {4, 2, "east"}, Coordinates::metres), "9.75,22.25,1.571");
    EXPECT_EQ(pose_text(map, rover, {4, 2, "east"}, Coordinates::indices), "4,0,east");
    EXPECT_TRUE(refuses([&] { snap(map, rover, {std::nan(""), 0}); }, {"nan"}));
    EXPECT_TRUE(refuses([&] { snap(Map(2, 2), rover, {0, 0}); }, {"no frame"}));
}

TEST(MetricPoses, IndicesCountUpAndAnticlockwise) {
    const Map map = placed(7, 3, {});
    const Robot rover = Robot::builtin("rover");
    const std::vector<std::string> anticlockwise{"east", "north", "west", "south"};
    for (int i = 0; i < 4; ++i)
        EXPECT_EQ(from_indices(map, rover, {5, 0, std::to_string(i)}), (Pose{5, 2, anticlockwise[i]}));
    EXPECT_EQ(from_indices(map, Robot::builtin("car"), {5, 2, "13"}), (Pose{5, 0, "13"}));
    EXPECT_TRUE(refuses([&] { from_indices(map, rover, {0, 0, "4"}); }, {"0 to 3"}));
}

TEST(MetricPoses, AToleranceHoldsJustThePosesWithinIt) {
    const Map map = placed(12, 9, {.resolution = 0.1, .x = -1, .y = 2, .yaw = 0.7});
    const Robot car = Robot::builtin("car");
    const MetricPose goal{-0.9, 2.3, 3.1};
    const std::vector<Pose> goals = goals_within(map, car, goal, {0.25, 0.5});
    EXPECT_EQ(goals.front(), snap(map, car, goal).pose);
    for (int i = 0; i < 12 * 9 * 16; ++i) {
        const Pose pose{i % 12, i / 12 % 9, std::to_string(i / 12 / 9)};
        const MetricPose at = to_metres(map, car, pose);
        const bool within = std::hypot(at.x - goal.x, at.y - goal.y) <= 0.25 && std::abs(wrapped(*at.yaw - 3.1)) <= 0.5;
        EXPECT_EQ(std::ranges::count(goals, pose), within ? 1 : 0);
    }
}

TEST(MetricPoses, AToleranceThatNoPoseKeepsLeavesNoGoal) {
    const Map map = placed(4, 4, {.resolution = 1});
    const Robot rover = Robot::builtin("rover");
    EXPECT_TRUE(goals_within(map, rover, {1.2, 1.1}, {0.49}).empty());
    EXPECT_EQ(goals_within(map, rover, {1.2, 1.1}, {0.5}), (std::vector<Pose>{{1, 2}}));
    EXPECT_TRUE(goals_within(map, rover, {1.5, 1.5, 0.3}, {2, 0.29}).empty());
    EXPECT_EQ(goals_within(map, rover, {1.5, 1.5, 0.3}, {}), (std::vector<Pose>{{1, 2, "east"}}));
    EXPECT_EQ(goals_within(map, rover, {9.2, 1.1}, {0.1}), (std::vector<Pose>{{9, 2}}));
}

TEST(NearObstacles, WeightsFollowTheTrueDistance) {
    Map map = placed(70, 20, {.resolution = 0.1});
    std::mt19937 random(2);
    std::vector<Cell> obstacles;
    for (int i = 0; i < 12; ++i)
        obstacles.push_back({static_cast<int>(random() % 70), static_cast<int>(random() % 20)});
    for (const Cell cell : obstacles) map.set_blocked(cell);
    map.set_weight({1, 1}, 50);
    const Map weighted = with_weights_near_obstacles(map, 0.45, 9);
    for (int i = 0; i < 70 * 20; ++i) {
        const Cell cell{i % 70, i / 70};
        double gap = never;
        for (const Cell other : obstacles) gap = std::min(gap, std::hypot(cell.x - other.x, cell.y - other.y) - 0.5);
        const double near = gap < 0 ? 1 : std::ceil(1 + 2 * (4.5 - gap) - 1e-6);
        ASSERT_EQ(weighted.weight(cell), std::max(near, map.weight(cell))) << cell.x << "," << cell.y;
    }
}

/// Every stretch of a plan's poses is one that wheels can roll, within the limits.
void expect_drivable(const std::vector<TimedPose>& path, double speed, double turn_rate, double radius) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        const TimedPose a = path[i - 1];
        const TimedPose b = path[i];
        const double length = std::hypot(b.x - a.x, b.y - a.y);
        const double turn = wrapped(b.yaw - a.yaw);
        ASSERT_GT(b.time, a.time);
        ASSERT_LE(length, speed * (b.time - a.time) * 1.001);
        ASSERT_LE(std::abs(turn), turn_rate * (b.time - a.time) * 1.001);
        ASSERT_GE(length * 1.001 + 1e-9, radius * std::abs(turn));
        const double sideways = (b.y - a.y) * std::cos(a.yaw + turn / 2) - (b.x - a.x) * std::sin(a.yaw + turn / 2);
        ASSERT_NEAR(sideways, 0, 1e-9);
    }
}

TEST(Lattices, EveryCommandIsDrivable) {
    for (const double resolution : {0.025, 0.1, 1.0}) {
        const Map map = placed(3, 3, {.resolution = resolution, .yaw = 1});
        for (const std::string name : {"car", "diff-drive"}) {
            const RobotOptions options{.speed = 0.8, .turn_rate = 0.9, .turning_radius = 0.7, .reverse = true};
            const Robot robot = Robot::builtin(name, options).for_map(map);
            for (const Command& command : robot.commands()) {
                SCOPED_TRACE(name + " " + command.name + " from " + command.from);
                Plan plan;
                plan.status = Status::ok;
                plan.start = {0, 0, command.from};
                plan.steps = {{command.name, command.move.x, command.move.y, command.to, command.time}};
                const std::vector<TimedPose> path = path_poses(map, robot, plan);
                expect_drivable(path, 0.8, 0.9, command.move == Cell{} ? 0 : 0.7);
                if (command.from == command.to) continue;
                EXPECT_EQ(wrapped(path.back().yaw - path.front().yaw) > 0,
                          command.name.find("left") != std::string::npos);
            }
        }
    }
}

TEST(Lattices, DiffDriveTimesFollowItsSpeeds) {
    const Planner planner(placed(60, 40, {.resolution = 0.1}),
                          Robot::builtin("diff-drive", {.speed = 0.25, .turn_rate = 0.5}));
    EXPECT_DOUBLE_EQ(planner.plan({5, 20, "0"}, {55, 20, "0"}).time, 20);
    EXPECT_NEAR(planner.plan({5, 20, "0"}, {5, 20, "4"}).time, half_turn, 0.004);
}

TEST(Lattices, DoNotWeaveAcrossAnOpenFloor) {
    for (const std::string name : {"car", "diff-drive"}) {
        const Planner planner(placed(400, 120, {.resolution = 0.03}), Robot::builtin(name));
        const Plan plan = planner.plan({5, 100, "0"}, {390, 10, "0"});
        ASSERT_TRUE(plan);
        EXPECT_EQ(std::ranges::count_if(plan.steps, [](const Step& step) { return step.command != "forward"; }), 2);
    }
}

TEST(Lattices, ReachEveryPoseInTheOpenWithoutNeedlessDetours) {
    for (const std::string name : {"car", "diff-drive"}) {
        const Planner planner(placed(121, 121, {.resolution = 0.1}),
                              Robot::builtin(name, {.speed = 1, .turning_radius = 0.5}));
        const Field field = planner.field_from({{Pose{60, 60, "0"}}});
        for (int i = 0; i < 41 * 41 * 16; ++i) {
            const Pose pose{40 + i % 41, 40 + i / 41 % 41, std::to_string(i / 41 / 41)};
            const double straight = 0.1 * std::hypot(pose.x - 60, pose.y - 60);
            // At worst a car drives a circle and a half, and a diff-drive spins once, in 16 turns that round up.
            const double turning = name == "car" ? 0.5 * 3 * half_turn * 1.3 : full_turn + 0.016;
            ASSERT_GE(field.cost(pose), straight - 1e-9);
            ASSERT_LE(field.cost(pose), straight * 1.03 + turning)
                << name << " " << pose.x << "," << pose.y << "," << pose.mode;
        }
        // One cell to the side, well ahead, costs next to nothing.
        if (name == "car") {
            EXPECT_LT(field.cost({70, 61, "0"}), 1.03);
        }
    }
}

}  // namespace
}  // namespace gridhelm
