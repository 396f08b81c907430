#include <thread>

#include "gridhelm/error.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"

namespace gridhelm::testing {
namespace {

/// Any robot without a clock, on a map of many tiles that may have walls and weights.
Planner random_planner(Dice& dice) {
    Map map = dice.map(110, 60);
    const bool weighted = dice.chance(40);
    const double unit = dice.pick({1.0, 1.0, 1.0, 0.1, 0.0137});
    if (weighted) dice.add_weights(map, dice.chance(50));
    if (dice.chance(25)) dice.add_walls(map);
    const int longest_time = dice.pick({1, 1, 4, 300, 30'000});
    const RobotSpec spec = dice.robot({.longest_time = longest_time, .unit = unit, .penalties = dice.chance(20)});
    const Robot robot =
        dice.chance(15) ? Robot::builtin(dice.pick({"rover", "uva314", "octile", "mouse"})) : Robot(spec);
    return {map, robot, {.slowdown = dice.chance(30)}};
}

void expect_field(const Field& field, const Reference& reference, const Reference::Costs& costs, double limit) {
    const std::vector<double> found = field.costs();
    ASSERT_EQ(found.size(), costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i) {
        const double cost = reference.seconds(costs[i]);
        if (found[i] != (cost <= limit ? cost : never))
            FAIL() << "state " << i << " costs " << cost << ", not " << found[i];
    }
}

void expect_table(const Planner& planner, const Reference& reference, std::span<const Pose> from,
                  std::span<const Pose> to) {
    std::vector<double> costs;
    for (const Pose& start : from) {
        const Reference::Costs field = reference.spread(reference.marks({&start, 1}, true));
        for (const Pose& goal : to) costs.push_back(reference.least(field, {&goal, 1}));
    }
    on_every_target([&] { EXPECT_EQ(planner.table(from, to).costs, costs); });
}

TEST(StaticSearch, PlansAndToursAreOptimalAndTheSameOnEveryTarget) {
    int plans = 0;
    for_seeds(150, [&](Dice& dice) {
        const Planner planner = random_planner(dice);
        const Reference reference(planner);
        for (int i = 0; i < 4; ++i) {
            const Query query{dice.pose(planner), dice.poses(planner, dice.pick({1, 1, 3})),
                              dice.poses(planner, dice.pick({0, 0, 2}))};
            const double cost = reference.static_cost(query);
            const Plan first = planner.plan(query);
            on_every_target([&] { EXPECT_EQ(expect_optimal(planner, query, cost).steps, first.steps); });
            plans += first ? 1 : 0;
        }
    });
    EXPECT_GT(plans, 100);
}

TEST(StaticSearch, FieldsAgreeBothWays) {
    for_seeds(80, [](Dice& dice) {
        const Planner planner = random_planner(dice);
        const Reference reference(planner);
        const std::vector<Pose> poses = dice.poses(planner, dice.between(1, 3));
        const Reference::Costs from = reference.spread(reference.marks(poses, true));
        const Reference::Costs to = reference.spread(reference.marks(poses, false), true);
        const double limit = dice.chance(30) ? reference.least(from, dice.poses(planner, 1)) : never;
        on_every_target([&] {
            expect_field(planner.field_from(poses, limit), reference, from, limit);
            expect_field(planner.field_to(poses, limit), reference, to, limit);
        });
    });
}

TEST(StaticSearch, NextStepsAndCompactFieldsAgreeWithTheField) {
    for_seeds(40, [](Dice& dice) {
        const Planner planner = random_planner(dice);
        const std::vector<Pose> goals = dice.poses(planner, 3);
        const FieldSet set = planner.fields_to(goals);
        const Field field = planner.field_to(std::span(goals).last(1));
        for (const Pose& pose : dice.poses(planner, 50)) ASSERT_EQ(set.cost(2, pose), field.cost(pose));

        Plan plan = planner.plan(dice.pose(planner), goals.back());
        if (!plan) return;
        plan.steps.clear();
        plan.time = never;
        for (auto step = field.next(plan.start); step; step = field.next(step->pose())) {
            plan.steps.push_back({step->command, step->x, step->y, step->mode});
        }
        const Verdict verdict = planner.check(plan);
        EXPECT_TRUE(verdict.fastest) << verdict.reason;
    });
}

TEST(StaticSearch, TablesAgreeFromEitherSide) {
    for_seeds(60, [](Dice& dice) {
        const Planner planner = random_planner(dice);
        expect_table(planner, Reference(planner), dice.poses(planner, dice.between(1, 6)),
                     dice.poses(planner, dice.between(1, 6)));
    });
}

TEST(StaticSearch, TablesOfEvenlyTimedRobotsAgree) {
    for_seeds(80, [](Dice& dice) {
        Map map = dice.map(130, 70);
        if (dice.chance(30)) dice.add_walls(map);
        if (dice.chance(30)) map.set_weight(dice.cell(map), never, Direction::east);
        const Planner planner(map, Robot(dice.robot({.unit = dice.pick({1.0, 2.5})})));
        expect_table(planner, Reference(planner), dice.poses(planner, 5), dice.poses(planner, dice.pick({3, 200})));
    });
}

/// Gives each command its reverse, so that tables may be filled from one half.
RobotSpec with_reverse_commands(RobotSpec spec) {
    spec.start.clear();
    for (Command command : std::vector(spec.commands)) {
        std::swap(command.from, command.to);
        command.move = Cell{} - command.move;
        for (std::size_t i = 0; command.through && i < command.through->size(); ++i)
            (*command.through)[i] = (*command.through)[i] + command.move;
        spec.commands.push_back(command);
    }
    return spec;
}

TEST(StaticSearch, SquareTablesAgreeWhetherOrNotTheRobotCanReverse) {
    for_seeds(40, [](Dice& dice) {
        const Planner any = random_planner(dice);
        const Robot robot =
            dice.pick({any.robot(), Robot::builtin("rover"), Robot(with_reverse_commands(any.robot().spec()))});
        const Planner planner(any.map(), robot);
        std::vector<Pose> points = dice.poses(planner, 11);
        for (Pose& point : points) point.mode.clear();
        expect_table(planner, Reference(planner), points, points);
    });
}

// Enough queries for the costs across tiles to be worked out.
TEST(StaticSearch, ALargeBatchStaysExact) {
    for_seeds(16, [](Dice& dice) {
        Map map = dice.map(260, 130);
        if (dice.chance(30)) dice.add_walls(map);
        for (int i = dice.pick({0, 0, 900}); i > 0; --i) map.set_weight(dice.cell(map), dice.pick({2.0, 3.0, never}));
        const Robot robot =
            dice.chance(50)
                ? Robot::builtin(dice.pick({"rover", "octile"}))
                : Robot(dice.robot({.most_modes = 3, .longest_time = dice.pick({1, 3, 1000}), .longest_move = 1}));
        const Planner planner(map, robot, {.slowdown = true});
        const Reference reference(planner);
        std::vector<Query> queries;
        std::vector<double> costs;
        for (const Pose& start : dice.poses(planner, 3)) {
            const Reference::Costs field = reference.spread(reference.marks({&start, 1}, true));
            for (int i = 0; i < 200; ++i) {
                queries.push_back({start, dice.poses(planner, dice.pick({1, 1, 1, 2}))});
                costs.push_back(reference.least(field, queries.back().to));
            }
        }
        // After the first, each target takes up the aids that are built by then, and gets fewer queries.
        std::size_t stride = 1;
        for (int target = static_cast<int>(best_simd()); target >= 0; --target, stride *= 4) {
            use_simd(static_cast<Simd>(target));
            std::vector<Query> some;
            for (std::size_t i = 0; i < queries.size(); i += stride) some.push_back(queries[i]);
            const std::vector<Answer> answers = planner.batch(some);
            for (std::size_t i = 0; i < some.size(); ++i)
                EXPECT_EQ(answers[i].cost, costs[i * stride]) << "target " << target;
        }
        use_simd(best_simd());
    });
}

// Long enough for landmarks to be built, and for anything left in reused memory to show.
TEST(StaticSearch, ALongRunOfQueriesStaysExactAndKeepsItsPlans) {
    for_seeds(24, [](Dice& dice) {
        const Planner planner = random_planner(dice);
        const Reference reference(planner);
        const Query watched{dice.pose(planner), dice.poses(planner, 1)};
        const Plan before = planner.plan(watched);
        on_every_target([&] {
            for (const Pose& start : dice.poses(planner, 4)) {
                const Reference::Costs costs = reference.spread(reference.marks({&start, 1}, true));
                for (int i = 0; i < 15; ++i) {
                    const Query query{start, dice.poses(planner, dice.pick({1, 1, 2}))};
                    ASSERT_EQ(planner.answer(query).cost, reference.least(costs, query.to));
                }
            }
            EXPECT_EQ(planner.plan(watched).steps, before.steps);
        });
    });
}

TEST(StaticSearch, AChangedMapGivesANewPlannerAndLeavesTheOld) {
    for_seeds(30, [](Dice& dice) {
        const Planner old = random_planner(dice);
        const std::vector<Pose> goal = dice.poses(old, 1);
        const std::vector<double> old_costs =
            dice.chance(70) ? old.field_to(goal).costs()
                            : Planner(old.map(), old.robot(), old.options()).field_to(goal).costs();
        old.field_from(goal, 20);
        std::vector<CellChange> changes(dice.between(1, 30));
        for (CellChange& change : changes) change = {dice.cell(old.map()), dice.chance(60)};
        if (dice.chance(40)) changes[0].weight = dice.pick({2.0, 1.25, never});

        const Planner planner = old.changed(changes);
        EXPECT_EQ(old.field_to(goal).costs(), old_costs);
        const Reference reference(planner);
        expect_field(planner.field_to(goal), reference, reference.spread(reference.marks(goal, false), true), never);
        expect_field(planner.field_from(goal), reference, reference.spread(reference.marks(goal, true)), never);
    });
}

TEST(StaticSearch, LanesWidenBeforeATimeOverflows) {
    for (const double time : {100.0, 1000.0, 900'000.0}) {
        const Robot robot(
            {.modes = {"on"},
             .commands = {{.name = "go", .move = {1, 0}, .time = time}, {.name = "back", .move = {-1, 0}, .time = 1}}});
        on_every_target([&] {
            const Planner planner(Map(6000, 1), robot);
            const std::vector<Pose> ends{{0, 0}, {5999, 0}};
            EXPECT_EQ(planner.plan(ends[0], ends[1]).time, 5999 * time);
            EXPECT_EQ(planner.field_from(std::span(ends).first(1)).cost(ends[1]), 5999 * time);
            EXPECT_EQ(planner.table(ends, ends).costs, (std::vector<double>{0, 5999 * time, 5999, 0}));
        });
    }
}

TEST(Threads, ShareAPlannerWhileItIsPreparedAndChanged) {
    Dice dice(7);
    Map map(200, 120);
    for (int i = 0; i < 6000; ++i) map.set_blocked(dice.cell(map));
    const Planner alone(map, Robot::builtin("rover"));
    std::vector<Query> queries;
    std::vector<Plan> plans;
    for (int i = 0; i < 150; ++i)
        plans.push_back(alone.plan(queries.emplace_back(Query{dice.pose(alone), dice.poses(alone, 1)})));

    const Planner shared(map, Robot::builtin("rover"));
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (std::size_t i = 0; i < queries.size(); ++i) {
                EXPECT_EQ(shared.plan(queries[i]).steps, plans[i].steps);
                if (i % 50 != 0) continue;
                const CellChange pallet{queries[i].to[0].cell(), true};
                EXPECT_FALSE(shared.changed({&pallet, 1}).plan(queries[i]));
                EXPECT_EQ(shared.table({&queries[i].from, 1}, queries[i].to, {.threads = 1}).at(0, 0), plans[i].cost);
                EXPECT_EQ(shared.field_to(queries[i].to).cost(queries[i].from), plans[i].cost);
            }
        });
    }
}

TEST(Threads, ShareTheOverlayWhileItIsBuilt) {
    Dice dice(8);
    Map map(200, 120);
    for (int i = 0; i < 9000; ++i) map.set_blocked(dice.cell(map));
    const Planner alone(map, Robot::builtin("rover"));
    const std::vector<Pose> points = dice.poses(alone, 400);
    const Table table = alone.table(points, points, {.threads = 1});
    std::vector<Query> queries;
    for (std::size_t i = 0; i < points.size(); ++i) queries.push_back({points[i], {points[0]}});

    const Planner shared(map, Robot::builtin("rover"));
    std::vector<std::jthread> threads;
    for (int i = 0; i < 2; ++i) {
        threads.emplace_back([&] { EXPECT_EQ(shared.table(points, points, {.threads = 1}).costs, table.costs); });
        threads.emplace_back([&] {
            const std::vector<Answer> answers = shared.batch(queries, {.threads = 1});
            for (std::size_t row = 0; row < answers.size(); ++row) EXPECT_EQ(answers[row].cost, table.at(row, 0));
        });
    }
}

TEST(Batch, KeepsTheOrderOfItsQueriesAndCanBeCancelled) {
    Dice dice(3);
    const Planner planner(dice.map(300, 300), Robot::builtin("octile"));
    std::vector<Query> queries(200);
    for (Query& query : queries) query = {dice.pose(planner), dice.poses(planner, 1)};
    const std::vector<Answer> answers = planner.batch(queries, {.threads = 2});
    for (std::size_t i = 0; i < queries.size(); ++i) EXPECT_EQ(answers[i].time, planner.answer(queries[i]).time);

    const std::vector<Pose> points = dice.poses(planner, 5000);
    const auto stop = [](std::size_t, std::size_t) { return false; };
    EXPECT_THROW(planner.table(points, points, {.progress = stop}), Cancelled);
    EXPECT_EQ(planner.answer(queries[0]).time, answers[0].time);
}

}  // namespace
}  // namespace gridhelm::testing
