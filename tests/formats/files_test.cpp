#include "gridhelm/files.hpp"

#include <cerrno>
#include <random>

#include "formats/text/number_text.hpp"
#include "gridhelm/planner.hpp"
#include "support/refusal.hpp"

namespace gridhelm {
namespace {

TEST(Files, AMissingFileKeepsItsPathAndErrno) {
    try {
        load_map("no such folder/hall.map");
        FAIL() << "it was loaded";
    } catch (const FileError& error) {
        EXPECT_EQ(error.path, "no such folder/hall.map");
        EXPECT_EQ(error.code, ENOENT);
    }
}

TEST(Files, TextInMemoryIsNamedByItsLine) {
    EXPECT_TRUE(refuses([] { parse_map("S.\n.?\n"); }, {"<map>:2:", "'?'"}));
    EXPECT_TRUE(refuses([] { parse_robot("modes: [a]\ncommands: 3\n"); }, {"<robot>:2:", "a list"}));
    EXPECT_TRUE(refuses([] { plan_from_json(R"({"steps": ["left"]})"); }, {"<plan>:", "'start'"}));
}

TEST(Files, APlanAndItsTrailComeBackInAnyCoordinates) {
    Map map(40, 30);
    map.frame = Frame{.resolution = 0.05, .x = -3.2, .y = 7.1, .yaw = 2.5};
    const Planner planner(map, Robot::builtin("diff-drive", {.radius = 0.12}));
    Plan plan = planner.plan({.from = {5, 5, "3"}, .to = {{30, 20}}, .via = {{20, 6, "0"}}, .depart = 1.5});
    ASSERT_TRUE(plan);
    const Trail trail = trail_of(plan, planner.robot());

    for (const Coordinates coordinates : {Coordinates::drawn, Coordinates::metres, Coordinates::indices}) {
        SavedPlan saved = plan_from_json(plan_to_json(plan, map, planner.robot(), coordinates));
        EXPECT_EQ(std::tie(saved.plan.start, saved.plan.goals, saved.plan.via),
                  std::tie(plan.start, plan.goals, plan.via));
        EXPECT_EQ(std::tie(saved.plan.time, saved.plan.cost, saved.plan.depart),
                  std::tie(plan.time, plan.cost, plan.depart));
        ASSERT_EQ(saved.plan.steps.size(), plan.steps.size());
        ASSERT_TRUE(saved.trail);
        EXPECT_EQ(saved.trail->body, trail.body);
        for (std::size_t i = 0; i < plan.steps.size(); ++i) {
            saved.plan.steps[i].index = plan.steps[i].index;  // Not saved: it would not survive an edit of the robot.
            EXPECT_EQ(saved.plan.steps[i], plan.steps[i]);
            const Trail::Leg& leg = saved.trail->legs[i];
            const Trail::Leg& wanted = trail.legs[i];
            EXPECT_EQ(std::tie(leg.time, leg.body, leg.through, leg.crossings),
                      std::tie(wanted.time, wanted.body, wanted.through, wanted.crossings));
        }
    }
}

TEST(NumberText, WholeNumbersOfEveryLength) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 200'000; ++i) {
        const std::uint64_t value = i < 100'000 ? i : random() >> (12 + random() % 45);
        ASSERT_EQ(number_text(static_cast<double>(value)), std::to_string(value));
    }
    EXPECT_EQ(number_text(99'999'999), "99999999");
    EXPECT_EQ(number_text(-0.0), "0");
    EXPECT_EQ(number_text(0.00001), "0.00001");
}

}  // namespace
}  // namespace gridhelm
