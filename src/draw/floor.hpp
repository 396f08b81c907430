#pragma once

#include <functional>

#include "draw/chart.hpp"

/// The map itself: which part to show, and its cells, walls and one-way arrows.
namespace gridhelm::drawing {

/// The map without the solid margins that saved maps often have, but with every cell of `wanted` that is on it.
Window used_part(const Map& map, const Window& wanted = {});
/// The part of `whole` round `wanted`, at least `least_side` cells each way where there is room.
Window close_up(const Window& whole, const Window& wanted, int least_side);

/// A chart of `window` with its scale set.
Chart blank_chart(const Window& window);

/// Fills the floor with a colour for each cell, then adds the grid, the walls and the one-way arrows.
void add_floor(Chart& chart, const Map& map, const std::function<std::uint32_t(Cell)>& colour_of);

/// The plain colours of a map: blocked, free, or shaded by weight.
class MapColours {
public:
    explicit MapColours(const Map& map);

    std::uint32_t operator()(Cell cell) const;
    /// Explains the colours that the chart's window holds.
    void add_keys(Chart& chart) const;

private:
    double weight(Cell cell) const;

    const Map& map_;
    bool directed_;
    ColourScale weights_;
};

Key swatch(std::string text, std::uint32_t rgb);

}  // namespace gridhelm::drawing
