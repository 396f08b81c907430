#include "gridhelm/error.hpp"
#include "gridhelm/files.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"

namespace gridhelm::testing {
namespace {

/// Each robot's cell at each second, up to `end`.
std::vector<Cell> cells_by_second(const Plan& plan, std::size_t end) {
    std::vector<Cell> cells{plan.start.cell()};
    for (const Step& step : plan.steps) cells.resize(static_cast<std::size_t>(step.time) + 1, {step.x, step.y});
    cells.resize(end, cells.back());
    return cells;
}

/// It steps to any side without turning its body.
Robot slider(const std::vector<Cell>& body) {
    RobotSpec spec{.modes = {"on"}, .body = {{"on", body}}};
    for (const Direction way : all_directions)
        spec.commands.push_back({.name = std::string(compass_names[static_cast<int>(way)]), .move = step_of(way)});
    return Robot(spec);
}

/// The same as the contest's validator does, for each cell of one body against each cell of the other.
void expect_apart(const std::vector<Cell>& own, const std::vector<Cell>& other, Cell apart, Conflicts rule) {
    for (std::size_t t = 0; t + 1 < own.size(); ++t) {
        const bool follows = own[t + 1] + apart == other[t];
        const bool is_followed = own[t] + apart == other[t + 1];
        ASSERT_NE(own[t] + apart, other[t]);
        ASSERT_FALSE(rule == Conflicts::lorr ? follows && is_followed : follows || is_followed);
    }
}

TEST(Reservations, KeepEveryCellOfTwoBodiesApartAndCanBeReleased) {
    for_seeds(60, [](Dice& dice) {
        const Map map = dice.map(14, 10);
        const Conflicts rule = dice.pick({Conflicts::swept, Conflicts::lorr});
        Schedule schedule(map);
        std::vector<Schedule::Ticket> tickets;
        std::vector<std::pair<std::vector<Cell>, std::vector<Cell>>> others;
        for (int robot = 0; robot < 12; ++robot) {
            const std::vector<Cell> body{{0, 0}, dice.offset(1)};
            const Planner planner(map, dice.chance(30) && body[1] == Cell{} ? Robot::builtin("rover") : slider(body));
            const Query query{
                .from = dice.pose(planner), .to = dice.poses(planner, 1), .stay = true, .schedule = schedule};
            const Plan plan = expect_optimal(planner, query, planner.answer(query).cost);
            if (!plan) continue;
            const std::vector<Cell> own = cells_by_second(plan, 200);
            for (const auto& [its_body, its_cells] : others) {
                for (int i = 0; i < 4; ++i) expect_apart(own, its_cells, body[i / 2] - its_body[i % 2], rule);
            }
            others.emplace_back(body, own);
            tickets.push_back(schedule.reserve(planner.trail(plan), rule));
        }
        for (const Schedule::Ticket ticket : tickets) schedule.release(ticket);
        EXPECT_TRUE(schedule.empty());
    });
}

/// Expects that both the search and the checker refuse to do `mine` while the other robot does `theirs`.
void expect_swap(const Planner& other, const Plan& theirs, const Planner& own, const Plan& mine) {
    ASSERT_EQ(std::pair(theirs.time, mine.time), std::pair(1.0, 1.0));
    Schedule schedule = own.schedule();
    schedule.reserve(other.trail(theirs), Conflicts::lorr);
    EXPECT_GT(own.plan({.from = mine.start, .to = mine.goals, .schedule = schedule}).time, 1);
    EXPECT_TRUE(own.check(mine, schedule).reason.starts_with("it swaps places"));
}

TEST(Reservations, ForbidEveryKindOfSwap) {
    const Map map(3, 3);
    const Planner rover(map, Robot::builtin("rover"));
    const Planner tall(map, slider({{0, 0}, {0, 1}}));
    const Planner jumper(map,
                         parse_robot("{modes: [a], commands: [{name: j, move: [1, 1], through: []},"
                                     "{name: k, move: [-1, -1], through: []}, {name: l, move: [2, 0], through: []},"
                                     "{name: m, move: [-2, 0], through: []}]}"));
    const Planner swinger(map, parse_robot("{headings: 4, body: [[0, 0], [1, 0]], commands: ["
                                           "{name: r, turn: right}, {name: l, turn: left}]}"));
    const auto both_ways = [](const Planner& a, const Plan& its, const Planner& b, const Plan& other) {
        expect_swap(a, its, b, other);
        expect_swap(b, other, a, its);
    };
    both_ways(tall, tall.plan({0, 0}, {1, 0}), rover, rover.plan({1, 1, "west"}, {0, 1}));
    both_ways(tall, tall.plan({0, 0}, {1, 0}), tall, tall.plan({1, 1}, {0, 1}));
    both_ways(jumper, jumper.plan({0, 0}, {1, 1}), jumper, jumper.plan({1, 1}, {0, 0}));
    both_ways(jumper, jumper.plan({0, 0}, {2, 0}), jumper, jumper.plan({2, 0}, {0, 0}));
    both_ways(swinger, swinger.plan({0, 0, "east"}, {0, 0, "south"}), swinger,
              swinger.plan({1, 1, "west"}, {1, 1, "north"}));
}

TEST(Reservations, TakeTheWholeBodyOrRefuseTheRobot) {
    Map map(40, 40);
    map.frame = Frame{.resolution = 0.1};
    for (const Robot& robot : {Robot::builtin("diff-drive", {.radius = 0.4}), Robot::builtin("rover", {.radius = 0.4}),
                               Robot::builtin("car"), Robot::builtin("car", {.resolution = 0.1})}) {
        const Planner planner(map, robot);
        const Plan plan = planner.plan({10, 20}, {30, 22});
        EXPECT_EQ(planner.trail(plan).body.size(), planner.robot().body(0).size());
        EXPECT_THROW(planner.schedule().reserve(plan, robot), InputError);
        EXPECT_EQ(plan_to_json(plan, map, robot), plan_to_json(plan, map, planner.robot()));
    }
}

TEST(Reservations, RefuseAnotherSchedulesTicket) {
    const Planner planner(Map(4, 1), Robot::builtin("rover"));
    const Trail trail = planner.trail(planner.plan({0, 0}, {1, 0}));
    Schedule first = planner.schedule();
    Schedule second = planner.schedule();
    const Schedule::Ticket ticket = first.reserve(trail);
    second.reserve(trail);
    EXPECT_THROW(second.release(ticket), InputError);

    Schedule copy = first;
    const Schedule::Ticket later = first.reserve(trail);
    copy.reserve(trail);
    EXPECT_THROW(copy.release(later), InputError);
    copy.release(ticket);
    first.release(ticket);
    EXPECT_THROW(first.release(ticket), InputError);
}

TEST(Schedules, AreCopiedIntoAQuery) {
    const Planner planner(Map(200, 1), Robot::builtin("rover"));
    std::vector<Query> queries;
    {
        Schedule schedule = planner.schedule();
        schedule.close({{199, 0}, 0, 0, 1000});
        for (int x = 1; x < 200; x += 66) {
            queries.push_back({.from = {0, 0, "east"}, .to = {{199, 0}}, .schedule = &schedule});
            planner.plan(queries.back());
            schedule.close({{x, 0}, 0, 2.0 * x});
        }
    }
    std::vector<double> times;
    for (const Answer& answer : planner.batch(queries)) times.push_back(answer.time);
    EXPECT_EQ(times, (std::vector<double>{199, 201, 267, 333}));
    EXPECT_TRUE(Query({.from = {}, .to = {}, .schedule = nullptr}).schedule.empty());
    EXPECT_THROW(Schedule().close({{0, 0}, 0, 1}), InputError);
}

TEST(Schedules, ServeEveryPlannerOnTheirMap) {
    const Planner rover(Map(5, 1), Robot::builtin("rover"), {.slowdown = true});
    Schedule schedule = rover.schedule();
    schedule.close({{2, 0}, 0.5, 8.123456});
    const auto time_of = [&](const Planner& planner, const char* mode) {
        const Query query{.from = {0, 0, mode}, .to = {{4, 0}}, .schedule = schedule};
        return expect_optimal(planner, query, planner.answer(query).cost).time;
    };
    const CellChange mud{.cell = {4, 0}, .weight = 1.25};
    EXPECT_EQ(time_of(rover, "east"), 11.123456);
    EXPECT_EQ(time_of(rover.changed({&mud, 1}), "east"), 11.373456);
    EXPECT_EQ(time_of(Planner(rover.map(), Robot::builtin("octile")), ""), 11.123456);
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

TEST(Closures, AreExactBetweenTicks) {
    const Planner planner(Map(3, 1), Robot::builtin("rover"));
    const auto time_with = [&](const Closure& closure, double depart) {
        Query query{.from = {0, 0, "east"}, .to = {{1, 0}}, .depart = depart, .schedule = planner.schedule()};
        query.schedule.close(closure);
        return expect_optimal(planner, query, planner.answer(query).cost).time;
    };
    EXPECT_EQ(time_with({{1, 0}, 1.5, 2.2}, 0), 1);
    EXPECT_EQ(time_with({{1, 0}, 1.000001, 2.2}, 0), 1);
    EXPECT_EQ(time_with({{1, 0}, 1, 2.200001}, 0), 3.200001);
    EXPECT_EQ(time_with({{1, 0}, 2, 9}, 0.5), 1.5);
    EXPECT_EQ(time_with({{1, 0}, 2, 9}, 1), 10);
    EXPECT_EQ(time_with({{1, 0}, 0, 0, 2.5}, 6.6), 8.5);
    EXPECT_EQ(time_with({{1, 0}, 0, 0, 1}, 0), never);
    EXPECT_EQ(time_with({{1, 0}, 0, 0, 1.000001}, 0.1), 2.000001);
    EXPECT_EQ(time_with({{1, 0}, 0, 999'999'990.000001}, 0), 999'999'991.000001);
    // Four thirds of a second, three million times over, without drift.
    EXPECT_EQ(time_with({{1, 0}, 0, 0, 4.0 / 3}, 3'999'999.5), 4'000'001);
}

TEST(Departures, AreExactBetweenTicks) {
    Map map(5, 1);
    const Query query{.from = {0, 0}, .to = {{4, 0}}, .depart = 0.1};
    expect_optimal(Planner(map, Robot::builtin("rover")), query, 4.1);
    expect_optimal(Planner(map, Robot::builtin("superbot", {.period = 100})), query, 5.1);
    map.set_weight({4, 0}, 1.2);
    EXPECT_EQ(expect_optimal(Planner(map, Robot::builtin("rover")), query, 4.3).time, 4.1);
}

// Their ticks are no whole microseconds, yet the follower never has to stop for a sliver of one.
TEST(Reservations, LetALatticeRobotFollowItsLikeWithOneWait) {
    const Planner planner(Map(60, 60), Robot::builtin("diff-drive", {.turning_radius = 0}));
    for (const double depart : {0.0, 0.123456}) {
        Schedule schedule = planner.schedule();
        schedule.reserve(planner.trail(planner.plan({.from = {2, 57, "2"}, .to = {{59, 0}}, .depart = 3 + depart})));
        Map aisle = planner.map();
        for (int i = 0; i < 60 * 60; ++i) aisle.set_blocked({i % 60, i / 60}, std::abs(i % 60 + i / 60 - 59) > 1);
        const Query query{.from = {0, 59, "2"}, .to = {{55, 4}}, .schedule = schedule};
        const Planner follower(aisle, planner.robot());
        const Plan plan = expect_optimal(follower, query, follower.answer(query).cost);
        EXPECT_EQ(std::ranges::count(plan.steps, "wait", &Step::command), 1);
    }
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
