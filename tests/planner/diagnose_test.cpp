#include "gridhelm/diagnose.hpp"

#include <gtest/gtest.h>

#include <random>

#include "diagnose/floor.hpp"
#include "model/geometry.hpp"

namespace gridhelm {
namespace {

Map drawn(const std::vector<std::string>& rows) {
    Map map(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) map.set_blocked({x, y}, rows[y][x] == '#');
    }
    map.frame = {.resolution = 1};
    return map;
}

Diagnosis why(const Planner& planner, const Query& query, Coordinates coordinates = Coordinates::drawn) {
    return diagnose(planner, query, planner.answer(query).status, coordinates);
}

const Map two_rooms = drawn({".....#.....",  //
                             ".....#.....",  //
                             "...........",  //
                             ".....#.....",  //
                             ".....#....."});
const Robot rover = Robot::builtin("rover");
const Robot wide_rover = Robot::builtin("rover", {.radius = 1});

TEST(Diagnose, ABlockedPoseGetsItsCellsAndTheNearestThatFits) {
    const Planner planner(two_rooms, wide_rover);
    const Diagnosis found = why(planner, {{1, 1, "east"}, {{4, 3, "north"}}}, Coordinates::metres);
    EXPECT_EQ(found.cause, Cause::body_blocked);
    EXPECT_EQ(found.cells, (std::vector<Cell>{{5, 3}, {5, 4}}));
    EXPECT_EQ(found.nearest, (Pose{3, 3, "north"}));
    EXPECT_EQ(found.message,
              "the robot does not fit at the goal 4.5,1.5,1.571: the body hits the blocked cell at 5.5,1.5 and 1 more; "
              "the nearest pose that fits is 3.5,1.5,1.571, 1.00 m away");
    EXPECT_NE(why(planner, {{0, 2}, {{2, 2}}}).message.find("edge of the map"), std::string::npos);
    EXPECT_FALSE(why(Planner(two_rooms, Robot::builtin("rover", {.radius = 3})), {{2, 2}, {{2, 2}}}).nearest);
    EXPECT_EQ(why(planner, {{2, 2}, {{2, 9}}}).cause, Cause::outside);
    EXPECT_EQ(why(planner, {{2, 2}, {{3, 3}}}).cause, Cause::none);
}

TEST(Diagnose, WalledOffNamesTheRim) {
    const Planner planner(drawn({"...#.", "....#"}), rover);
    const Diagnosis found = why(planner, {{0, 0}, {{4, 0, "east"}}});
    EXPECT_EQ(found.cause, Cause::walled_off);
    EXPECT_EQ(found.cells, (std::vector<Cell>{{3, 0}, {4, 1}}));
    EXPECT_EQ(why(planner, {.from = {0, 0}, .to = {{1, 1}}, .via = {{2, 0}, {4, 0}}}).pose, (Pose{4, 0}));
}

TEST(Diagnose, AnIslandIsNoPartOfTheRim) {
    const Planner planner(drawn({"....#...", ".##.#.#.", "....#..."}), rover);
    EXPECT_EQ(why(planner, {{0, 0}, {{7, 2}}}).cells, (std::vector<Cell>{{4, 0}, {4, 1}, {4, 2}}));
}

TEST(Diagnose, TooNarrowNamesTheGap) {
    const Diagnosis found = why(Planner(two_rooms, wide_rover), {{1, 1}, {{9, 3, "east"}}});
    EXPECT_EQ(found.cause, Cause::too_narrow);
    EXPECT_EQ(found.cells, (std::vector<Cell>{{5, 1}, {5, 3}}));
}

TEST(Diagnose, ALongBodyCanLackTheRoomToTurn) {
    const Robot plank = Robot::builtin("rover", {.footprint = {{1.4, 0.4}, {-1.4, 0.4}, {-1.4, -0.4}, {1.4, -0.4}}});
    const Planner planner(drawn({"###.#", ".....", "###.#", "###.#", "###.#"}), plank);
    EXPECT_EQ(why(planner, {{1, 1, "east"}, {{3, 3}}}).cause, Cause::too_narrow);
    const Diagnosis heading = why(planner, {{1, 1, "east"}, {{2, 1, "west"}}});
    EXPECT_EQ(heading.cause, Cause::final_heading);
    EXPECT_EQ(heading.nearest, (Pose{2, 1, "east"}));
}

TEST(Diagnose, CommandsLanesAndClosures) {
    const Robot hopper(
        rotate_to_four_headings({.commands = {{.name = "hop", .move = {2, 0}, .through = std::vector<Cell>{}}}}));
    const Planner hops(drawn({"...#."}), hopper);
    EXPECT_EQ(why(hops, {{0, 0, "east"}, {{1, 0}}}).cause, Cause::commands);
    EXPECT_EQ(why(hops, {{0, 0, "east"}, {{4, 0, "west"}}}).cause, Cause::final_heading);

    Map lane = two_rooms;
    lane.set_weight({5, 2}, never, Direction::east);
    EXPECT_EQ(why(Planner(lane, rover), {{0, 0}, {{9, 0}}}).cause, Cause::one_way);

    const Planner planner(two_rooms, rover);
    Schedule schedule = planner.schedule();
    schedule.close({.cell = {5, 2}});
    schedule.close({.cell = {1, 0}, .from = 50, .to = 51, .every = 10});
    EXPECT_EQ(why(planner, {.from = {0, 0}, .to = {{9, 0}}, .schedule = &schedule}).cause, Cause::schedule);
    EXPECT_EQ(why(planner, {.from = {0, 0}, .to = {{1, 0}}, .stay = true, .schedule = &schedule}).cause,
              Cause::cannot_stay);
}

Map random_map(unsigned seed, unsigned one_blocked_in) {
    std::mt19937 random(seed);
    Map map(150, 20);
    map.frame = {.resolution = 1};
    for (int i = 0; i < 150 * 20; ++i) {
        map.set_blocked({i % 150, i / 150}, random() % one_blocked_in == 0);
        if (seed % 2 == 0 && random() % 4 == 0) map.set_wall({i % 150, i / 150}, all_directions[random() % 4]);
    }
    return map;
}

TEST(Floor, RegionsAndStandingRoomAgreeWithThePlanner) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        const Map map = random_map(seed, 4);
        const Field field = Planner(map, rover).field_from({{Pose{70, 10}, Pose{3, 3}}});
        const Region region(map, free_cells(map), {{Cell{70, 10}, Cell{3, 3}}});

        const Robot boom = Robot::builtin("rover", {.footprint = {{70, 0.2}, {-2, 1}, {-2, -0.2}}});
        const Planner sparse(random_map(2 * seed + 1, 200), boom);
        const RowBits room = standing_room(sparse.map(), sparse.robot());
        for (int i = 0; i < 150 * 20; ++i) {
            const Pose pose{i % 150, i / 150};
            ASSERT_EQ(region.contains(pose.cell()), field.cost(pose) != never);
            ASSERT_EQ((room(pose.x - i % 7, pose.y) >> i % 7 & 1) != 0, sparse.fits(pose));
        }
    }
}

}  // namespace
}  // namespace gridhelm
