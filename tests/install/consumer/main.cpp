// Reaches each library that gridhelm links: yaml-cpp, threads, libpng and fmt.
#include <gridhelm/gridhelm.hpp>
#include <iostream>

int main() {
    const auto robot = gridhelm::parse_robot(gridhelm::robot_to_yaml(gridhelm::Robot::builtin("rover")));
    const gridhelm::Planner planner(gridhelm::parse_map("...\n...\n"), robot);
    const std::vector<gridhelm::Pose> poses{{0, 0, "east"}, {2, 1}};
    const auto plan = planner.plan(poses[0], poses[1]);
    std::cout << plan.time << ' ' << planner.table(poses, poses).at(0, 1) << ' '
              << gridhelm::draw(planner, plan, gridhelm::PictureFormat::png).substr(1, 3) << '\n';
}
