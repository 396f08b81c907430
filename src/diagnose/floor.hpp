#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "gridhelm/map.hpp"
#include "gridhelm/robot.hpp"

/// Where there is room on a map, whatever a robot's commands. All of it works on 64 cells of a row at a time.
namespace gridhelm {

/// Bit i says something of the cell (x + i, y).
using RowBits = std::function<std::uint64_t(int x, int y)>;

/// Cells that are not blocked.
RowBits free_cells(const Map& map);
/// Cells that are open to the reference point, and at which the body covers only free cells in some mode.
RowBits standing_room(const Map& map, const Robot& robot);

/// The open cells that are joined to some seeds by steps east, south, west and north, through no wall.
class Region {
public:
    Region(const Map& map, const RowBits& open, std::span<const Cell> seeds);

    bool contains(Cell cell) const;
    std::int64_t size() const;
    /// The blocked cells beside it that face the cells `beyond`, so not its islands; sorted.
    std::vector<Cell> rim(std::span<const Cell> beyond) const;

private:
    std::size_t word_at(Cell cell) const { return static_cast<std::size_t>(cell.y) * words_across_ + cell.x / 64; }

    const Map& map_;
    int words_across_;
    std::vector<std::uint64_t> reached_;
};

}  // namespace gridhelm
