#include <fmt/format.h>

#include <cmath>

#include "gridhelm/error.hpp"
#include "gridhelm/metric.hpp"
#include "model/motion.hpp"
#include "model/names.hpp"
#include "robots/waypoints.hpp"
#include "robots/world.hpp"

namespace gridhelm {
namespace {

/// -1 for a wait. A plan from a file may lack the index, or hold that of another robot.
int command_of(const Robot& robot, const Pose& before, const Step& step) {
    const int from = robot.mode_index(before.mode);
    const int to = robot.mode_index(step.mode);
    const auto matches = [&](int index) {
        const Motion& motion = motions_of(robot)[index];
        return motion.from == from && motion.move == step.pose().cell() - before.cell() &&
               (motion.to == to || robot.spec().clock) && same_name(robot.commands()[index].name, step.command);
    };
    const int count = static_cast<int>(robot.commands().size());
    if (step.index >= 0 && step.index < count && matches(step.index)) return step.index;
    for (int index = 0; index < count; ++index) {
        if (matches(index)) return index;
    }
    if (step.pose().cell() == before.cell()) return -1;
    throw InputError(fmt::format("robot '{}' has no command '{}' from {},{},{} to {},{},{}", robot.spec().name,
                                 step.command, before.x, before.y, before.mode, step.x, step.y, step.mode));
}

/// So that a follower need not guess which way round a turn goes.
std::vector<Waypoint> with_small_turns(const std::vector<Waypoint>& path) {
    constexpr double largest_turn = 0.2;
    std::vector<Waypoint> fine{path.front()};
    for (std::size_t i = 1; i < path.size(); ++i) {
        const int pieces = static_cast<int>(std::abs(path[i].angle - path[i - 1].angle) / largest_turn) + 1;
        for (int piece = 1; piece <= pieces; ++piece) {
            fine.push_back(between(path[i - 1], path[i], static_cast<double>(piece) / pieces));
        }
    }
    return fine;
}

/// For each pose, the share of the command's time that has passed: even speed along the way, and even turning where
/// the robot stands.
std::vector<double> progress_along(const std::vector<Waypoint>& path) {
    constexpr double cells_per_radian = 10;  // Only matters in a command that both stands to turn and drives.
    std::vector<double> progress{0};
    for (std::size_t i = 1; i < path.size(); ++i) {
        const double length = distance(path[i - 1], path[i]);
        const double turn = std::abs(path[i].angle - path[i - 1].angle);
        progress.push_back(progress.back() + (length > 1e-9 ? length : turn * cells_per_radian + 1e-9));
    }
    const double total = progress.back();
    for (double& share : progress) share /= total;
    return progress;
}

Waypoint standing(const Robot& robot, const std::string& mode) {
    return {.angle = robot.angle(robot.mode_index(mode)).value_or(0)};
}

}  // namespace

std::vector<std::vector<TimedPose>> step_poses(const Map& map, const Robot& given, const Plan& plan) {
    const Robot robot = given.for_map(map);
    const World world(map);
    std::vector<std::vector<TimedPose>> steps;
    Pose before = plan.start;
    double clock = plan.depart;
    for (const Step& step : plan.steps) {
        std::vector<TimedPose>& poses = steps.emplace_back();
        if (const int command = command_of(robot, before, step); command >= 0) {
            const std::vector<Waypoint> path = with_small_turns(waypoints_of(robot, command));
            const std::vector<double> progress = progress_along(path);
            for (std::size_t i = 1; i + 1 < path.size(); ++i) {
                poses.push_back(world.place(before.cell(), path[i]));
                poses.back().time = std::lerp(clock, step.time, progress[i]);
            }
        }
        before = step.pose();
        clock = step.time;
        poses.push_back(world.place(before.cell(), standing(robot, before.mode)));
        poses.back().time = clock;
    }
    return steps;
}

std::vector<TimedPose> path_poses(const Map& map, const Robot& robot, const Plan& plan) {
    const World world(map);
    if (!plan) return {};
    std::vector<TimedPose> path{world.place(plan.start.cell(), standing(robot, plan.start.mode))};
    path.back().time = plan.depart;
    for (const std::vector<TimedPose>& poses : step_poses(map, robot, plan)) {
        path.insert(path.end(), poses.begin(), poses.end());
    }
    return path;
}

}  // namespace gridhelm
