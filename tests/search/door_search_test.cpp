#include "planner/resolve.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"

namespace gridhelm::testing {
namespace {

// A planner takes up these aids only after many queries; here they are used from the first.
TEST(DoorSearch, AgreesWithTheReferenceWithAndWithoutLandmarks) {
    int served = 0;
    for_seeds(60, [&](Dice& dice) {
        Map map = dice.map(150, 70);
        if (dice.chance(30)) dice.add_walls(map);
        for (int i = dice.pick({0, 0, 300}); i > 0; --i) map.set_weight(dice.cell(map), dice.pick({2.0, 3.0, never}));
        const Robot robot =
            dice.chance(40)
                ? Robot::builtin(dice.pick({"rover", "octile"}))
                : Robot(dice.robot(
                      {.most_modes = 3, .longest_time = dice.pick({1, 3, 1000}), .longest_move = dice.pick({1, 2})}));
        const Planner planner(map, robot);
        const Reference reference(planner);
        const Engine engine(map, robot, {});
        const Pose start = dice.pose(planner);
        const Reference::Costs costs = reference.spread(reference.marks({&start, 1}, true));
        const Watch::Callback no_progress;
        Watch watch(no_progress, 0);
        Workspace workspace;
        on_every_target([&] {
            for (int i = 0; i < 8; ++i) {
                const Query query{start, dice.poses(planner, dice.pick({1, 1, 3}))};
                Request& request = workspace.request;
                if (resolve(engine, query, request) != Status::ok) continue;
                if (i == 4)
                    engine.landmarks().add(engine.terrain(Way::backward), start.cell(), workspace.sweep(), watch);
                const Landmarks::Advice advice = engine.landmarks().advise(start.cell(), request.goals, -forever);
                const SweepJob job{.seeds = request.starts,
                                   .targets = request.goals,
                                   .until = SweepJob::Until::nearest_target,
                                   .directed = true,
                                   .landmarks = advice.span()};
                const double cost = reference.least(costs, query.to);
                workspace.sweep().run(engine.terrain(Way::forward), job, watch);
                EXPECT_EQ(engine.timing().seconds(workspace.sweep().best()), cost);
                const auto outcome =
                    search_doors(engine.terrain(Way::forward), engine.portals(), job, workspace.doors, watch);
                if (!outcome) continue;
                ++served;
                EXPECT_EQ(engine.timing().seconds(outcome->best), cost);
            }
        });
    });
    EXPECT_GT(served, 20);
}

TEST(DoorSearch, LeavesARouteTooLongForItsLanesToTheSweep) {
    // One corridor that winds to and fro: more than 65,535 seconds from end to end.
    Map map(300, 499);
    for (int y = 1; y < map.height(); y += 2) {
        for (int x = 0; x < map.width() - 1; ++x) map.set_blocked({y % 4 == 1 ? x : x + 1, y});
    }
    const Planner planner(map, Robot::builtin("rover"));
    const std::vector<Query> queries(100, {{0, 0, "east"}, {{0, 498}}});
    for (const Answer& answer : planner.batch(queries)) EXPECT_EQ(answer.time, 250 * 299 + 249 * 4);
}

}  // namespace
}  // namespace gridhelm::testing
