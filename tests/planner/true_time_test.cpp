#include <cmath>

#include "gridhelm/files.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"

namespace gridhelm::testing {
namespace {

/// The least sum of the commands' own times, in doubles, on an empty map.
double true_best(const Planner& planner, const Pose& from, Cell to) {
    const Robot& robot = planner.robot();
    using State = std::pair<Cell, std::string>;
    std::multimap<double, State> queue{{0, {from.cell(), from.mode}}};
    for (std::map<State, double> settled; !queue.empty(); queue.erase(queue.begin())) {
        const auto [time, state] = *queue.begin();
        if (state.first == to) return time;
        if (!planner.map().contains(state.first) || !settled.emplace(state, time).second) continue;
        for (const Command& command : robot.commands()) {
            if (command.from == state.second)
                queue.insert({time + command.time, {state.first + command.move, command.to}});
        }
    }
    return never;
}

/// By the robot's commands, with the largest weight on a map that has one weight throughout.
double true_time(const Planner& planner, const Plan& plan) {
    double time = 0;
    for (const Step& step : plan.steps) time += planner.robot().commands()[step.index].time;
    return time * (planner.options().slowdown ? planner.map().max_weight() : 1);
}

TEST(TrueTime, HoldsAtAnySpeedAndCellSize) {
    for_seeds(60, [](Dice& dice) {
        const double resolution = dice.pick({0.001, 0.01, 0.05, 0.037, 1.0});
        const double speed = dice.pick({0.02, 0.5, 1.37, 3.0, 30.0});
        const Robot robot = Robot::builtin("diff-drive", {.speed = speed,
                                                          .turn_rate = dice.pick({0.3, 1.0, 500.0}),
                                                          .turning_radius = dice.pick({0.0, 3 * resolution}),
                                                          .resolution = resolution});
        Map map(24, 24);
        const double weight = dice.pick({1.0, 1.0, 3.0, 1.5, 1.0371234567});
        map.set_weights(std::vector(std::size_t{24} * 24, weight));
        const Planner planner(map, robot, {.slowdown = dice.chance(50)});
        const Pose from{12, 12, std::to_string(dice.between(0, 15))};
        const Cell to = from.cell() + dice.offset(7);
        const Plan plan = planner.plan(from, {to.x, to.y});
        ASSERT_TRUE(planner.check(plan).fastest);
        EXPECT_NEAR(plan.time, true_time(planner, plan), 0.001 * plan.time);
        const double best = true_best(planner, from, to) * weight;
        EXPECT_NEAR(plan.cost, best, 0.001 * best);
        const double straight = 20 * std::sqrt(5.0) / 2 * resolution / speed * weight;
        EXPECT_NEAR(planner.plan({0, 10, "1"}, {20, 0}).cost, straight, 0.001 * straight);
    });
}

TEST(TrueTime, IsExactForPlainNumbers) {
    const Planner fast(Map(1001, 1), Robot::builtin("diff-drive", {.speed = 3, .resolution = 0.01}));
    EXPECT_EQ(fast.plan({0, 0, "0"}, {1000, 0}).time, 10.0 / 3);
    for (const double quick : {1e-4, 1e-6, 1e-8}) {
        const Planner planner(Map(5, 1), Robot({.modes = {"a"},
                                                .commands = {{.name = "slow", .move = {2, 0}, .time = 10 * quick},
                                                             {.name = "quick", .move = {1, 0}, .time = quick}}}));
        EXPECT_DOUBLE_EQ(planner.plan({0, 0}, {4, 0}).time, 4 * quick);
    }
}

TEST(TrueTime, LeavesTheBuiltInLatticesHundredsOfCellsIn16Bits) {
    for (const char* name : {"diff-drive", "car"})
        EXPECT_LE(Planner(Map(1, 1), Robot::builtin(name)).ticks_per_second(), 1500) << name;
}

TEST(TrueTime, LetsNoStampBeatACommand) {
    for (const char* name : {"rover", "diff-drive"}) {
        const Planner planner(Map(9, 9), Robot::builtin(name));
        for (const double factor : {0.99, 1.1}) {
            Plan plan = planner.plan({0, 8}, {8, 0});
            plan.time = plan.steps.back().time += (factor - 1) * plan.steps[0].time;
            EXPECT_EQ(planner.check(plan).step, plan.steps.size() - 1) << name << " " << factor;
        }
    }
}

TEST(EqualMaps, GiveEqualAnswersWhateverTheirPast) {
    for_seeds(40, [](Dice& dice) {
        const Map plain = dice.map(100, 70);
        Map restored = plain;
        const Cell cell = dice.cell(plain);
        const double weight = dice.pick({1.5, 1.0001234567, 900'000.0, never});
        const std::optional<Direction> way = dice.chance(50) ? std::optional(Direction::west) : std::nullopt;
        restored.set_weight(cell, weight, way);
        restored.set_wall(cell, Direction::north);
        restored.set_wall(cell, Direction::north, false);
        const Map weighted = restored;
        restored.set_weight(cell, 1, way);
        EXPECT_TRUE(weighted.has_weights(way));
        EXPECT_FALSE(restored.has_weights(way) || restored.has_walls());
        EXPECT_EQ(restored.max_weight(), 1);

        const Planner original(plain, Robot::builtin("rover"));
        const std::vector<CellChange> there{{.cell = cell, .weight = weight}};
        const std::vector<CellChange> back{{.cell = cell, .weight = 1}};
        Query query{dice.pose(original), dice.poses(original, 1), {}, 0.2, false, original.schedule()};
        query.schedule.close({dice.cell(plain), 0, 8.2});
        for (const Planner& same : {Planner(restored, original.robot()), original.changed(there).changed(back)}) {
            EXPECT_EQ(same.ticks_per_second(), 1);
            EXPECT_EQ(same.plan(query).steps, original.plan(query).steps);
        }
    });
}

}  // namespace
}  // namespace gridhelm::testing
