#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gridhelm/robot.hpp"
#include "model/geometry.hpp"

namespace gridhelm {

/// What a schedule can close: a cell, or a *transfer*, which is a part of a body going from that cell to another.
/// Two robots swap where one makes a transfer while the other makes its reverse.
struct Resource {
    /// Of the cell itself, and of a transfer to each of its four neighbours.
    static constexpr int near_kinds = 5;

    Cell cell;
    Cell towards{};  ///< The offset of the other cell; zero for the cell itself.

    /// 0 for a cell, 1 plus its direction for a transfer to a neighbour, and near_kinds for any other.
    int kind() const {
        if (towards == Cell{}) return 0;
        return 1 + static_cast<int>(std::ranges::find(all_directions, towards, step_of) - all_directions.begin());
    }
    Resource moved(Cell by) const { return {cell + by, towards}; }
    Resource reversed() const { return {cell + towards, Cell{} - towards}; }

    friend auto operator<=>(const Resource&, const Resource&) = default;
};

/// The transfers of a command that takes a body from the cells `first` to the cells `last`, all sorted:
/// - between any two neighbours among all that it sweeps, in each direction in which its reference point crosses a
///   border;
/// - from each cell that it vacates to where that part of the body ends. For a body that turns or changes shape this
///   is not known, so it is each new cell that touches the vacated one, or each of them if it sweeps nothing else.
std::vector<Resource> transfers_of(std::vector<Cell> first, std::vector<Cell> last, std::span<const Cell> through,
                                   std::span<const Border> crossings);

/// Each command's transfers, as offsets from its start. They are worked out on first use, since most searches need
/// none and a lattice has thousands.
class CommandTransfers {
public:
    explicit CommandTransfers(const Robot& robot) : robot_(robot) {}

    std::span<const Resource> of(int command);

private:
    const Robot& robot_;
    std::vector<std::optional<std::vector<Resource>>> known_;
};

}  // namespace gridhelm
