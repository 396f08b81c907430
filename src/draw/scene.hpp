#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace gridhelm::drawing {

/// x grows to the right and y downwards.
struct Point {
    double x = 0;
    double y = 0;

    friend bool operator==(const Point&, const Point&) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

inline double length(Point point) { return std::sqrt(point.x * point.x + point.y * point.y); }

/// Radians, anticlockwise as drawn.
inline Point turned(Point point, double angle) {
    return {point.x * std::cos(angle) + point.y * std::sin(angle),
            point.y * std::cos(angle) - point.x * std::sin(angle)};
}

struct Colour {
    std::uint32_t rgb = 0;  ///< 0xRRGGBB.
    double opacity = 1;
};

inline constexpr Colour no_colour{0, 0};

/// `share` of the way from `from` to `to`.
std::uint32_t mix(std::uint32_t from, std::uint32_t to, double share);

using Line = std::vector<Point>;

Line box(Point corner, Point size);
/// A closed line, round the origin.
Line circle(double radius);

/// A line is closed by repeating its first point. Lines are filled by the even-odd rule, and stroked with round ends.
struct Shape {
    std::vector<Line> lines;
    Colour fill = no_colour;
    Colour stroke = no_colour;
    double width = 1;  ///< Of the stroke, always in pixels.
};

/// Scales the points about the origin, then moves them.
Shape placed(Shape shape, Point offset, double scale = 1);

enum class Align : std::uint8_t { left, centre, right };

struct Label {
    std::string text;
    Point at;  ///< Level with the middle of a digit.
    double size = 12;
    Align align = Align::left;
    std::uint32_t rgb = 0;
    bool bold = false;
};

/// Opaque pixels, row by row.
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> rgb;
};

/// A picture in pixels, on white: the raster, then the shapes, then the labels.
struct Scene {
    Point size;
    Raster raster;
    Point raster_corner;
    double raster_pixel = 1;  ///< The side of one of the raster's pixels.
    std::vector<Shape> shapes;
    std::vector<Label> labels;
};

/// A PNG has this many of its pixels along one of the scene's, for print and for sharp screens.
inline constexpr int png_density = 2;

std::string to_svg(const Scene& scene);
Raster to_raster(const Scene& scene);
std::string to_png(const Raster& raster);

/// For the page, which shares these with SVG.
std::string path_data(const std::vector<Line>& lines);
std::string data_url(const Raster& raster);

}  // namespace gridhelm::drawing
