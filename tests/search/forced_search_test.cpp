#include "planner/resolve.hpp"
#include "search/sipp/sipp.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"
#include "support/search_log.hpp"
#include "support/timed_reference.hpp"

namespace gridhelm::testing {
namespace {

using Named = std::pair<Search, std::string>;
const Named sweep{Search::sweep, "sweep"};
const Named overlay{Search::overlay, "overlay"};
const Named bfs{Search::bfs, "bfs"};
const Named sipp{Search::sipp, "sipp"};

/// Whether there is a plan; a search must then have run.
bool expect_forced_plan(const Planner& planner, const Query& query, const Named& search, double cost) {
    SearchLog log;
    const Plan plan = planner.plan(query, log.run(search.first));
    EXPECT_EQ(plan.cost, cost) << search.second << ": " << to_string(plan.status);
    if (!plan) return false;
    EXPECT_EQ(log.searches(), search.second);
    EXPECT_TRUE(planner.check(plan, query.schedule).fastest) << search.second;
    EXPECT_EQ(planner.answer(query, log.run(search.first)).cost, cost) << search.second;
    return true;
}

// All four serve these robots, whose commands are short and take one time.
TEST(ForcedSearch, EachGivesThePlansTablesAndFieldsOfTheReferenceOnEveryTarget) {
    int plans = 0;
    for_seeds(30, [&](Dice& dice) {
        Map map = dice.map(90, 45);
        if (dice.chance(30)) dice.add_walls(map);
        const RobotSpec any = dice.robot({.most_modes = 2, .unit = dice.pick({1.0, 2.5}), .longest_move = 1});
        const Planner planner(map, dice.chance(40) ? Robot::builtin(dice.pick({"rover", "uva314"})) : Robot(any));
        const Reference reference(planner);
        const std::vector<Pose> from = dice.poses(planner, dice.pick({2, 5}));
        const std::vector<Pose> to = dice.poses(planner, 3);
        std::vector<double> table;
        for (const Pose& start : from) {
            const Reference::Costs costs = reference.spread(reference.marks({&start, 1}, true));
            for (const Pose& goal : to) table.push_back(reference.least(costs, {&goal, 1}));
        }
        const Query query{from[0], to, {}, dice.pick({0.0, 0.25})};
        const double cost = query.depart + reference.static_cost(query);
        on_every_target([&] {
            for (const Named& search : {sweep, overlay, bfs, sipp}) {
                SearchLog log;
                if (search == overlay && !target_has_overlay()) continue;
                const bool has_plan = expect_forced_plan(planner, query, search, cost);
                plans += has_plan ? 1 : 0;
                EXPECT_EQ(planner.table(from, to, log.run(search.first)).costs, table) << search.second;
                EXPECT_TRUE(!has_plan || log.searches() == search.second) << log.searches();
                if (search == overlay) continue;
                const Field field = planner.field_from({from.data(), 1}, never, log.run(search.first));
                EXPECT_EQ(log.searches(), search.second);
                for (std::size_t i = 0; i < to.size(); ++i) EXPECT_EQ(field.cost(to[i]), table[i]) << search.second;
            }
        });
    });
    EXPECT_GT(plans, 50);
}

TEST(ForcedSearch, EachThatGoesThroughTimeAgreesWithTheReferenceOnEveryTarget) {
    int plans = 0;
    for_seeds(60, [&](Dice& dice) {
        const bool has_closures = dice.chance(50);
        const Robot robot =
            has_closures ? Robot(dice.robot({.most_modes = 3, .longest_period = dice.pick({0, 3}), .longest_move = 2}))
                         : Robot::builtin("superbot", {.period = dice.pick({1, 2, 5})});
        const Planner planner(dice.map(45, 20), robot);
        TimedReference reference(planner, 1);
        for (int i = 0; has_closures && i < 100; ++i) {
            const Ticks first = dice.between(0, 30);
            reference.close(dice.cell(planner.map()), first, first + dice.pick({0, 3}), dice.pick({0, 0, 12}));
        }
        const Query query{dice.pose(planner),  dice.poses(planner, 2), {}, dice.pick({0.0, 7.0}), false,
                          reference.schedule()};
        const double time = reference.earliest(query);
        // A BFS that finds no route cannot prove it while closures repeat.
        if (time == never) return;
        on_every_target([&] {
            for (const Named& search : {sweep, bfs, sipp}) {
                if (search != sweep || !has_closures) plans += expect_forced_plan(planner, query, search, time) ? 1 : 0;
            }
        });
    });
    EXPECT_GT(plans, 50);
}

TEST(ForcedSearch, ThatGivesUpAnswersSearchLimit) {
    const Planner planner(Map(5, 1), Robot::builtin("rover"));
    Query query{{0, 0, "east"}, {{4, 0}}};
    query.schedule = planner.schedule();
    query.schedule.close({{2, 0}, 0, 500'000});
    SearchLog log;
    EXPECT_EQ(planner.plan(query, log.run(Search::bfs)).status, Status::search_limit);
    EXPECT_EQ(log["bfs"].gave_up, 1);
    EXPECT_EQ(planner.plan(query).time, 500'003);

    Request request;
    const Engine& engine = engine_of(planner);
    ASSERT_EQ(resolve(engine, query, request), Status::ok);
    const gridhelm::Run run;
    JobControl control(run);
    EXPECT_EQ(Sipp(engine.masks(Way::forward), engine.robot(), request, nullptr, 0).find_route(3, control).status,
              Status::search_limit);
}

TEST(ForcedSearch, ThatCannotServeSaysWhatItNeeds) {
    const auto refusal = [](const char* robot, Search search) -> std::string {
        try {
            Planner(Map(9, 9), Robot::builtin(robot)).plan({.from = {1, 1}, .to = {{5, 5}}}, {.search = search});
        } catch (const InputError& error) {
            return error.what();
        }
        return "";
    };
    EXPECT_TRUE(refusal("superbot", Search::overlay)
                    .ends_with("'overlay' cannot serve this job: it needs no clock and no schedule"));
    EXPECT_NE(refusal("octile", Search::bfs).find("commands that all take one step"), std::string::npos);
}

}  // namespace
}  // namespace gridhelm::testing
