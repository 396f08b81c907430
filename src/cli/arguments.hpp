#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridhelm/files.hpp"
#include "gridhelm/metric.hpp"
#include "gridhelm/run.hpp"
#include "gridhelm/schedule.hpp"

namespace gridhelm::cli {

struct Clearance {
    double distance = 0;
    double weight = 5;
};

/// The command line, checked as far as it can be without opening a file. Poses stay text until there is a map.
struct Arguments {
    int (*command)(const Arguments&) = nullptr;  ///< Null if it asked for help, which is then printed.

    std::string map;
    std::string input;  ///< The queries, points, plan or judge input.
    std::string problem;
    std::string robot;
    RobotOptions robot_options;
    MapOptions map_options;
    std::vector<std::string> weights;
    std::optional<Clearance> keep_clear;
    bool slowdown = false;
    bool cells = false;

    std::vector<std::string> from;
    std::vector<std::string> to;
    std::vector<std::string> via;
    std::optional<Tolerance> tolerance;

    std::vector<std::string> closed;
    std::vector<std::string> avoid;
    Conflicts conflicts = Conflicts::swept;
    std::optional<double> depart;
    std::optional<bool> stay;

    double limit = never;
    int threads = 0;
    Search search = Search::automatic;
    bool stats = false;
    bool commands = false;
    bool json = false;
    bool explain = false;
    std::optional<int> chosen_case;  ///< From 1.
    std::string mode;
    std::string output;
    std::string picture;
    std::string nav_path;
};

Arguments parse_arguments(int argc, char** argv);

}  // namespace gridhelm::cli
