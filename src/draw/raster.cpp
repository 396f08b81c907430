#include <algorithm>

#include "draw/lettering.hpp"
#include "draw/scene.hpp"

namespace gridhelm::drawing {
namespace {

/// Paints smooth-edged shapes. Each is first gathered as a coverage per pixel, so that its own overlaps do not show.
class Canvas {
public:
    Canvas(int width, int height)
        : image_{width, height, std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height, 0xffffff)},
          coverage_(image_.rgb.size()) {}

    Raster finish() { return std::move(image_); }

    void paste(const Raster& raster, Point corner, double pixel) {
        for (int y = row(corner.y); y < row(corner.y + raster.height * pixel); ++y) {
            const auto source = static_cast<std::size_t>((y + 0.5 - corner.y) / pixel) * raster.width;
            for (int x = column(corner.x); x < column(corner.x + raster.width * pixel); ++x) {
                image_.rgb[index(x, y)] = raster.rgb[source + static_cast<std::size_t>((x + 0.5 - corner.x) / pixel)];
            }
        }
    }

    void paint(const Shape& shape) {
        if (shape.fill.opacity > 0) {
            cover_inside(shape.lines);
            blend(shape.fill);
        }
        if (shape.stroke.opacity == 0) return;
        for (const Line& line : shape.lines) {
            for (std::size_t i = 1; i < line.size(); ++i) cover_segment(line[i - 1], line[i], shape.width / 2);
        }
        blend(shape.stroke);
    }

private:
    int column(double x) const { return static_cast<int>(std::clamp<double>(x, 0, image_.width)); }
    int row(double y) const { return static_cast<int>(std::clamp<double>(y, 0, image_.height)); }
    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * image_.width + x; }

    float& coverage(int x, int y) {
        float& value = coverage_[index(x, y)];
        if (value == 0) touched_.push_back(index(x, y));
        return value;
    }

    /// Exact along each of a few scan lines per row of pixels.
    void cover_inside(const std::vector<Line>& lines) {
        constexpr int scans = 8;
        const auto scan_after = [&](double y) {
            return static_cast<int>(std::ceil(std::clamp<double>(y, 0, image_.height) * scans - 0.5));
        };
        std::vector<std::pair<int, double>> crossings;
        for (const Line& line : lines) {
            for (std::size_t i = 0; i < line.size(); ++i) {
                const Point a = line[i];
                const Point b = line[(i + 1) % line.size()];
                for (int scan = scan_after(std::min(a.y, b.y)); scan < scan_after(std::max(a.y, b.y)); ++scan) {
                    crossings.emplace_back(scan, a.x + (b.x - a.x) * ((scan + 0.5) / scans - a.y) / (b.y - a.y));
                }
            }
        }
        std::sort(crossings.begin(), crossings.end());
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            const auto [scan, left] = crossings[i];
            const double right = crossings[i + 1].second;
            for (int x = column(left); x < column(std::ceil(right)); ++x) {
                coverage(x, scan / scans) += (std::min(right, x + 1.0) - std::max<double>(left, x)) / scans;
            }
        }
    }

    void cover_segment(Point a, Point b, double radius) {
        const Point along = b - a;
        const double squared = along.x * along.x + along.y * along.y;
        if (std::min(std::abs(along.x), std::abs(along.y)) > 16) {  // Keeps a long diagonal's box small.
            const Point middle = a + along * 0.5;
            cover_segment(a, middle, radius);
            cover_segment(middle, b, radius);
            return;
        }
        const double reach = radius + 1.5;
        for (int y = row(std::min(a.y, b.y) - reach); y < row(std::max(a.y, b.y) + reach); ++y) {
            for (int x = column(std::min(a.x, b.x) - reach); x < column(std::max(a.x, b.x) + reach); ++x) {
                const Point offset = Point{x + 0.5, y + 0.5} - a;
                const double share =
                    squared == 0 ? 0 : std::clamp((offset.x * along.x + offset.y * along.y) / squared, 0.0, 1.0);
                const auto cover = static_cast<float>(radius + 0.5 - length(offset - along * share));
                if (cover > coverage_[index(x, y)]) coverage(x, y) = cover;
            }
        }
    }

    void blend(Colour colour) {
        for (const std::size_t pixel : touched_) {
            image_.rgb[pixel] = mix(image_.rgb[pixel], colour.rgb, std::min(coverage_[pixel], 1.0F) * colour.opacity);
            coverage_[pixel] = 0;
        }
        touched_.clear();
    }

    Raster image_;
    std::vector<float> coverage_;
    std::vector<std::size_t> touched_;
};

}  // namespace

Raster to_raster(const Scene& scene) {
    Canvas canvas(static_cast<int>(scene.size.x * png_density), static_cast<int>(scene.size.y * png_density));
    canvas.paste(scene.raster, scene.raster_corner * png_density, scene.raster_pixel * png_density);
    const auto paint = [&](Shape shape) {
        shape.width *= png_density;
        canvas.paint(placed(std::move(shape), {}, png_density));
    };
    for (const Shape& shape : scene.shapes) paint(shape);
    for (const Label& label : scene.labels) paint(lettering(label));
    return canvas.finish();
}

}  // namespace gridhelm::drawing
