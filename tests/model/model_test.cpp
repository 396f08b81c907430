#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "gridhelm/error.hpp"
#include "gridhelm/schedule.hpp"
#include "model/motion.hpp"
#include "model/timing.hpp"

namespace gridhelm {
namespace {

Motion motion_of(Command command, std::vector<Cell> body = {{0, 0}}) {
    command.name = "go";
    return motions_of(Robot({.modes = {"on"}, .commands = {command}, .body = {{"on", std::move(body)}}}))[0];
}

TEST(Motion, ASlideNeedsEveryCellWhoseInteriorTheSquareCrosses) {
    constexpr int samples = 720;  // A multiple of each move's length, so that samples fall on the cells' borders too.
    for (int i = 0; i < 13 * 13; ++i) {
        const Cell move{i % 13 - 6, i / 13 - 6};
        std::set<Cell> crossed;
        for (int t = 0; t <= samples; ++t) {
            const double x = static_cast<double>(move.x * t) / samples;
            const double y = static_cast<double>(move.y * t) / samples;
            for (const double column : {std::floor(x), std::ceil(x)}) {
                for (const double row : {std::floor(y), std::ceil(y)})
                    crossed.insert({static_cast<int>(column), static_cast<int>(row)});
            }
        }
        EXPECT_EQ(motion_of({.name = {}, .move = move}).swept, std::vector(crossed.begin(), crossed.end()));
    }
}

TEST(Motion, ADiagonalStepNeedsBothCellsBesideItButPassesNeither) {
    const Motion diagonal = motion_of({.name = {}, .move = {1, 1}});
    EXPECT_EQ(diagonal.swept.size(), 4U);
    EXPECT_EQ(diagonal.walls.size(), 4U);
    EXPECT_EQ(diagonal.passes, (std::vector<Cell>{{0, 0}, {1, 1}}));
    EXPECT_EQ(diagonal.crossings, (std::vector<Border>{{{0, 0}, Direction::east}, {{0, 0}, Direction::south}}));
}

TEST(Motion, AJumpNeedsOnlyItsEnds) {
    const Motion jump = motion_of({.name = {}, .move = {3, 0}, .through = std::vector<Cell>{}});
    EXPECT_EQ(jump.swept, (std::vector<Cell>{{0, 0}, {3, 0}}));
    EXPECT_EQ(jump.passes, jump.swept);
    EXPECT_TRUE(jump.walls.empty());
}

TEST(Motion, AWideBodyIsStoppedByAWallEndOn) {
    const std::vector<Border> walls = motion_of({.name = {}, .move = {2, 0}}, {{0, 0}, {0, 1}}).walls;
    EXPECT_EQ(std::ranges::count(walls, Border{{1, 0}, Direction::south}), 1);
    EXPECT_EQ(walls.size(), 7U);
}

std::int64_t ticks_per_second(double time, double weight) {
    Map map(2, 1);
    map.set_weight({0, 0}, weight);
    return Timing(map, Robot({.modes = {"on"}, .commands = {{.name = "go", .time = time}}}), false)
        .costs()
        .per_second();
}

TEST(Timing, TakesTheCoarsestTickOnWhichEveryCostIsWhole) {
    EXPECT_EQ(ticks_per_second(3, 1), 1);
    EXPECT_EQ(ticks_per_second(0.3, 1), 10);
    EXPECT_EQ(ticks_per_second(2, 1.5), 1);
    EXPECT_EQ(ticks_per_second(0.5, 1.5), 4);
    EXPECT_EQ(ticks_per_second(1.0 / 3, 1), 3);
    EXPECT_EQ(ticks_per_second(0.123457, 1), 1'000'000);
    EXPECT_EQ(ticks_per_second(std::sqrt(2.0), 1), 29);  // 41 / 29 is the first fraction within 0.1%.
    EXPECT_EQ(ticks_per_second(1, 1.00001), 1000);
    EXPECT_EQ(round_up(0.1 * 3 * 10), 3);
    EXPECT_EQ(round_down(0.7 * 0.1 * 100), 7);
    EXPECT_EQ(round_up(3.000001), 4);
}

TEST(Map, CopiesDoNotSeeEachOthersChanges) {
    Map map(200, 100);
    map.set_wall({70, 70}, Direction::west);
    Map copy = map;
    copy.set_blocked({70, 70});
    copy.set_wall({69, 70}, Direction::east, false);
    EXPECT_FALSE(map.blocked({70, 70}));
    EXPECT_TRUE(map.wall({69, 70}, Direction::east));
    EXPECT_TRUE(copy.blocked({70, 70}));
    EXPECT_FALSE(copy.wall({70, 70}, Direction::west));
}

TEST(Model, RefusesWhatMakesNoSense) {
    Map map(3, 3);
    EXPECT_THROW(map.set_weight({1, 1}, 0.5), InputError);
    EXPECT_THROW(map.set_weight({1, 1}, std::nan("")), InputError);
    EXPECT_THROW(Map(40'000, 1), LimitError);
    EXPECT_THROW(Robot({.modes = {"on"}, .commands = {{.name = "go", .time = 0}}}), RobotError);
    EXPECT_THROW(Robot({.modes = {"a", "b"}, .body = {{"a", {{0, 0}, {1, 0}}}}, .clock = Clock{1, {{"a", "b"}}}}),
                 RobotError);

    Schedule schedule(map);
    for (const Closure& closure : {Closure{{0, 0}, 5, 4}, Closure{{3, 0}, 0, 1}, Closure{{0, 0}, 0, 1, 0}}) {
        EXPECT_THROW(schedule.close(closure), InputError);
    }
    EXPECT_THROW(schedule.release(1), InputError);
    EXPECT_TRUE(schedule.empty());
}

}  // namespace
}  // namespace gridhelm
