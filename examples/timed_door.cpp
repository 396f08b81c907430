// A door is shut for the first 12 of every 20 seconds. Whether to wait or to go round depends on when the robot leaves.
#include <algorithm>
#include <gridhelm/gridhelm.hpp>
#include <iostream>

int main() {
    const auto map = gridhelm::parse_map(
        ".......\n"
        "...#...\n"
        "...#...\n"
        "...#...\n"
        ".......\n");
    const gridhelm::Planner planner(map, gridhelm::Robot::builtin("rover"));
    gridhelm::Schedule schedule = planner.schedule();
    schedule.close({.cell = {3, 0}, .from = 0, .to = 12, .every = 20});

    const gridhelm::Pose start{0, 1, "east"};
    gridhelm::Query query{.from = start, .to = {{6, 1}}, .schedule = schedule};
    for (const double depart : {0, 5, 12}) {
        query.depart = depart;
        const auto plan = planner.plan(query);
        const bool by_door =
            std::ranges::any_of(plan.steps, [](const auto& step) { return step.x == 3 && step.y == 0; });
        std::cout << "leaving at " << depart << ": " << (by_door ? "by the door" : "round the wall") << ", arriving at "
                  << plan.time << '\n';
    }
}
