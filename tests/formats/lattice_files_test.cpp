#include <cmath>
#include <numbers>

#include "formats/maps/sbpl_environment.hpp"
#include "formats/robots/nav2_lattice.hpp"
#include "formats/robots/sbpl_primitives.hpp"
#include "gridhelm/metric.hpp"
#include "gridhelm/planner.hpp"
#include "support/refusal.hpp"

namespace gridhelm {
namespace {

const std::string environment = R"(discretization(cells): 4 3
obsthresh: 254
cost_inscribed_thresh: 253
cost_possibly_circumscribed_thresh: -1
cellsize(meters): 0.1
nominalvel(mpersecs): 0.25
timetoturn45degsinplace(secs): 1.5
start(meters,rads): 0.05 0.05 0
end(meters,rads): 0.3 0.15 1.6
environment:
0 254 0 0
254 0 9 0
0 0 0 253
)";

const std::string primitives = R"(resolution_m: 0.100000
numberofangles: 4
totalnumberofprimitives: 3
primID: 0 startangle_c: 0 endpose_c: 1 1 0 additionalactioncostmult: 1 intermediateposes: 2
0 0 0  0.1 0.1 0
primID: 1 startangle_c: 0 endpose_c: 1 0 0 additionalactioncostmult: 2 intermediateposes: 2
0 0 0  0.1 0 0
primID: 2 startangle_c: 0 endpose_c: 0 0 -3 additionalactioncostmult: 1 intermediateposes: 2
0 0 0  0 0 1.5708
)";

Plan marked_plan(const std::string& cfg, const std::string& mprim, const RobotOptions& options = {}) {
    const Planner planner(parse_sbpl_environment(cfg, "a.cfg"), parse_sbpl_primitives(mprim, "a.mprim", options));
    return planner.plan({*marked_start(planner.map(), planner.robot()), marked_goals(planner.map(), planner.robot())});
}

TEST(SbplEnvironment, TheFirstRowIsTheBottom) {
    const Map map = parse_sbpl_environment(environment, "a.cfg");
    EXPECT_TRUE(map.blocked({1, 2}) && map.blocked({0, 1}));
    EXPECT_EQ(map.weight({2, 1}), 10);
    EXPECT_TRUE(std::isinf(map.weight({3, 0})) && !map.blocked({3, 0}));
    EXPECT_EQ(*map.start, (Pose{0, 2, "0"}));
    // 0.3 / 0.1 falls just short of 3, and SBPL has no tolerance.
    EXPECT_EQ(map.goals, (std::vector<Pose>{{2, 1, "4"}}));
}

TEST(Sbpl, APointFollowsItsRulesAndTheFilesSpeeds) {
    const Plan plan = marked_plan(environment, primitives);
    const double diagonal = 0.1 * std::numbers::sqrt2;
    EXPECT_NEAR(plan.time, diagonal / 0.25 + 0.4 + 3, 0.001 * diagonal / 0.25);
    EXPECT_DOUBLE_EQ(plan.cost, 0.566 + 0.4 * 2 * 10 + 3 * 10);
    EXPECT_NEAR(marked_plan(environment, primitives, {.speed = 1}).time, diagonal + 0.1 + 3, 0.001 * diagonal);
}

TEST(Sbpl, OnlyItsOwnRulesSlipBetweenDiagonalObstacles) {
    EXPECT_EQ(marked_plan(environment, primitives, {.radius = 0}).status, Status::no_route);
    Map other = parse_sbpl_environment(environment, "a.cfg");
    other.hints = {};
    EXPECT_FALSE(Planner(other, parse_sbpl_primitives(primitives, "a.mprim", {})).plan({0, 2, "0"}, {1, 1}));
}

TEST(Sbpl, OrdinaryVariantsGiveTheSameCost) {
    const auto varied = [](const std::string& text) {
        return "\xEF\xBB\xBF" +
               with(with(with(with(text, ": ", ":"), "\n", " \r\n\r\n"), "obs", "Obs"), " 9 ", "\t9.0\t");
    };
    EXPECT_EQ(marked_plan(varied(environment), varied(primitives)).cost, marked_plan(environment, primitives).cost);
}

TEST(Sbpl, FaultsHaveTheirLines) {
    const auto bad_map = [](const char* old_part, const char* new_part, const char* part) {
        return refuses([&] { parse_sbpl_environment(with(environment, old_part, new_part), "a.cfg"); }, {part});
    };
    EXPECT_TRUE(bad_map(" 9 ", " 256 ", "a.cfg:12: a cell is '256'"));
    EXPECT_TRUE(bad_map("0 0 0 253", "0 0", "a.cfg:13: the file ends after 10 cells, expected 12"));
    EXPECT_TRUE(bad_map("4 3", "4 2", "a.cfg:13: found '0', expected the end"));
    EXPECT_TRUE(bad_map("4 3", "32768 32768", "ends after 12 cells"));
    EXPECT_TRUE(bad_map("0.25", "fast", "a.cfg:6: nominalvel is 'fast'"));
    EXPECT_TRUE(bad_map("environment:", "", "expected 'environment:'"));
    EXPECT_TRUE(bad_map("cost_inscribed_thresh", "start(cells)", "nav2d"));

    const auto bad_robot = [](const char* old_part, const char* new_part, const char* part) {
        return refuses([&] { marked_plan(environment, with(primitives, old_part, new_part)); }, {part});
    };
    EXPECT_TRUE(bad_robot("0.1 0 0", "0.2 0 0", "a.mprim:7: the last pose lies at 2 0 0"));
    EXPECT_TRUE(bad_robot("mult: 2", "mult: 0", "a.mprim:6: additionalactioncostmult is '0'"));
    EXPECT_TRUE(bad_robot("primitives: 3", "primitives: 4", "a.mprim:9: the file ends here"));
    EXPECT_TRUE(bad_robot("primitives: 3", "primitives: 2", "a.mprim:8: found 'primID:'"));
    EXPECT_TRUE(bad_robot("0.100000", "0.11", "0.11 m, but the map's is 0.1 m"));
}

const std::string lattice = R"({"lattice_metadata": {"grid_resolution": 0.5, "num_of_headings": 4,
  "heading_angles": [0, 1.5707963, 3.1415927, 4.712389]},
"primitives": [
  {"start_angle_index": 0, "end_angle_index": 0, "trajectory_length": 9, "poses": [[0.5, 0, 0], [1, 0, 0]]},
  {"start_angle_index": 2, "end_angle_index": 2, "poses": [[-0.5, 0, 3.1415927]]},
  {"start_angle_index": 0, "end_angle_index": 1, "poses": [[0.5, 0, 0.78], [0.5, 0.5, 1.5707963]]}]})";

TEST(Nav2Lattice, TimesComeFromThePoses) {
    const auto planner = [](const RobotOptions& options) {
        return Planner(Map(5, 5), parse_nav2_lattice(lattice, "a.json", options));
    };
    EXPECT_DOUBLE_EQ(planner({.speed = 2}).plan({0, 2, "0"}, {2, 2}).time, 0.5);
    EXPECT_DOUBLE_EQ(planner({.speed = 2}).plan({0, 2, "0"}, {1, 1, "1"}).time, 0.5);
    constexpr double quarter_turn = std::numbers::pi / 2;
    EXPECT_NEAR(planner({.speed = 2, .turn_rate = 1}).plan({0, 2, "0"}, {1, 1, "1"}).time, quarter_turn,
                0.001 * quarter_turn);
    EXPECT_FALSE(planner({}).plan({2, 2, "0"}, {1, 2, "0"}));
    EXPECT_EQ(planner({.reverse = true}).plan({2, 2, "0"}, {1, 2, "0"}).steps.at(0).command, "reverse");
    EXPECT_EQ(planner({.reverse = true}).plan({0, 2, "2"}, {1, 1, "3"}).steps.at(0).command, "reverse arc left");
}

TEST(Nav2Lattice, FaultsHaveTheirLines) {
    const auto refused = [](const char* old_part, const char* new_part, const char* part) {
        return refuses([&] { parse_nav2_lattice(with(lattice, old_part, new_part), "a.json", {}); }, {part});
    };
    EXPECT_TRUE(refused("\"end_angle_index\": 1", "\"end_angle_index\": 4", "a.json:6: 'end_angle_index'"));
    EXPECT_TRUE(refused("[1, 0, 0]", "[1.2, 0, 0]", "a.json:4: the last pose"));
    EXPECT_TRUE(refused("headings\": 4", "headings\": 5", "a.json:1: 'num_of_headings'"));
    EXPECT_TRUE(refused("grid_resolution", "resolution", "grid_resolution"));
}

}  // namespace
}  // namespace gridhelm
