#include "draw/scene.hpp"

#include <numbers>

namespace gridhelm::drawing {

std::uint32_t mix(std::uint32_t from, std::uint32_t to, double share) {
    const auto part = static_cast<std::uint32_t>(share * 256);
    std::uint32_t rgb = 0;
    for (const int shift : {0, 8, 16}) {
        rgb |= ((from >> shift & 255) * (256 - part) + (to >> shift & 255) * part + 128) / 256 << shift;
    }
    return rgb;
}

Line box(Point corner, Point size) {
    return {corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}, corner};
}

Line circle(double radius) {
    constexpr int corners = 40;
    Line line;
    for (int i = 0; i <= corners; ++i)
        line.push_back(turned({radius, 0}, i % corners * 2 * std::numbers::pi / corners));
    return line;
}

Shape placed(Shape shape, Point offset, double scale) {
    for (Line& line : shape.lines) {
        for (Point& point : line) point = point * scale + offset;
    }
    return shape;
}

}  // namespace gridhelm::drawing
