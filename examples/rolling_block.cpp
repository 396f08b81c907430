// A puzzle robot of one's own: a block, two cells long, that tips over its edges and must end upright.
#include <gridhelm/gridhelm.hpp>
#include <iostream>

int main() {
    gridhelm::RobotSpec block{
        .name = "block",
        .modes = {"upright", "flat-x", "flat-y"},
        .commands = {{"east", "upright", "flat-x", {1, 0}},
                     {"west", "upright", "flat-x", {-2, 0}},
                     {"south", "upright", "flat-y", {0, 1}},
                     {"north", "upright", "flat-y", {0, -2}},
                     {"east", "flat-x", "upright", {2, 0}},
                     {"west", "flat-x", "upright", {-1, 0}},
                     {"south", "flat-x", "flat-x", {0, 1}},
                     {"north", "flat-x", "flat-x", {0, -1}},
                     {"east", "flat-y", "flat-y", {1, 0}},
                     {"west", "flat-y", "flat-y", {-1, 0}},
                     {"south", "flat-y", "upright", {0, 2}},
                     {"north", "flat-y", "upright", {0, -1}}},
        .body = {{"flat-x", {{0, 0}, {1, 0}}}, {"flat-y", {{0, 0}, {0, 1}}}},
    };
    const auto map = gridhelm::parse_map(
        "....#######\n"
        ".......####\n"
        "..#.......#\n"
        "#....#.....\n"
        "######.....\n"
        "#######...#\n");

    const gridhelm::Planner planner(map, gridhelm::Robot(block));
    const auto plan = planner.plan({1, 1, "upright"}, {8, 4, "upright"});
    std::cout << plan.time << " rolls:";
    for (const auto& step : plan.steps) std::cout << ' ' << step.command;
    std::cout << '\n';
}
