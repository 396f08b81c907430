// The C++ side of python_bench.py. Reads a map and a file of "x y mode" rows, then for each job named on standard input
// does it once and prints the seconds that it took, so that the two sides can take turns.
#include <chrono>
#include <fstream>
#include <functional>
#include <gridhelm/gridhelm.hpp>
#include <iostream>

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: python_baseline MAP POSES\n";
        return 2;
    }
    const gridhelm::Planner planner(gridhelm::load_map(argv[1]), gridhelm::Robot::builtin("rover"));
    std::vector<gridhelm::Pose> poses;
    std::ifstream file(argv[2]);
    for (gridhelm::Pose pose; file >> pose.x >> pose.y >> pose.mode;) poses.push_back(pose);
    const std::span starts = std::span(poses).first(poses.size() / 2);
    const std::span goals = std::span(poses).last(poses.size() / 2);
    std::vector<gridhelm::Query> queries;
    for (std::size_t i = 0; i < starts.size(); ++i) queries.push_back({starts[i], {goals[i]}});

    const auto each = [](auto job) {
        return [job](std::size_t count) {
            for (std::size_t i = 0; i < count; ++i) job(i);
        };
    };
    const gridhelm::Run one_thread{.threads = 1};
    const std::map<std::string, std::function<void(std::size_t)>> jobs{
        {"turn", each([&](std::size_t i) { planner.plan(starts[i], {starts[i].x, starts[i].y, "east"}); })},
        {"plan", each([&](std::size_t i) { planner.plan(starts[i], goals[i]); })},
        {"field", each([&](std::size_t i) { planner.field_from(starts.subspan(i, 1)).ticks(); })},
        {"batch", [&](std::size_t count) { planner.batch(std::span(queries).first(count), one_thread); }},
        {"table", [&](std::size_t count) { planner.table(starts.first(count), goals.first(count), one_thread); }},
    };
    std::string name;
    for (std::size_t count = 0; std::cin >> name >> count;) {
        const auto before = std::chrono::steady_clock::now();
        jobs.at(name)(count);
        std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count() << std::endl;
    }
}
