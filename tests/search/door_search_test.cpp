#include "planner/resolve.hpp"
#include "search/overlay/overlay_table.hpp"
#include "support/expect_plan.hpp"
#include "support/random_world.hpp"
#include "support/reference.hpp"

namespace gridhelm::testing {
namespace {

/// Mostly one that portals serve.
Planner planner_with_few_doors(Dice& dice) {
    Map map = dice.map(150, 70);
    if (dice.chance(30)) dice.add_walls(map);
    for (int i = dice.pick({0, 0, 300}); i > 0; --i)
        map.set_weight(dice.cell(map), dice.pick({2.0, 3.0, never}),
                       dice.chance(50) ? std::optional(Direction::west) : std::nullopt);
    if (dice.chance(40)) return {map, Robot::builtin(dice.pick({"rover", "octile"}))};
    return {map, Robot(dice.robot(
                     {.most_modes = 3, .longest_time = dice.pick({1, 3, 1000}), .longest_move = dice.pick({1, 2})}))};
}

/// One corridor that winds to and fro: more than 65,535 seconds from end to end.
Planner planner_in_a_long_corridor() {
    Map map(300, 499);
    for (int y = 1; y < map.height(); y += 2) {
        for (int x = 0; x < map.width() - 1; ++x) map.set_blocked({y % 4 == 1 ? x : x + 1, y});
    }
    return {map, Robot::builtin("rover")};
}

// A planner takes up these aids only after many queries; here they are used from the first.
TEST(DoorSearch, AgreesWithTheReferenceWithAndWithoutLandmarks) {
    int served = 0;
    for_seeds(60, [&](Dice& dice) {
        const Planner planner = planner_with_few_doors(dice);
        const Reference reference(planner);
        const Engine engine(planner.map(), planner.robot(), {});
        const Pose start = dice.pose(planner);
        const Reference::Costs costs = reference.spread(reference.marks({&start, 1}, true));
        const JobControl::Callback no_progress;
        JobControl control(no_progress, 0);
        Workspace workspace;
        on_every_target([&] {
            for (int i = 0; i < 8; ++i) {
                const Query query{start, dice.poses(planner, dice.pick({1, 1, 3}))};
                Request& request = workspace.request;
                if (resolve(engine, query, request) != Status::ok) continue;
                if (i == 4)
                    engine.landmarks().add(engine.masks(Way::backward), start.cell(), workspace.sweep(), control);
                const Landmarks::Advice advice = engine.landmarks().advise(start.cell(), request.goals, -forever);
                const SweepJob job{.seeds = request.starts,
                                   .targets = request.goals,
                                   .until = SweepJob::Until::nearest_target,
                                   .directed = true,
                                   .landmarks = advice.span()};
                const double cost = reference.least(costs, query.to);
                workspace.sweep().run(engine.masks(Way::forward), job, control);
                EXPECT_EQ(reference.seconds(workspace.sweep().best()), cost);
                const Overlay* portals = engine.portals(Way::forward);
                if (portals == nullptr) continue;
                const auto outcome = search_doors(*portals, job, workspace.doors, control);
                if (!outcome) continue;
                ++served;
                EXPECT_EQ(reference.seconds(outcome->best), cost);
            }
        });
    });
    EXPECT_GT(served, 20);
}

TEST(DoorSearch, LeavesARouteTooLongForItsLanesToTheSweep) {
    const Planner planner = planner_in_a_long_corridor();
    const std::vector<Query> queries(100, {{0, 0, "east"}, {{0, 498}}});
    for (const Answer& answer : planner.batch(queries)) EXPECT_EQ(answer.time, 250 * 299 + 249 * 4);
}

std::vector<State> states_that_fit(const Engine& engine, std::span<const Pose> poses) {
    std::vector<State> states;
    for (const Pose& pose : poses) {
        const State state = goal_state(engine.robot(), pose);
        if (fits(engine.masks(Way::forward), engine.robot(), state)) states.push_back(state);
    }
    return states;
}

TEST(DoorSearch, RowsOfATableAgreeWithTheReferenceBothWays) {
    int served = 0;
    for_seeds(40, [&](Dice& dice) {
        const Planner planner = planner_with_few_doors(dice);
        const Reference reference(planner);
        const Engine engine(planner.map(), planner.robot(), {});
        const auto draw = [&] {
            std::vector<Pose> poses = dice.poses(planner, dice.pick({1, 4, 4}));
            std::erase_if(poses, [&](const Pose& pose) { return !planner.fits(pose); });
            return poses;
        };
        const std::vector<Pose> from = draw();
        const std::vector<Pose> to = draw();
        if (from.empty() || to.empty()) return;
        std::vector<double> expected;
        for (const Pose& start : from) {
            const Reference::Costs field = reference.spread(reference.marks({&start, 1}, false));
            for (const Pose& goal : to) expected.push_back(reference.least(field, {&goal, 1}));
        }

        const std::vector<State> starts = states_that_fit(engine, from);
        const std::vector<State> goals = states_that_fit(engine, to);
        const JobControl::Callback no_progress;
        JobControl control(no_progress, 0);
        OverlayTable::Scratch scratch;
        on_every_target([&] {
            const Overlay* forward = engine.portals(Way::forward);
            const Overlay* backward = engine.portals(Way::backward);
            if (forward == nullptr || backward == nullptr) return;
            ++served;
            const auto rows = OverlayTable(*forward, *backward, goals, control).rows(starts, scratch, control);
            ASSERT_EQ(rows.size(), expected.size());
            for (std::size_t i = 0; i < rows.size(); ++i) EXPECT_EQ(reference.seconds(rows[i]), expected[i]);
            const auto columns = OverlayTable(*backward, *forward, starts, control).rows(goals, scratch, control);
            ASSERT_EQ(columns.size(), expected.size());
            for (std::size_t i = 0; i < columns.size(); ++i)
                EXPECT_EQ(reference.seconds(columns[i % to.size() * from.size() + i / to.size()]), expected[i]);
        });
    });
    EXPECT_GT(served, 15);
}

// Enough points for a planner to take the doors, in several groups, of which the last is not full.
TEST(DoorSearch, ALargeTableAgreesWithFields) {
    for_seeds(6, [](Dice& dice) {
        const Planner planner = planner_with_few_doors(dice);
        const std::vector<Pose> from = dice.poses(planner, dice.pick({490, 510}));
        const std::vector<Pose> to = dice.poses(planner, 500);
        on_every_target([&] {
            if (tile_width_for(2) == 1) return;  // Scalar code has no doors.
            const Table table = planner.table(from, to);
            for (std::size_t row = 0; row < from.size(); row += 23) {
                const Field field = planner.field_from({&from[row], 1});
                for (std::size_t column = 0; column < to.size(); ++column)
                    ASSERT_EQ(table.at(row, column), field.cost(to[column]));
            }
        });
    });
}

TEST(DoorSearch, LeavesATableTooLongForItsLanesToSingleSearches) {
    std::vector<Pose> ends(60, {0, 0});
    ends.back() = {0, 498};
    const Table table = planner_in_a_long_corridor().table(ends, ends);
    EXPECT_EQ(table.at(0, 59), 250 * 299 + 249 * 4);
    EXPECT_EQ(table.at(59, 58), 250 * 299 + 249 * 4);
    EXPECT_EQ(table.at(0, 58), 0);
}

}  // namespace
}  // namespace gridhelm::testing
