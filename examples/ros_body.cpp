// A cart, 0.7 by 0.44 m, crosses a ROS map. Poses are metres and radians. Run it from the top folder.
#include <fstream>
#include <gridhelm/gridhelm.hpp>
#include <iostream>

int main() {
    const gridhelm::RobotOptions cart{.footprint = {{0.45, 0.22}, {0.45, -0.22}, {-0.25, -0.22}, {-0.25, 0.22}},
                                      .speed = 0.5};
    const gridhelm::Planner planner(gridhelm::load_map("examples/maps/office.yaml"),
                                    gridhelm::Robot::builtin("diff-drive", cart));
    const auto at = [&](gridhelm::MetricPose pose) {
        return gridhelm::snap(planner.map(), planner.robot(), pose).pose;
    };

    const auto plan = planner.plan(at({1, 1, 0}), at({11, 6, 1.57}));
    const auto path = gridhelm::path_poses(planner.map(), planner.robot(), plan);
    std::cout << plan.time << " s, " << path.size() << " poses, ending at " << path.back().x << ", " << path.back().y
              << '\n';
    std::ofstream("office.svg") << gridhelm::draw(planner, plan, gridhelm::PictureFormat::svg);
}
