#include "robots/body.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "gridhelm/metric.hpp"
#include "model/motion.hpp"
#include "robots/shape.hpp"
#include "robots/waypoints.hpp"
#include "support/refusal.hpp"

namespace gridhelm {
namespace {

Map metric_map(double resolution) {
    Map map(9, 9);
    map.frame = {.resolution = resolution};
    return map;
}

double distance_to_segment(Point p, Point a, Point b) {
    const Point along = b - a;
    const double share = ((p - a).x * along.x + (p - a).y * along.y) / (along.x * along.x + along.y * along.y);
    const Point gap = a + along * std::clamp(share, 0.0, 1.0) - p;
    return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

bool is_inside(Point p, const std::vector<Point>& polygon) {
    bool inside = false;
    for (std::size_t i = 0, j = polygon.size() - 1; i < polygon.size(); j = i++) {
        const Point a = polygon[i];
        const Point b = polygon[j];
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x)) inside = !inside;
    }
    return inside;
}

double distance_to_cell(Point p, Cell cell) {
    return std::hypot(std::max(std::abs(p.x - cell.x) - 0.5, 0.0), std::max(std::abs(p.y - cell.y) - 0.5, 0.0));
}

/// From a body at one pose to a cell's square, by plain geometry; 0 if they overlap.
double gap_between(const Outline& body, Waypoint pose, Cell cell) {
    if (body.footprint.empty()) return std::max(distance_to_cell({pose.x, pose.y}, cell) - body.radius, 0.0);
    std::vector<Point> polygon;
    for (const auto [ahead, left] : body.footprint) {
        const double cos = std::cos(pose.angle);
        const double sin = std::sin(pose.angle);
        polygon.push_back({pose.x + ahead * cos - left * sin, pose.y - (ahead * sin + left * cos)});
    }
    const std::array<Point, 4> square{{{cell.x - 0.5, cell.y - 0.5},
                                       {cell.x + 0.5, cell.y - 0.5},
                                       {cell.x + 0.5, cell.y + 0.5},
                                       {cell.x - 0.5, cell.y + 0.5}}};
    double gap = never;
    for (std::size_t i = 0, j = polygon.size() - 1; i < polygon.size(); j = i++) {
        gap = std::min(gap, distance_to_cell(polygon[i], cell));
        for (const Point corner : square) {
            gap = std::min(gap, is_inside(corner, polygon) ? 0 : distance_to_segment(corner, polygon[i], polygon[j]));
        }
    }
    return gap;
}

TEST(Sweep, HoldsEveryCellTouchedAndHardlyMore) {
    // Each is too thick to cross a cell without holding one of its corners, as gap_between needs.
    const std::vector<Outline> bodies{
        {.radius = 0.8},
        {.radius = 3.3},
        {.footprint = {{5, 1.5}, {-2, 1.5}, {-2, -1.5}, {5, -1.5}}},
        {.footprint = {{4, 4}, {-3, 4}, {-3, -3}, {4, -3}, {4, -1}, {-1, -1}, {-1, 2}, {4, 2}}},
        {.footprint = {{3, 1}, {5, 1}, {5, 3}, {3, 3}}}};
    std::mt19937 random(1);
    const auto up_to = [&](double most) { return std::uniform_real_distribution(-most, most)(random); };
    Canvas canvas(12);
    for (int round = 0; round < 20; ++round) {
        const Outline& body = bodies[round % bodies.size()];
        const double slide = round % 3 == 0 ? 0 : 3;
        const Waypoint first{up_to(1), up_to(1), up_to(3)};
        const Waypoint last{first.x + up_to(slide), first.y + up_to(slide), first.angle + up_to(1.5)};
        Shape(body, 1).sweep({{first, last}}, canvas);
        const std::vector<Cell> swept = canvas.take_cells();
        ASSERT_TRUE(std::ranges::is_sorted(swept));
        for (int i = 0; i < 25 * 25; ++i) {
            const Cell cell{i % 25 - 12, i / 25 - 12};
            double gap = never;
            for (double share = 0; share <= 1.001 && gap > 0;) {
                const double now = gap_between(body, between(first, last, std::min(share, 1.0)), cell);
                gap = std::min(gap, now);
                share += now > 2 ? 0.1 : 0.005;
            }
            if (std::ranges::binary_search(swept, cell)) {
                EXPECT_LT(gap, 0.08) << "round " << round << " cell " << cell.x << "," << cell.y;
            } else {
                EXPECT_GT(gap, 0) << "round " << round << " cell " << cell.x << "," << cell.y;
            }
        }
    }
}

std::set<Cell> swept_by(const Robot& robot, std::string_view name, std::string_view from) {
    for (std::size_t i = 0; i < robot.commands().size(); ++i) {
        const Command& command = robot.commands()[i];
        const std::vector<Cell>& cells = motions_of(robot)[i].swept;
        if (command.name == name && command.from == from) return {cells.begin(), cells.end()};
    }
    throw std::out_of_range("no such command");
}

TEST(Body, APointNeedsBothCellsBesideADiagonal) {
    for (const RobotOptions& options : {RobotOptions{.radius = 0}, RobotOptions{}}) {
        const Robot robot = with_cell_body(Robot::builtin("diff-drive", options), metric_map(0.1));
        EXPECT_EQ(swept_by(robot, "forward", "2"), (std::set<Cell>{{0, 0}, {1, 0}, {0, -1}, {1, -1}}));
        EXPECT_EQ(swept_by(robot, "forward", "0"), (std::set<Cell>{{0, 0}, {1, 0}}));
    }
}

TEST(Body, ATurnOnTheSpotSweepsItsOwnSide) {
    const RobotOptions boom{.footprint = parse_footprint("[[0.5, 0.02], [0, 0.02], [0, -0.02], [0.5, -0.02]]")};
    const Robot rover = with_cell_body(Robot::builtin("rover", boom), metric_map(0.1));
    EXPECT_TRUE(swept_by(rover, "left", "east").contains({3, -3}));
    EXPECT_FALSE(swept_by(rover, "left", "east").contains({3, 3}));
    EXPECT_TRUE(swept_by(rover, "right", "east").contains({3, 3}));

    const Robot about(
        rotate_to_four_headings({.commands = {{.name = "back", .to = "west"}}, .footprint = boom.footprint}));
    const std::set<Cell> both_ways = swept_by(with_cell_body(about, metric_map(0.1)), "back", "east");
    EXPECT_TRUE(both_ways.contains({0, 5}) && both_ways.contains({0, -5}));
}

TEST(Body, AFootprintsLeftIsTheRobotsLeft) {
    const RobotOptions arm{.footprint = {{0.02, 0}, {0.02, 0.2}, {-0.02, 0.2}, {-0.02, 0}}};
    const Robot rover = with_cell_body(Robot::builtin("rover", arm), metric_map(0.1));
    EXPECT_EQ(rover.spec().body.at("east"), (std::vector<Cell>{{0, -2}, {0, -1}, {0, 0}}));
    EXPECT_EQ(rover.spec().body.at("north"), (std::vector<Cell>{{-2, 0}, {-1, 0}, {0, 0}}));
}

TEST(Body, AJumpStaysAJumpAndCellsFollowACurve) {
    const Robot hopper({.modes = {"any"},
                        .commands = {{.name = "hop", .move = {4, 0}, .through = std::vector<Cell>{}}},
                        .radius = 0.01});
    EXPECT_EQ(swept_by(with_cell_body(hopper, metric_map(0.1)), "hop", "any"), (std::set<Cell>{{0, 0}, {4, 0}}));

    const Robot corner({.modes = {"any"},
                        .commands = {{.name = "round", .move = {1, 1}, .path = {{0, 0}, {1, 0}, {1, 1}}}},
                        .body = {{"any", {{0, 0}}}}});
    EXPECT_EQ(swept_by(with_cell_body(corner, Map(3, 3)), "round", "any"), (std::set<Cell>{{0, 0}, {1, 0}, {1, 1}}));
}

TEST(Body, ASecondCallChangesNothing) {
    Map map = metric_map(0.1);
    const Robot rover = Robot::builtin("rover");
    EXPECT_EQ(&with_cell_body(rover, map).spec(), &rover.spec());
    map.hints.true_to_scale = true;
    const Robot once = with_cell_body(Robot::builtin("car", {.radius = 0.3}), map);
    EXPECT_EQ(&with_cell_body(once, map).spec(), &once.spec());
    EXPECT_EQ(once.spec().outline->radius, 0.3);
    EXPECT_TRUE(refuses([&] { with_cell_body(once, metric_map(0.05)); }, {"0.1 m", "0.05 m"}));
}

TEST(Body, RefusalsNameTheRemedy) {
    Map ros = metric_map(0.05);
    ros.hints.true_to_scale = true;
    EXPECT_TRUE(refuses([&] { with_cell_body(Robot::builtin("diff-drive"), ros); }, {"--radius", "--footprint"}));
    EXPECT_TRUE(refuses([&] { with_cell_body(Robot::builtin("rover", {.radius = 300}), ros); }, {"limit", "metres"}));
    EXPECT_TRUE(refuses([&] { with_cell_body(Robot::builtin("car", {.radius = 30}), ros); }, {"limit", "metres"}));
    EXPECT_TRUE(refuses([] { with_cell_body(Robot::builtin("rover", {.radius = 1}), Map(3, 3)); }, {"--resolution"}));
    RobotSpec zigzag{.modes = {"any"}, .commands = {{.name = "zigzag", .move = {1, 0}}}};
    for (int i = 0; i < 1000; ++i) zigzag.commands[0].path.push_back({.y = i % 2 == 0 ? 1000.0 : -1000.0});
    EXPECT_TRUE(refuses([&] { with_cell_body(Robot(zigzag), Map(3, 3)); }, {"paths", "limit"}));
    EXPECT_TRUE(refuses([] { Robot::builtin("rover", {.speed = 1}); }, {"--speed", "rover"}));
    EXPECT_TRUE(refuses([] { Robot::builtin("car", {.period = 1}); }, {"--period", "no clock"}));
    EXPECT_TRUE(refuses([] { Robot::builtin("car", {.speed = -1}); }, {"--speed is -1"}));
    EXPECT_TRUE(refuses([] { Robot::builtin("car", {.turning_radius = 0}); }, {"--turning-radius is 0"}));
    EXPECT_TRUE(refuses([] { Robot::builtin("car", {.radius = -1}); }, {"radius is -1"}));
}

TEST(Footprint, TakesWhatPeoplePasteAndNamesFaults) {
    EXPECT_EQ(parse_footprint("\"[ [0.3,0.2], [ 0.3 , -.2 ],\n[-3e-1, 0], [0.3, 0.2], ]\" ").at(2).x, -0.3);
    const auto refused = [](const char* text, const char* part) {
        return refuses([&] { parse_footprint(text); }, {part});
    };
    EXPECT_TRUE(refused("[[1, 1], [-1, -1], [1, -1], [-1, 1]]", "crosses itself"));
    EXPECT_TRUE(refused("[[1, 1], [2, 2], [3, 3]]", "no area"));
    EXPECT_TRUE(refused("[[1, 1], [2, 2]]", "at least 3"));
    EXPECT_TRUE(refused("[[1, 1], [2, x], [0, 3]]", "expected a number"));
    EXPECT_TRUE(refused("[[1, 1], [2, nan], [0, 3]]", "expected metres"));
    EXPECT_TRUE(refused("[[1, 1], [2, 0], [0, 3]", "ends early"));
}

}  // namespace
}  // namespace gridhelm
