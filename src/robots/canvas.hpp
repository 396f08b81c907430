#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gridhelm/map.hpp"

namespace gridhelm {

/// In cells east and south; cell centres lie at whole numbers.
struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
    friend double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
};

/// Collects the cells that shapes touch, if only at an edge or a corner.
class Canvas {
public:
    /// No shape may reach further than `reach` cells from the origin along an axis.
    explicit Canvas(double reach);

    /// All within `radius` of the segment.
    void add_capsule(Point from, Point to, double radius);
    /// The convex hull of a few points, grown by `margin` along both axes.
    void add_hull(std::span<const Point> points, double margin = 0);
    /// A simple polygon, with its inside.
    void add_polygon(std::span<const Point> corners);

    /// Takes cells back out.
    void erase(std::span<const Cell> cells, Cell offset = {});
    /// The cells, sorted. Leaves the canvas empty.
    std::vector<Cell> take_cells();

private:
    /// A convex shape covers one stretch of each column, so it is enough to find its extremes there.
    struct Stretch {
        double top;
        double bottom;
    };

    void stretch_to_segment(Point a, Point b, double margin);
    void stretch_to_disc(Point centre, double radius);
    void stretch_column(int x, double top, double bottom);
    void paint_stretches(double left, double right, double margin);
    void paint(int x, int top, int bottom);
    std::uint8_t* at(int x, int y);

    int reach_;
    int side_;
    std::vector<std::uint8_t> painted_;  // Column by column, the order in which cells sort.
    std::vector<Stretch> stretches_;
    Cell least_;  // With `most_`, bounds what is painted.
    Cell most_;
};

}  // namespace gridhelm
