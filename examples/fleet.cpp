// Plans a fleet one robot at a time, each avoiding all before it, under the League of Robot Runners' 2024 rules.
//
//   fleet                        20 robots in the example warehouse
//   fleet MAP AGENTS TASKS [N]   the first N robots (100) of a League problem, each to one errand
//
// Planning in turn is quick but not complete: a robot may find itself shut in by those before it. It then goes first,
// and the fleet is planned again.

#include <algorithm>
#include <fstream>
#include <gridhelm/gridhelm.hpp>
#include <iostream>
#include <set>
#include <string>
#include <vector>

using namespace gridhelm;

namespace {

struct Job {
    Cell start;
    Cell goal;
};

/// The first location on each line of an .agents or .tasks file, after its comments and its count.
std::vector<Cell> read_locations(const std::string& path, const Map& map) {
    std::ifstream file(path);
    std::vector<Cell> cells;
    for (std::string line; std::getline(file, line);) {
        if (line.empty() || line[0] < '0' || line[0] > '9') continue;
        const int location = std::stoi(line);
        cells.push_back({location % map.width(), location / map.width()});
    }
    if (cells.empty()) throw InputError(path + " holds no locations");
    return {cells.begin() + 1, cells.end()};
}

/// Each robot takes the next errand that no other has: a robot stays where it ends.
std::vector<Job> assign(const std::vector<Cell>& starts, const std::vector<Cell>& errands, std::size_t count) {
    std::vector<Job> jobs;
    std::set<Cell> taken;
    for (const Cell errand : errands) {
        if (jobs.size() < std::min(count, starts.size()) && taken.insert(errand).second)
            jobs.push_back({starts[jobs.size()], errand});
    }
    return jobs;
}

std::vector<Job> crossing_jobs(const Map& map) {
    std::vector<Cell> free;
    for (int i = 0; i < map.width() * map.height(); i += 11) {
        if (!map.blocked({i % map.width(), i / map.width()})) free.push_back({i % map.width(), i / map.width()});
    }
    return assign(free, {free.rbegin(), free.rend()}, 20);
}

/// Stops before the first robot that has no route.
std::vector<Plan> plan_in_turn(const Planner& planner, const std::vector<Job>& jobs) {
    Schedule schedule = planner.schedule();
    std::vector<Plan> plans;
    for (const Job& job : jobs) {
        const Pose start{job.start.x, job.start.y, "east"};
        const Plan plan =
            planner.plan({.from = start, .to = {{job.goal.x, job.goal.y}}, .stay = true, .schedule = schedule});
        if (!plan) break;
        schedule.reserve(planner.trail(plan), Conflicts::lorr);
        plans.push_back(plan);
    }
    return plans;
}

/// As the League writes it: F forward, R clockwise, C counter-clockwise, W wait; one letter a second.
std::string actions_of(const Plan& plan) {
    std::string actions;
    for (const Step& step : plan.steps) {
        const char letter = step.command == "forward" ? 'F'
                            : step.command == "right" ? 'R'
                            : step.command == "left"  ? 'C'
                                                      : 'W';
        actions.resize(static_cast<std::size_t>(step.time), letter);
    }
    return actions;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> args(argv + 1, argv + argc);
    const Map map = load_map(args.empty() ? "examples/maps/warehouse.map" : args[0]);
    std::vector<Job> jobs = args.empty() ? crossing_jobs(map)
                                         : assign(read_locations(args.at(1), map), read_locations(args.at(2), map),
                                                  args.size() > 3 ? std::stoul(args[3]) : 100);
    const Planner planner(map, Robot::builtin("rover"));
    for (std::size_t tries = 0; tries <= jobs.size(); ++tries) {
        const std::vector<Plan> plans = plan_in_turn(planner, jobs);
        if (plans.size() == jobs.size()) {
            for (const Plan& plan : plans) {
                std::cout << plan.start.x << ',' << plan.start.y << ' ' << plan.goals[0].x << ',' << plan.goals[0].y
                          << ' ' << actions_of(plan) << '\n';
            }
            return 0;
        }
        const auto stuck = jobs.begin() + std::ssize(plans);
        std::rotate(jobs.begin(), stuck, stuck + 1);
    }
    std::cerr << "found no order in which every robot has a route\n";
    return 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
