#include "planner/resolve.hpp"
#include "search/sipp/sipp.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"

namespace gridhelm::testing {
namespace {

/// By intervals alone, without bounds; the planner's tests hold that search to the time-expanded one.
double earliest_by_intervals(const Planner& planner, const Query& query) {
    const Engine engine(planner.map(), planner.robot(), {});
    Request request;
    if (resolve(engine, query, request) != Status::ok) return never;
    Ticks arrival = forever;
    const auto ends_there = [&](State state, Ticks time) {
        if (!request.goals[0].covers(state) && std::ranges::count(request.goals, state) == 0) return false;
        if (query.stay && request.closures->last_closed(state.cell, planner.robot().body(state.mode)) >= 2 * time)
            return false;
        arrival = time;
        return true;
    };
    const JobControl::Callback no_progress;
    JobControl control(no_progress, 0);
    Sipp(engine.masks(Way::forward), planner.robot(), request, {}, 0).run(ends_there, forever, control);
    return request.grid.seconds(arrival);
}

// Crowded maps of many blocks, where the planner takes the wave, while plans come and go.
TEST(TimedBfsSearch, AgreesWithIntervalsInACrowd) {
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
            const double cost = earliest_by_intervals(planner, query);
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
