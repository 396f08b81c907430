#include "planner/strategy.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"
#include "support/search_log.hpp"

namespace gridhelm::testing {
namespace {

/// Rows of long walls with a few gaps, behind which the distance says little.
Map walled_map(int side) {
    Map map(side, side);
    for (int y = 7; y < side; y += 8) {
        for (int x = 0; x < side; ++x) map.set_blocked({x, y}, (x + 37 * y) % 100 > 1);
    }
    return map;
}

std::vector<Method> methods(const Traits& traits) {
    std::vector<Method> chosen;
    for (const Attempt& attempt : choose_searches(traits)) chosen.push_back(attempt.method);
    return chosen;
}

TEST(Strategy, FallsBackFromWhatMayGiveUpToWhatCannot) {
    using enum Method;
    using Methods = std::vector<Method>;
    const Traits rover{.modes = 4, .cells = 1e4, .bfs_serves = true, .timed_bfs_serves = true, .overlay_serves = true};
    Traits traits = rover;
    EXPECT_EQ(methods(traits), Methods{sweep});
    traits.queries_repay_overlay = true;
    EXPECT_EQ(methods(traits), (Methods{overlay, sweep}));
    traits.has_closures = true;
    EXPECT_EQ(methods(traits), (Methods{sipp_dive, timed_bfs, sipp}));
    traits.has_periodic_closures = traits.splits_ticks = true;
    EXPECT_EQ(methods(traits), Methods{sipp});

    traits = rover;
    traits.clock_period = 3;
    EXPECT_EQ(methods(traits), (Methods{bfs, unrolled_sweep}));
    traits.clock_period = 3000;
    traits.legs = 2;
    EXPECT_EQ(methods(traits), Methods{sipp});
}

TEST(Preprocessing, TakesAFewTimesAQuerysOwnWorkAndChangesNoPlan) {
    const Planner planner(walled_map(200), Robot::builtin("octile"));
    const Query query{{5, 3}, {{20, 150}}};
    SearchLog log;
    const Plan first = planner.plan(query, log.run());
    const std::int64_t first_work = log["sweep"].work;
    std::int64_t landmark_runs = 0;
    for (int i = 0; i < 1000; ++i) {
        ASSERT_EQ(planner.plan(query, log.run()).steps, first.steps);
        ASSERT_LT(log["landmarks"].work + log["overlay"].work + log["sweep"].work, 10 * first_work);
        landmark_runs += log["landmarks"].runs;
    }
    EXPECT_GT(landmark_runs, 1);
    EXPECT_EQ(log.searches(), target_has_overlay() ? "overlay" : "sweep");
}

TEST(Preprocessing, OutlastsChangesThatLeaveItValid) {
    if (!target_has_overlay()) GTEST_SKIP() << "needs vectors";
    const Planner planner(walled_map(300), Robot::builtin("rover"));
    planner.prepare();
    const auto landmarks_to_build = [](const Planner& changed) {
        SearchLog log;
        changed.prepare(log.run());
        return log["landmarks"].runs;
    };
    const Query query{{5, 3}, {{200, 290}}};
    SearchLog log;
    planner.plan(query, log.run());
    const std::int64_t prepared_work = log["overlay"].work;

    const Planner with_pallet = planner.changed({{{{290, 10}, true}}});
    with_pallet.plan(query, log.run());
    EXPECT_EQ(log.searches(), "overlay");
    EXPECT_LT(log["overlay"].work, 2 * prepared_work);
    EXPECT_EQ(landmarks_to_build(with_pallet), 0);
    EXPECT_EQ(landmarks_to_build(with_pallet.changed({{{{290, 10}, false}}})), 0);
    EXPECT_GT(landmarks_to_build(with_pallet.changed({{{{50, 7}, false}}})), 0);
}

TEST(Preprocessing, StaysExactThroughAChainOfChanges) {
    for_seeds(12, [](Dice& dice) {
        Map map = dice.map(130, 70);
        map.set_weight({0, 0}, dice.pick({1, 5}));
        on_every_target([&] {
            if (!target_has_overlay()) return;
            Planner planner(map, Robot::builtin(dice.pick({"rover", "octile", "uva314"})));
            planner.prepare();
            for (int round = 0; round < 4; ++round) {
                std::vector<CellChange> changes(dice.pick({1, 40}));
                const bool blocks = dice.chance(60);
                for (CellChange& change : changes) change = {dice.cell(map), blocks};
                if (dice.chance(30)) changes[0].weight = dice.pick({1, 3});
                const Planner before = std::exchange(planner, planner.changed(changes));
                for (const Planner* one : {&std::as_const(planner), &before}) {
                    std::vector<Query> queries(6);
                    for (Query& query : queries) query = {dice.pose(*one), dice.poses(*one, 1)};
                    const std::vector<Plan> plans = one->plans(queries);
                    const std::vector<Plan> fresh =
                        Planner(one->map(), one->robot()).plans(queries, {.search = Search::sweep});
                    for (std::size_t i = 0; i < queries.size(); ++i) ASSERT_EQ(plans[i].steps, fresh[i].steps);
                }
            }
        });
    });
}

}  // namespace
}  // namespace gridhelm::testing
