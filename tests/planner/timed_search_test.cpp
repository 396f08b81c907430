#include "support/expect_plan.hpp"
#include "support/random_world.hpp"
#include "support/timed_reference.hpp"

namespace gridhelm::testing {
namespace {

Query random_query(Dice& dice, const Planner& planner, const TimedReference& reference) {
    return {dice.pose(planner),
            dice.poses(planner, dice.pick({1, 1, 2})),
            dice.poses(planner, dice.pick({0, 0, 0, 1, 2})),
            reference.seconds(dice.pick({0, 0, 1, 12})),
            dice.chance(30),
            reference.schedule()};
}

/// Expects the optimum, and the same steps on every SIMD target.
Plan expect_earliest(const Planner& planner, const Query& query, const TimedReference& reference) {
    const double time = reference.earliest(query);
    Plan first = planner.plan(query);
    on_every_target([&] { EXPECT_EQ(expect_optimal(planner, query, time).steps, first.steps); });
    return first;
}

// A robot's commands take whole numbers of 1, 2 or 5 beats, so that closures and departures mostly fall between its
// ticks.
TEST(TimedSearch, RandomRobotsUnderRandomClosuresAgreeWithTheTimeExpandedSearch) {
    int waits = 0;
    for_seeds(400, [&](Dice& dice) {
        Map map = dice.map(dice.pick({9, 9, 40}), 9);
        if (dice.chance(20)) dice.add_walls(map);
        for (int i = dice.pick({0, 0, 10}); i > 0; --i) map.set_weight(dice.cell(map), 3);
        const double per_second = dice.pick({1.0, 2.0, 10.0, 1e6});
        const int unit = dice.pick({1, 2, 5});
        const RobotSpec spec = dice.robot({.most_modes = 4,
                                           .longest_time = dice.pick({1, 3}),
                                           .unit = unit / per_second,
                                           .longest_period = dice.pick({0, 0, 4})});
        const Planner planner(map, Robot(spec), {.slowdown = true});
        TimedReference reference(planner, per_second);
        const bool periodic = dice.chance(50);
        for (int i = dice.between(1, map.width() * map.height()); i > 0; --i) {
            const Cell cell = dice.cell(map);
            const Ticks first = dice.between(0, 20 * unit);
            const Ticks last = dice.chance(3) ? -1 : first + dice.pick({0, 0, 1, 3, 12});
            reference.close(cell, first, last, periodic && dice.chance(40) ? dice.pick({3, 4, 12}) : 0);
        }
        for (int i = 0; i < 3; ++i) {
            const Plan plan = expect_earliest(planner, random_query(dice, planner, reference), reference);
            waits += static_cast<int>(std::ranges::count(plan.steps, "wait", &Step::command));
        }
    });
    EXPECT_GT(waits, 50);
}

// Bodies of several cells that slide, jump and change shape, each robot with ticks of its own.
TEST(TimedSearch, RandomRobotsAmongOthersAgreeUnderBothRules) {
    int delayed = 0;
    for_seeds(300, [&](Dice& dice) {
        const Map map = dice.map(dice.pick({6, 10}), 7);
        const int per_second = dice.pick({1, 1, 4});
        const auto any_planner = [&] {
            const double unit = per_second == 1 ? 1 : dice.pick({0.25, 0.5, 1.0});
            return Planner(map,
                           Robot(dice.robot({.most_modes = 3, .unit = unit, .longest_move = 2, .wide_percent = 70})));
        };
        const Planner planner = any_planner();
        TimedReference reference(planner, per_second);
        const Conflicts rule = dice.pick({Conflicts::swept, Conflicts::lorr, Conflicts::lorr});
        for (int i = dice.between(2, 6); i > 0; --i) {
            const Planner other = dice.chance(30) ? planner : any_planner();
            const Plan plan = other.plan({.from = dice.pose(other),
                                          .to = dice.poses(other, 1),
                                          .depart = reference.seconds(dice.between(0, 5))});
            if (plan) reference.reserve(other.trail(plan), rule);
        }
        // A periodic closure sends a robot of one-tick commands straight to the bit-parallel search.
        if (dice.chance(50)) reference.close(dice.cell(map), 1, 1, 6);
        for (int i = 0; i < 4; ++i) {
            Query query = random_query(dice, planner, reference);
            const Plan plan = expect_earliest(planner, query, reference);
            query.schedule = {};
            delayed += plan && plan.time > planner.answer(query).time ? 1 : 0;
        }
    });
    EXPECT_GT(delayed, 40);
}

TEST(TimedSearch, PlansOnMapsOfManyTilesAreTheSameOnEveryTarget) {
    for_seeds(40, [](Dice& dice) {
        const Planner planner(dice.map(120, 60), Robot::builtin(dice.pick({"rover", "octile", "mouse"})));
        Schedule schedule = planner.schedule();
        for (int i = planner.map().width() * planner.map().height() / dice.pick({3, 20}); i > 0; --i) {
            const double from = dice.between(0, 40);
            schedule.close({dice.cell(planner.map()), from, from + dice.pick({1, 20, 60})});
        }
        for (int i = 0; i < 6; ++i) {
            const Query query{
                dice.pose(planner), dice.poses(planner, 1), dice.poses(planner, i / 5), 0, false, schedule};
            const Plan first = planner.plan(query);
            on_every_target([&] { EXPECT_EQ(expect_optimal(planner, query, first.cost).steps, first.steps); });
        }
    });
}

TEST(TimedSearch, DenseRhythmsAgreeOnEveryTarget) {
    for_seeds(100, [](Dice& dice) {
        const Planner planner(dice.map(45, dice.pick({6, 20})),
                              Robot(dice.robot({.most_modes = 3, .longest_period = dice.pick({0, 0, 4})})));
        TimedReference reference(planner, 1);
        for (int i = planner.map().width() * planner.map().height(); i > 0; --i) {
            const Cell cell = dice.cell(planner.map());
            const int every = dice.pick({4, 6});
            const int first = dice.between(0, 2 * every);
            reference.close(cell, first, first + dice.pick({0, 0, 1}), every);
        }
        expect_earliest(planner, random_query(dice, planner, reference), reference);
    });
}

TEST(TimedSearch, ClockedRobotsAgreeOnMapsOfManyTiles) {
    for_seeds(40, [](Dice& dice) {
        RobotSpec spec = dice.robot({.longest_time = dice.pick({1, 5, 30'000}), .longest_period = 5});
        const Planner planner(dice.map(80, 40), Robot(spec));
        const TimedReference reference(planner, dice.pick({1, 1, 2}));
        expect_earliest(planner, random_query(dice, planner, reference), reference);
    });
}

TEST(TimedSearch, SlowClocksAgree) {
    for_seeds(40, [](Dice& dice) {
        const Planner planner(dice.map(6, 6),
                              Robot(dice.robot({.most_modes = 4, .longest_time = 200, .longest_period = 400})));
        const TimedReference reference(planner, 2);
        expect_earliest(planner, random_query(dice, planner, reference), reference);
    });
}

/// Gives a robot a clock whose every shift it can undo, so that it can hold its state.
RobotSpec able_to_hold(RobotSpec spec) {
    spec.waits.reset();
    for (std::size_t i = 0; i < spec.modes.size(); ++i) {
        const std::string& next = spec.modes[(i + 1) % spec.modes.size()];
        spec.clock->shift[spec.modes[i]] = next;
        spec.commands.push_back({"undo", next, spec.modes[i]});
    }
    return spec;
}

TEST(TimedSearch, RobotsThatCanHoldTheirStateAgreeBeforeAndAfterAChange) {
    for_seeds(40, [](Dice& dice) {
        const Robot robot =
            dice.chance(30)
                ? Robot::builtin("superbot", {.period = dice.between(1, 9)})
                : Robot(able_to_hold(dice.robot({.most_modes = 4, .longest_period = 7, .longest_move = 9})));
        Planner planner(dice.map(80, 40), robot);
        for (int round = 0; round < 2; ++round) {
            const TimedReference reference(planner, 1);
            Query query = random_query(dice, planner, reference);
            query.via.clear();
            const double cost = reference.earliest(query);
            on_every_target([&] {
                expect_optimal(planner, query, cost);
                EXPECT_EQ(planner.answer(query).cost, cost);
                if (query.depart > 0 || query.stay || query.to.size() > 1) return;
                EXPECT_EQ(planner.field_from({&query.from, 1}, cost).cost(query.to[0]), cost);
                if (cost == 0 || cost == never) return;
                EXPECT_EQ(planner.field_from({&query.from, 1}, cost - 1).cost(query.to[0]), never);
            });
            std::vector<CellChange> pallets(60, {.cell = {}, .blocked = true});
            for (CellChange& pallet : pallets) pallet.cell = dice.cell(planner.map());
            planner = planner.changed(pallets);
        }
    });
}

TEST(TimedSearch, TablesAndFieldsOfClockedRobotsAgreeWithTheirPlans) {
    for_seeds(60, [](Dice& dice) {
        RobotSpec spec = dice.robot({.most_modes = 4, .longest_time = dice.pick({1, 4}), .longest_period = 7});
        if (dice.chance(50)) spec = able_to_hold(spec);
        const Planner planner(dice.map(50, 24), Robot(spec));
        std::vector<Pose> points = dice.poses(planner, 4);
        if (points[0].mode.empty()) points[0].mode = spec.modes[0];
        std::vector<double> costs;
        for (const Pose& from : points) {
            for (const Pose& to : points) costs.push_back(planner.plan(from, to).cost);
        }
        on_every_target([&] {
            EXPECT_EQ(planner.table(points, points).costs, costs);
            EXPECT_EQ(planner.field_from(std::span(points).first(1)).cost(points[1]), costs[1]);
            EXPECT_EQ(planner.field_to(std::span(points).last(1)).cost(points[0]), costs[3]);
        });
    });
}

}  // namespace
}  // namespace gridhelm::testing
