#include "search/overlay/overlay.hpp"

#include "planner/engine.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"
#include "support/search_log.hpp"

namespace gridhelm::testing {
namespace {

/// Rover with one more command.
Robot rover_with(int cells_forward, double time) {
    return Robot(rotate_to_four_headings({.commands = {{.name = "forward", .move = {1, 0}},
                                                       {.name = "left", .to = "north"},
                                                       {.name = "right", .to = "south"},
                                                       {.name = "more", .move = {cells_forward, 0}, .time = time}}}));
}

/// With weights that 16-bit lanes hold, that overflow them, and that only wider ones hold.
Planner planner_for_an_overlay(Dice& dice) {
    Map map = dice.map(150, 70);
    if (dice.chance(30)) dice.add_walls(map);
    const double heavy = dice.pick({3.0, 40.0, 500.0, 90'000.0, 1.37});
    for (int i = dice.pick({0, 0, 1, 300, 20'000}); i > 0; --i)
        map.set_weight(dice.cell(map), dice.chance(3) ? never : heavy,
                       dice.chance(30) ? std::optional(Direction::west) : std::nullopt);
    if (dice.chance(40)) return {map, Robot::builtin(dice.pick({"rover", "rover", "octile", "uva314"}))};
    if (dice.chance(40)) return {map, rover_with(dice.pick({-1, 2}), dice.pick({1, 2}))};
    for (;;) {
        const Robot robot(
            dice.robot({.most_modes = 3, .longest_time = dice.pick({1, 3, 100}), .longest_move = dice.pick({1, 2})}));
        if (Overlay::serves(robot)) return {map, robot};
    }
}

/// Runs `test` where the overlay serves; it does not if one command, repeated across a tile, overflows 32 bits.
template <class Test>
void on_every_overlay(const Planner& planner, const Test& test) {
    on_every_target([&] {
        if (engine_of(planner).preprocessing().overlay_serves()) test();
    });
}

/// The overlay gives up on a route that costs as much as millions of the cheapest move.
bool may_outgrow_the_queue(const Planner& planner) {
    const EdgeMasks& masks = engine_of(planner).masks(Way::forward);
    return static_cast<double>(masks.graph().max_cost()) > 1000 * masks.heuristic().pace();
}

/// One corridor that winds to and fro: more than 65,535 seconds from end to end.
Planner planner_in_a_long_corridor() {
    Map map(300, 499);
    for (int y = 1; y < map.height(); y += 2) {
        for (int x = 0; x < map.width() - 1; ++x) map.set_blocked({y % 4 == 1 ? x : x + 1, y});
    }
    return {map, Robot::builtin("rover")};
}

TEST(OverlaySearch, GivesTheVeryPlansOfTheSweepWithAndWithoutLandmarks) {
    int plans = 0;
    for_seeds(60, [&](Dice& dice) {
        const Planner planner = planner_for_an_overlay(dice);
        std::vector<Query> queries(12);
        for (Query& query : queries)
            query = {dice.pose(planner), dice.poses(planner, dice.pick({1, 1, 3})),
                     dice.poses(planner, dice.pick({0, 0, 0, 1}))};
        const std::vector<Plan> swept = planner.plans(queries, {.search = Search::sweep});
        EXPECT_EQ(swept[0].cost, Reference(planner).static_cost(queries[0]));
        if (dice.chance(40)) planner.prepare();
        on_every_overlay(planner, [&] {
            SearchLog log;
            const std::vector<Plan> found = planner.plans(queries, log.run(Search::overlay));
            for (std::size_t i = 0; i < queries.size(); ++i) {
                if (found[i].status == Status::search_limit && may_outgrow_the_queue(planner)) continue;
                EXPECT_EQ(found[i].status, swept[i].status);
                EXPECT_EQ(found[i].cost, swept[i].cost);
                EXPECT_EQ(found[i].start, swept[i].start);
                EXPECT_EQ(found[i].steps, swept[i].steps);
                plans += found[i] ? 1 : 0;
            }
        });
    });
    EXPECT_GT(plans, 200);
}

// Shelves that repeat make twin tiles, which share their cliques and the ways across them.
TEST(OverlaySearch, GivesTheVeryPlansOfTheSweepAmongTwinTiles) {
    for_seeds(6, [](Dice& dice) {
        Map map(200, 100);
        const Cell pitch{dice.pick({2, 4, 8}), dice.pick({2, 4})};
        for (int i = 0; i < map.width() * map.height(); ++i) {
            const Cell cell{i % map.width(), i / map.width()};
            map.set_blocked(cell, cell.x % pitch.x != 0 && cell.y % pitch.y != 0);
        }
        map.set_weight({96, 48}, dice.pick({1, 3}));
        const Planner planner(map, dice.chance(50) ? Robot::builtin("rover") : rover_with(-1, 2));
        std::vector<Query> queries(150);
        for (Query& query : queries) query = {dice.pose(planner), dice.poses(planner, 1)};
        const std::vector<Plan> swept = planner.plans(queries, {.search = Search::sweep});
        on_every_overlay(planner, [&] {
            const std::vector<Plan> found = planner.plans(queries, {.search = Search::overlay});
            for (std::size_t i = 0; i < queries.size(); ++i) ASSERT_EQ(found[i].steps, swept[i].steps);
        });
    });
}

// Several groups of sources, of which the last is not full; with more rows than columns, they run backwards.
TEST(OverlaySearch, TablesAgreeWithFields) {
    for_seeds(25, [](Dice& dice) {
        const Planner planner = planner_for_an_overlay(dice);
        if (may_outgrow_the_queue(planner)) return;
        const std::vector<Pose> from = dice.poses(planner, dice.pick({37, 43}));
        const std::vector<Pose> to = dice.poses(planner, 40);
        std::vector<double> costs;
        for (const Pose& start : from) {
            const Field field = planner.field_from({&start, 1});
            for (const Pose& goal : to) costs.push_back(field.cost(goal));
        }
        on_every_overlay(planner,
                         [&] { EXPECT_EQ(planner.table(from, to, {.search = Search::overlay}).costs, costs); });
    });
}

TEST(OverlaySearch, WidensItsLanesForALongRoute) {
    if (!target_has_overlay()) GTEST_SKIP() << "needs vectors";
    constexpr double time = 250 * 299 + 249 * 4;
    const std::vector<Pose> ends{{0, 0, "east"}, {0, 498}};
    EXPECT_EQ(planner_in_a_long_corridor().plan({ends[0], {ends[1]}}, {.search = Search::overlay}).time, time);
    EXPECT_EQ(planner_in_a_long_corridor().table(ends, ends, {.search = Search::overlay}).costs,
              (std::vector<double>{0, time, time + 2, 0}));
}

}  // namespace
}  // namespace gridhelm::testing
