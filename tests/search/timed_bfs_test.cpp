#include "support/expect_plan.hpp"
#include "support/random_world.hpp"

namespace gridhelm::testing {
namespace {

// Crowded maps of many blocks, where the planner takes the BFS, while plans come and go.
TEST(TimedBfsSearch, AgreesWithSippInACrowd) {
    int delayed = 0;
    for_seeds(25, [&](Dice& dice) {
        const Robot robot = dice.chance(40) ? Robot::builtin(dice.pick({"rover", "uva314"}))
                                            : Robot(dice.robot({.most_modes = 3,
                                                                .longest_period = dice.pick({0, 0, 3}),
                                                                .longest_move = dice.pick({1, 3, 12})}));
        const Planner planner(dice.map(130, 55), robot);
        const Planner others(planner.map(), Robot::builtin("rover"));
        const Conflicts rule = dice.pick({Conflicts::swept, Conflicts::lorr});
        Schedule schedule = planner.schedule();
        schedule.close({{0, 0}, 0, 0});
        std::vector<Schedule::Ticket> tickets;
        for (int round = 0; round < 3; ++round) {
            for (int i = planner.map().width() * planner.map().height() / 25; i > 0; --i) {
                const Plan plan = others.plan(
                    {.from = dice.pose(others), .to = dice.poses(others, 1), .depart = dice.pick({0.0, 5.0, 60.0})});
                if (plan) tickets.push_back(schedule.reserve(others.trail(plan), rule));
                const double from = dice.between(0, 150);
                schedule.close({dice.cell(planner.map()), from, from + dice.pick({0, 10, 100})});
            }
            const Query query{dice.pose(planner),     dice.poses(planner, 1), {},
                              dice.pick({0.0, 70.0}), dice.chance(50),        &schedule};
            const double cost = planner.answer(query, {.search = Search::sipp}).cost;
            on_every_target([&] { expect_optimal(planner, query, cost); });
            delayed += cost != never && cost > query.depart + planner.plan(query.from, query.to[0]).cost ? 1 : 0;
            std::erase_if(tickets,
                          [&](Schedule::Ticket ticket) { return dice.chance(60) && (schedule.release(ticket), true); });
        }
    });
    EXPECT_GT(delayed, 3);
}

}  // namespace
}  // namespace gridhelm::testing
