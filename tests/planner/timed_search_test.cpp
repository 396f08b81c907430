#include <cmath>
#include <numeric>

#include "gridhelm/error.hpp"
#include "planner/board_solver.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"

namespace gridhelm::testing {
namespace {

/// The same closures for the planner and, written out again, for the reference.
struct ClosingWorld {
    explicit ClosingWorld(const Planner& planner)
        : schedule(planner.schedule()), per_second(planner.ticks_per_second()) {
        const auto& clock = planner.robot().spec().clock;
        if (clock) period = std::llround(clock->every * static_cast<double>(per_second));
    }

    /// In ticks; a negative `last` is for ever.
    void close(Cell cell, Ticks first, Ticks last, Ticks every = 0) {
        const auto seconds = [&](Ticks ticks) { return static_cast<double>(ticks) / static_cast<double>(per_second); };
        schedule.close({cell, seconds(first), last < 0 ? never : seconds(last),
                        every == 0 ? std::nullopt : std::optional(seconds(every))});
        closures[cell].push_back({2 * first, last < 0 ? forever : 2 * last, 2 * every});
        horizon = std::max({horizon, first + 1, last + 1});
        if (every > 0) period = std::lcm(period, every);
    }

    double cost(const Reference& reference, const Query& query) const {
        return reference.timed_cost(query, closures, horizon, period);
    }

    Schedule schedule;
    Reference::Closures closures;
    std::int64_t per_second;
    Ticks horizon = 0;
    Ticks period = 1;
};

Query random_query(Dice& dice, const Planner& planner, const Schedule* schedule) {
    return {dice.pose(planner),
            dice.poses(planner, dice.pick({1, 1, 2})),
            dice.poses(planner, dice.pick({0, 0, 0, 1, 2})),
            dice.pick({0.0, 0.0, 0.25, 3.0}),
            dice.chance(30),
            schedule};
}

TEST(TimedSearch, RandomRobotsUnderRandomClosuresAgreeWithTheTimeExpandedSearch) {
    int waits = 0;
    for_seeds(400, [&](Dice& dice) {
        Map map = dice.map(dice.pick({9, 9, 40}), 9);
        if (dice.chance(20)) dice.add_walls(map);
        for (int i = dice.pick({0, 0, 10}); i > 0; --i) map.set_weight(dice.cell(map), 3);
        const RobotSpec spec = dice.robot({.most_modes = 4,
                                           .longest_time = dice.pick({1, 3, 7}),
                                           .unit = dice.pick({1.0, 0.1}),
                                           .longest_period = dice.pick({0, 0, 6})});
        const Planner planner(map, Robot(spec), {.slowdown = true});
        ClosingWorld world(planner);
        const bool periodic = dice.chance(50);
        for (int i = dice.between(1, map.width() * map.height()); i > 0; --i) {
            const Cell cell = dice.cell(map);
            const Ticks first = dice.between(0, 30);
            const Ticks last = dice.chance(3) ? -1 : first + dice.pick({0, 0, 1, 3, 12});
            world.close(cell, first, last, periodic && dice.chance(40) ? dice.pick({2, 3, 4, 12}) : 0);
        }
        const Reference reference(planner);
        for (int i = 0; i < 3; ++i) {
            const Query query = random_query(dice, planner, &world.schedule);
            const Plan plan = expect_optimal(planner, query, world.cost(reference, query));
            waits += static_cast<int>(std::ranges::count(plan.steps, "wait", &Step::command));
        }
    });
    EXPECT_GT(waits, 50);
}

TEST(TimedSearch, DenseRhythmsAgreeOnEveryTarget) {
    for_seeds(100, [](Dice& dice) {
        const Planner planner(dice.map(45, dice.pick({6, 20})),
                              Robot(dice.robot({.most_modes = 3, .longest_period = dice.pick({0, 0, 4})})));
        ClosingWorld world(planner);
        for (int i = planner.map().width() * planner.map().height(); i > 0; --i) {
            const Cell cell = dice.cell(planner.map());
            const int every = dice.pick({4, 6});
            const int first = dice.between(0, every - 2);
            world.close(cell, first, first + dice.pick({0, 0, 1}), every);
        }
        const Query query = random_query(dice, planner, &world.schedule);
        const double cost = world.cost(Reference(planner), query);
        on_every_target([&] { expect_optimal(planner, query, cost); });
    });
}

TEST(TimedSearch, ClockedRobotsAgreeOnMapsOfManyTiles) {
    for_seeds(40, [](Dice& dice) {
        RobotSpec spec = dice.robot({.longest_time = dice.pick({1, 5, 30'000}), .longest_period = 5});
        const Planner planner(dice.map(80, 40), Robot(spec));
        const Query query = random_query(dice, planner, nullptr);
        const double cost = ClosingWorld(planner).cost(Reference(planner), query);
        on_every_target([&] { expect_optimal(planner, query, cost); });
    });
}

TEST(TimedSearch, SlowClocksAgree) {
    for_seeds(40, [](Dice& dice) {
        const Planner planner(dice.map(6, 6),
                              Robot(dice.robot({.most_modes = 4, .longest_time = 200, .longest_period = 400})));
        const Query query = random_query(dice, planner, nullptr);
        expect_optimal(planner, query, ClosingWorld(planner).cost(Reference(planner), query));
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
            Query query = random_query(dice, planner, nullptr);
            query.via.clear();
            const double cost = ClosingWorld(planner).cost(Reference(planner), query);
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

TEST(BoardSolver, AgreesWithThePlannerOnAStreamOfMaps) {
    on_every_target([] {
        for (const char* name : {"superbot", "uva314"}) {
            BoardSolver solver(Robot::builtin(name));
            for_seeds(150, [&](Dice& dice) {
                const Map map = dice.map(dice.pick({10, 10, 70}), dice.pick({10, 10, 50}));
                const int period = dice.pick({1, 2, 3, 7, 50});
                RobotSpec spec = Robot::builtin(name).spec();
                if (spec.clock) spec.clock->every = period;
                solver.reset(map.width(), map.height());
                for (int i = 0; i < map.width() * map.height(); ++i) {
                    const Cell cell{i % map.width(), i / map.width()};
                    if (!map.blocked(cell)) solver.set_free(cell.y, cell.x / 32, 1U << cell.x % 32);
                }
                const Cell start = dice.cell(map);
                const Cell goal = dice.cell(map);
                const auto time = solver.fastest(start, 0, goal, period);
                EXPECT_EQ(time ? static_cast<double>(*time) : never,
                          Planner(map, Robot(spec)).plan({start.x, start.y, spec.modes[0]}, {goal.x, goal.y}).time);
            });
        }
    });
}

/// Each robot's cell at each second, up to `end`.
std::vector<Cell> cells_by_second(const Plan& plan, std::size_t end) {
    std::vector<Cell> cells{plan.start.cell()};
    for (const Step& step : plan.steps) cells.resize(static_cast<std::size_t>(step.time) + 1, {step.x, step.y});
    cells.resize(end, cells.back());
    return cells;
}

TEST(Reservations, KeepRobotsApartAndCanBeReleased) {
    for_seeds(30, [](Dice& dice) {
        const Planner planner(dice.map(14, 10), Robot::builtin("rover"));
        const Conflicts rule = dice.pick({Conflicts::swept, Conflicts::lorr});
        Schedule schedule = planner.schedule();
        std::vector<Schedule::Ticket> tickets;
        std::vector<std::vector<Cell>> others;
        for (int robot = 0; robot < 12; ++robot) {
            const Query query{
                .from = dice.pose(planner), .to = dice.poses(planner, 1), .stay = true, .schedule = &schedule};
            const Plan plan = expect_optimal(planner, query, planner.answer(query).cost);
            if (!plan) continue;
            const std::vector<Cell> own = cells_by_second(plan, 500);
            for (const std::vector<Cell>& other : others) {
                for (std::size_t t = 0; t + 1 < own.size(); ++t) {
                    const bool follows = own[t + 1] == other[t];
                    const bool is_followed = own[t] == other[t + 1];
                    ASSERT_NE(own[t], other[t]);
                    ASSERT_FALSE(rule == Conflicts::lorr ? follows && is_followed : follows || is_followed);
                }
            }
            others.push_back(own);
            tickets.push_back(schedule.reserve(plan, planner.robot(), rule));
        }
        for (const Schedule::Ticket ticket : tickets) schedule.release(ticket);
        EXPECT_TRUE(schedule.empty());
    });
}

TEST(Reservations, FollowingIsAllowedOnlyUnderTheLeaguesRule) {
    const Planner planner(Map(8, 1), Robot::builtin("rover"));
    const Plan leader = planner.plan({1, 0, "east"}, {7, 0});
    for (const auto& [rule, time] : {std::pair(Conflicts::lorr, 6.0), std::pair(Conflicts::swept, 7.0)}) {
        Schedule schedule = planner.schedule();
        schedule.reserve(leader, planner.robot(), rule);
        EXPECT_EQ(planner.plan({.from = {0, 0, "east"}, .to = {{6, 0}}, .stay = true, .schedule = &schedule}).time,
                  time);
        EXPECT_EQ(planner.plan({.from = {4, 0, "west"}, .to = {{0, 0}}, .schedule = &schedule}).status,
                  Status::no_route);
    }
}

TEST(Closures, RoundOutwardsToTicks) {
    const Planner planner(Map(3, 1), Robot::builtin("rover"));
    const auto time_with = [&](const Closure& closure, double depart) {
        Schedule schedule = planner.schedule();
        schedule.close(closure);
        return planner.plan({.from = {0, 0, "east"}, .to = {{1, 0}}, .depart = depart, .schedule = &schedule}).time;
    };
    EXPECT_EQ(time_with({{1, 0}, 1.5, 2.2}, 0), 4);
    EXPECT_EQ(time_with({{1, 0}, 2, 9}, 0), 1);
    EXPECT_EQ(time_with({{1, 0}, 2, 9}, 0.5), 10);
    // Closed at 0, from 2 to 3, at 5, from 7 to 8, and so on.
    EXPECT_EQ(time_with({{1, 0}, 0, 0, 2.5}, 6), 9);
    EXPECT_EQ(time_with({{1, 0}, 0, 0, 1}, 0), never);
}

TEST(Closures, AreRefusedWhereCostIsNotTime) {
    Map map(3, 1);
    map.set_weight({1, 0}, 2);
    EXPECT_THROW(Planner(map, Robot::builtin("superbot")), InputError);
    const Planner planner(map, Robot::builtin("rover"));
    Schedule schedule = planner.schedule();
    schedule.close({{2, 0}, 0, 1});
    EXPECT_THROW(planner.plan({.from = {0, 0}, .to = {{2, 0}}, .schedule = &schedule}), InputError);
}

}  // namespace
}  // namespace gridhelm::testing
