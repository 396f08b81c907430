#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/scene.hpp"
#include "gridhelm/draw.hpp"

namespace gridhelm::drawing {

/// Cell (x, y) spans from the point (x, y) to (x + 1, y + 1).
inline Point corner_of(Cell cell) { return {static_cast<double>(cell.x), static_cast<double>(cell.y)}; }
inline Point centre_of(Cell cell) { return corner_of(cell) + Point{0.5, 0.5}; }

/// A rectangle of cells; empty at first.
struct Window {
    Cell low{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
    Cell high{std::numeric_limits<int>::min(), std::numeric_limits<int>::min()};  ///< Included.

    bool empty() const { return low.x > high.x; }
    int width() const { return high.x - low.x + 1; }
    int height() const { return high.y - low.y + 1; }
    bool contains(Cell cell) const {
        return cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y;
    }
    void add(Cell cell) {
        low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
        high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
    }
};

template <class Visit>
void for_each_cell(const Window& window, Visit visit) {
    for (int y = window.low.y; y <= window.high.y; ++y) {
        for (int x = window.low.x; x <= window.high.x; ++x) visit(Cell{x, y});
    }
}

/// A shape on the map. Its points are in cells; or, with a pin, in pixels from that place, whatever the zoom.
struct Mark {
    Shape shape;
    std::optional<Point> pin{};
    double least_scale = 0;  ///< Hidden while a cell has fewer pixels than this.
};

/// An entry of the legend. The symbol is in pixels round its centre.
struct Key {
    std::string text;
    std::vector<Shape> symbol;
};

/// Equal bands of colour from `low` to `high`.
struct ColourScale {
    std::string text;
    double low = 0;
    double high = 1;
    std::vector<std::uint32_t> bands;

    std::uint32_t colour(double value) const;
};

/// What a picture shows, in the map's cells. A figure lays it out in pixels; the page lets its reader pan and zoom.
struct Chart {
    std::string title;
    std::string caption;
    Window window;
    double scale = 1;  ///< Pixels per cell in a figure.
    Raster floor;
    int cells_per_pixel = 1;  ///< Of `floor`.
    std::vector<Mark> marks;
    std::vector<Label> labels;  ///< For figures only; placed in cells.
    std::vector<Key> keys;
    std::optional<ColourScale> colours;
};

/// A figure stands still and shows the part of a large map that matters. A page has the whole map, and the robot moves.
enum class Medium : std::uint8_t { figure, page };

Chart plan_chart(const Planner& planner, const Plan& plan, const PictureOptions& options, Medium medium);
/// The steps before the one at fault. It is false if the robot could not even start.
Plan legal_part(const Verdict& verdict);
Chart verdict_chart(const Planner& planner, const Verdict& verdict, const PictureOptions& options, Medium medium);
Chart field_chart(const Planner& planner, const Field& field, const PictureOptions& options);

/// The title, the chart between axes, and the legend.
Scene figure(const Chart& chart, const Map& map);
/// Adds the legend below `corner`, and returns its lower edge.
double add_legend(Scene& scene, const Chart& chart, Point corner, double width);
/// `plan` is null where there is nothing to replay.
std::string page(const Chart& chart, const Planner& planner, const Plan* plan, const PictureOptions& options);

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double round_step(double least);

}  // namespace gridhelm::drawing
