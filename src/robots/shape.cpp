#include "robots/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm {
namespace {

bool segments_meet(Point a, Point b, Point c, Point d) {
    const auto apart = [](double p, double q, double r, double s) {
        return std::max(p, q) < std::min(r, s) || std::max(r, s) < std::min(p, q);
    };
    if (apart(a.x, b.x, c.x, d.x) || apart(a.y, b.y, c.y, d.y)) return false;
    return cross(b - a, c - a) * cross(b - a, d - a) <= 0 && cross(d - c, a - c) * cross(d - c, b - c) <= 0;
}

/// Without a corner that repeats the one before; many tools close an outline by repeating its first.
std::vector<Point> distinct_corners(std::span<const Vertex> footprint) {
    std::vector<Point> corners;
    for (std::size_t i = 0; i < footprint.size(); ++i) {
        const Vertex corner = footprint[i];
        const Vertex next = footprint[(i + 1) % footprint.size()];
        if (corner.x != next.x || corner.y != next.y) corners.push_back({corner.x, corner.y});
    }
    return corners;
}

/// An edge moves from a-b to c-d. Where its ends go to opposite sides it pivots, and one hull round all four points
/// would be needlessly thick there.
void sweep_edge(Point a, Point b, Point c, Point d, double margin, Canvas& canvas) {
    const double side_of_first = cross(b - a, c - a);
    const double side_of_second = cross(b - a, d - b);
    if (side_of_first * side_of_second >= 0) {
        canvas.add_hull({{a, b, c, d}}, margin);
        return;
    }
    const double share = side_of_first / (side_of_first - side_of_second);
    const Point pivot_before = a + (b - a) * share;
    const Point pivot_after = c + (d - c) * share;
    canvas.add_hull({{a, pivot_before, c, pivot_after}}, margin);
    canvas.add_hull({{pivot_before, b, pivot_after, d}}, margin);
}

}  // namespace

void require_simple_footprint(std::span<const Vertex> footprint) {
    const auto refuse = [](const std::string& cause) { throw RobotError("the footprint " + cause, "footprint"); };
    if (footprint.size() > limits::footprint_corners) {
        refuse(fmt::format("has {} corners, past the limit of {}", footprint.size(), limits::footprint_corners));
    }
    for (const Vertex corner : footprint) {
        if (std::abs(corner.x) <= limits::factor && std::abs(corner.y) <= limits::factor) continue;
        refuse(fmt::format("has the corner [{}, {}], expected metres", corner.x, corner.y));
    }
    const std::vector<Point> corners = distinct_corners(footprint);
    const std::size_t count = corners.size();
    if (count < 3) refuse(fmt::format("has {} different corners, expected at least 3 (or give a radius)", count));

    double twice_area = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Point a = corners[i];
        const Point b = corners[(i + 1) % count];
        twice_area += cross(a, b);
        for (std::size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
            const Point c = corners[j];
            const Point d = corners[(j + 1) % count];
            if (!segments_meet(a, b, c, d)) continue;
            refuse(
                fmt::format("crosses itself: the edge from [{}, {}] to [{}, {}] meets that from [{}, {}] to [{}, {}]; "
                            "list the corners in order round the outline",
                            a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y));
        }
    }
    if (std::abs(twice_area) < 1e-12) refuse("has no area: its corners lie on one line");
}

Shape::Shape(const Outline& outline, double resolution) {
    if (outline.footprint.empty()) reach_ = outline.radius / resolution;
    for (const Point corner : distinct_corners(outline.footprint)) {
        corners_.push_back({corner.x / resolution, -corner.y / resolution});
        reach_ = std::max(reach_, std::hypot(corner.x, corner.y) / resolution);
    }
}

void Shape::place(Waypoint pose, std::vector<Point>& corners) const {
    const double cos = std::cos(pose.angle);
    const double sin = std::sin(pose.angle);
    corners.clear();
    for (const Point corner : corners_) {
        corners.push_back({pose.x + corner.x * cos + corner.y * sin, pose.y - corner.x * sin + corner.y * cos});
    }
}

void Shape::sweep(std::span<const Waypoint> path, Canvas& canvas) const {
    if (corners_.empty()) {
        Waypoint previous = path.front();
        for (const Waypoint pose : path) {
            canvas.add_capsule({previous.x, previous.y}, {pose.x, pose.y}, reach_);
            previous = pose;
        }
        return;
    }
    // Whatever the polygon did not cover at first, one of its edges has to cross.
    std::vector<Point> before;
    std::vector<Point> after;
    place(path.front(), before);
    canvas.add_polygon(before);

    // Over a turn of t, a point at distance r strays at most r t^2 / 8 from the straight line between its ends.
    constexpr double largest_stray = 0.01;
    const double largest_turn = std::min(0.1, std::sqrt(8 * largest_stray / reach_));
    for (std::size_t i = 1; i < path.size(); ++i) {
        const double turn = std::abs(path[i].angle - path[i - 1].angle);
        // Sliding far while it turns also thickens an edge's hull, by up to a quarter of slide x turn.
        const double slide_pieces = std::sqrt(distance(path[i - 1], path[i]) * turn / (8 * largest_stray));
        const int pieces = static_cast<int>(std::max(turn / largest_turn, slide_pieces)) + 1;
        const double stray = reach_ * (turn / pieces) * (turn / pieces) / 8;
        for (int piece = 1; piece <= pieces; ++piece) {
            place(between(path[i - 1], path[i], static_cast<double>(piece) / pieces), after);
            for (std::size_t k = 0, last = after.size() - 1; k < after.size(); last = k++) {
                sweep_edge(before[last], before[k], after[last], after[k], stray, canvas);
            }
            before.swap(after);
        }
    }
}

}  // namespace gridhelm
