#include "robots/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridhelm {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// How far a cell reaches from its centre. The excess keeps rounding from deciding whether a shape touches it.
constexpr double half_cell = 0.5 + 1e-6;

int first_cell(double from) { return static_cast<int>(std::ceil(from - half_cell)); }
int last_cell(double to) { return static_cast<int>(std::floor(to + half_cell)); }

}  // namespace

Canvas::Canvas(double reach)
    : reach_(static_cast<int>(reach) + 2),
      side_(2 * reach_ + 1),
      painted_(static_cast<std::size_t>(side_) * side_),
      stretches_(side_, {infinity, -infinity}),
      least_{reach_, reach_},
      most_{-reach_, -reach_} {}

std::uint8_t* Canvas::at(int x, int y) { return &painted_[static_cast<std::size_t>(x + reach_) * side_ + y + reach_]; }

void Canvas::paint(int x, int top, int bottom) {
    if (top > bottom) return;
    std::fill_n(at(x, top), bottom - top + 1, 1);
    least_ = {std::min(least_.x, x), std::min(least_.y, top)};
    most_ = {std::max(most_.x, x), std::max(most_.y, bottom)};
}

void Canvas::stretch_column(int x, double top, double bottom) {
    Stretch& stretch = stretches_[x + reach_];
    stretch = {std::min(stretch.top, top), std::max(stretch.bottom, bottom)};
}

void Canvas::stretch_to_segment(Point a, Point b, double margin) {
    if (b.x < a.x) std::swap(a, b);
    const bool upright = b.x - a.x < 1e-9;
    const double slope = upright ? 0 : (b.y - a.y) / (b.x - a.x);
    const double half_width = half_cell + margin;
    for (int x = first_cell(a.x - margin), last = last_cell(b.x + margin); x <= last; ++x) {
        const double enters = a.y + slope * std::max(x - half_width - a.x, 0.0);
        const double leaves = b.y - slope * std::max(b.x - x - half_width, 0.0);
        stretch_column(x, std::min(enters, leaves), std::max(enters, leaves));
    }
}

void Canvas::stretch_to_disc(Point centre, double radius) {
    for (int x = first_cell(centre.x - radius), last = last_cell(centre.x + radius); x <= last; ++x) {
        const double aside = std::max(std::abs(x - centre.x) - half_cell, 0.0);
        const double half_chord = std::sqrt(std::max(radius * radius - aside * aside, 0.0));
        stretch_column(x, centre.y - half_chord, centre.y + half_chord);
    }
}

void Canvas::paint_stretches(double left, double right, double margin) {
    for (int x = first_cell(left - margin), last = last_cell(right + margin); x <= last; ++x) {
        Stretch& stretch = stretches_[x + reach_];
        if (stretch.top <= stretch.bottom)
            paint(x, first_cell(stretch.top - margin), last_cell(stretch.bottom + margin));
        stretch = {infinity, -infinity};
    }
}

void Canvas::add_capsule(Point from, Point to, double radius) {
    stretch_to_disc(from, radius);
    stretch_to_disc(to, radius);
    if (const double length = std::hypot(to.x - from.x, to.y - from.y); length > 0) {
        const Point aside = Point{from.y - to.y, to.x - from.x} * (radius / length);
        stretch_to_segment(from + aside, to + aside, 0);
        stretch_to_segment(from - aside, to - aside, 0);
    }
    // One more column each way, in case rounding put a side's end there.
    paint_stretches(std::min(from.x, to.x) - radius - 1, std::max(from.x, to.x) + radius + 1, 0);
}

void Canvas::add_hull(std::span<const Point> points, double margin) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) stretch_to_segment(points[i], points[j], margin);
    }
    const auto [leftmost, rightmost] = std::ranges::minmax(points, {}, &Point::x);
    paint_stretches(leftmost.x, rightmost.x, margin);
}

void Canvas::add_polygon(std::span<const Point> corners) {
    Point previous = corners.back();
    for (const Point corner : corners) {
        add_hull({{previous, corner}});
        previous = corner;
    }
    // A cell that no edge touches is wholly inside or wholly outside, so its centre decides.
    const auto [leftmost, rightmost] = std::ranges::minmax(corners, {}, &Point::x);
    std::vector<double> crossings;
    for (int x = first_cell(leftmost.x); x <= last_cell(rightmost.x); ++x) {
        crossings.clear();
        for (const Point corner : corners) {
            if ((previous.x < x) != (corner.x < x)) {
                crossings.push_back(std::lerp(previous.y, corner.y, (x - previous.x) / (corner.x - previous.x)));
            }
            previous = corner;
        }
        std::sort(crossings.begin(), crossings.end());
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            paint(x, first_cell(crossings[i]), last_cell(crossings[i + 1]));
        }
    }
}

void Canvas::erase(std::span<const Cell> cells, Cell offset) {
    for (const Cell cell : cells) *at(cell.x + offset.x, cell.y + offset.y) = 0;
}

std::vector<Cell> Canvas::take_cells() {
    std::vector<Cell> cells;
    for (int x = least_.x; x <= most_.x; ++x) {
        for (int y = least_.y; y <= most_.y; ++y) {
            if (*at(x, y) != 0) cells.push_back({x, y});
            *at(x, y) = 0;
        }
    }
    least_ = {reach_, reach_};
    most_ = {-reach_, -reach_};
    return cells;
}

}  // namespace gridhelm
