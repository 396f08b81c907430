// Each row of a table of SBPL queries, on a new planner, so that no query gains from the one before. Reading the files
// is not timed. Prints the row, then our cost in SBPL's units and our CPU milliseconds. Usage: lattices ROWS.tsv FOLDER

#include <cmath>
#include <fstream>
#include <sstream>

#include "support.hpp"

int main(int argc, char** argv) {
    using namespace gridhelm;
    if (argc != 3) return 2;
    const std::string folder = std::string(argv[2]) + "/";
    std::ifstream rows(argv[1]);
    std::string loaded;
    std::optional<Planner> prepared;
    for (std::string row; std::getline(rows, row);) {
        std::string map;
        std::string primitives;
        Pose from;
        Pose to;
        if (!(std::istringstream(row) >> map >> primitives >> from.x >> from.y >> from.mode >> to.x >> to.y >> to.mode))
            continue;
        if (!prepared || loaded != map + primitives)
            prepared.emplace(load_map(folder + map), load_robot(folder + primitives));
        loaded = map + primitives;

        const Planner planner(prepared->map(), prepared->robot());
        from = from_indices(planner.map(), planner.robot(), from);
        to = from_indices(planner.map(), planner.robot(), to);
        Plan plan;
        const double ms = bench::cpu_ms([&] { plan = planner.plan(from, to); });
        const std::string cost = plan ? std::to_string(std::llround(plan.cost * 1000)) : "NOPATH";
        std::printf("%s\t%s\t%.3f\n", row.c_str(), cost.c_str(), ms);
    }
}
