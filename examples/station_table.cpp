// Travel times between stations, turns included. Run it from the top folder.
#include <gridhelm/gridhelm.hpp>
#include <iostream>

int main() {
    const std::vector<std::string> names{"dock", "packing", "charger", "returns"};
    const std::vector<gridhelm::Pose> stations{{1, 2, "south"}, {54, 23, "east"}, {1, 24, "north"}, {53, 1, "west"}};

    const gridhelm::Planner planner(gridhelm::load_map("examples/maps/depot.map"), gridhelm::Robot::builtin("rover"));
    const gridhelm::Table table = planner.table(stations, stations);
    for (std::size_t from = 0; from < table.rows; ++from) {
        std::cout << names[from] << ':';
        for (std::size_t to = 0; to < table.columns; ++to) std::cout << ' ' << table.at(from, to);
        std::cout << '\n';
    }
}
