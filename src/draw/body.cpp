#include "draw/body.hpp"

#include <algorithm>
#include <map>

#include "model/geometry.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm::drawing {
namespace {

Line true_outline(const Outline& outline, double resolution) {
    if (outline.footprint.empty()) return circle(outline.radius / resolution);
    Line line;
    for (const Vertex vertex : outline.footprint) line.push_back(Point{vertex.x, -vertex.y} * (1 / resolution));
    line.push_back(line.front());
    return line;
}

}  // namespace

std::vector<Line> outline_of(std::span<const Cell> cells) {
    std::vector<Cell> sorted(cells.begin(), cells.end());
    sort_unique(sorted);
    // Clockwise round each cell, from corner to corner, leaving out the sides between two of them.
    constexpr std::array<Cell, 5> corners{{{1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}}};
    std::multimap<Cell, Cell> edges;
    for (const Cell cell : sorted) {
        for (std::size_t side = 0; side < 4; ++side) {
            if (std::ranges::binary_search(sorted, cell + step_of(all_directions[side]))) continue;
            edges.emplace(cell + corners[side], cell + corners[side + 1]);
        }
    }
    std::vector<Line> lines;
    while (!edges.empty()) {
        Cell corner = edges.begin()->first;
        Line& line = lines.emplace_back(Line{corner_of(corner)});
        for (auto edge = edges.begin(); edge != edges.end(); edge = edges.find(corner)) {
            corner = edge->second;
            line.push_back(corner_of(corner));
            edges.erase(edge);
        }
    }
    return lines;
}

Point centre_of(std::span<const Cell> cells) {
    Point sum;
    for (const Cell cell : cells) sum = sum + centre_of(cell);
    return sum * (1 / std::max(1.0, static_cast<double>(cells.size())));
}

Line dart(double size, double angle) {
    Line line{{1, 0}, {-0.75, 0.75}, {-0.35, 0}, {-0.75, -0.75}, {1, 0}};
    for (Point& point : line) point = turned(point * size, angle);
    return line;
}

Body::Body(const Map& map, const Robot& robot) : robot_(robot), centres_(robot.mode_count()) {
    const RobotSpec& spec = robot.spec();
    turns_ = spec.outline && spec.resolution && (spec.outline->radius > 0 || !spec.outline->footprint.empty());
    if (turns_) outlines_.push_back({true_outline(*spec.outline, *spec.resolution)});
    bool one_cell = true;
    for (int mode = 0; mode < robot.mode_count(); ++mode)
        one_cell &= std::ranges::equal(robot.body(mode), std::array{Cell{}});
    for (int mode = 0; !turns_ && mode < robot.mode_count(); ++mode) {
        const std::span<const Cell> cells = robot.body(mode);
        // A puzzle's piece is followed by its middle; a real robot by its reference point.
        const Point middle = map.frame ? centre_of(Cell{}) : centre_of(cells);
        centres_[mode] = middle - centre_of(Cell{});
        outlines_.push_back(one_cell ? std::vector<Line>{circle(0.36)}
                                     : placed({outline_of(cells)}, middle * -1).lines);
    }
    for (const std::vector<Line>& lines : outlines_) {
        for (const Line& line : lines) {
            for (const Point point : line) reach_ = std::max(reach_, length(point));
        }
    }
}

std::vector<Line> Body::outline(const Keyframe& frame) const {
    std::vector<Line> lines = outline(frame.mode);
    for (Line& line : lines) {
        for (Point& point : line) point = frame.at + turned(point, turns_ ? frame.angle.value_or(0) : 0);
    }
    return lines;
}

Keyframe Body::standing(const Pose& pose, double time) const {
    const int mode = pose.mode.empty() ? 0 : robot_.mode_index(pose.mode);
    return {time, centre_of(pose.cell()) + centres_[mode], pose.mode.empty() ? std::nullopt : robot_.angle(mode), mode};
}

std::vector<Keyframe> Body::track(const Plan& plan) const {
    std::vector<Keyframe> frames{standing(plan.start, plan.depart)};
    const auto append = [&](Keyframe frame) {
        const std::optional<double> before = frames.back().angle;
        if (before && frame.angle) frame.angle = *before + wrapped(*frame.angle - *before);
        frames.push_back(frame);
    };
    for (const Step& step : plan.steps) {
        const Keyframe first = frames.back();
        const bool known = step.index >= 0 && step.index < std::ssize(robot_.commands());
        if (known && !robot_.commands()[step.index].path.empty()) {
            const std::vector<Waypoint> way = waypoints_of(robot_, step.index);
            const double whole = length_of(way);
            double share = 0;
            for (std::size_t i = 1; i + 1 < way.size(); ++i) {
                share += whole > 0 ? distance(way[i - 1], way[i]) / whole : 1.0 / static_cast<double>(way.size() - 1);
                append({std::lerp(first.time, step.time, std::min(share, 1.0)), first.at + Point{way[i].x, way[i].y},
                        first.angle ? std::optional(way[i].angle) : std::nullopt, first.mode, false});
            }
        }
        append(standing(step.pose(), step.time));
    }
    return frames;
}

}  // namespace gridhelm::drawing
