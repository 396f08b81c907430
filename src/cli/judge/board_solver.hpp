#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "gridhelm/robot.hpp"

namespace gridhelm {

/// Least times for one robot on a stream of throw-away maps, where a Planner's set-up would cost more than its
/// search. It allocates only when a map is larger than all before it. One per thread.
class BoardSolver {
public:
    /// The robot's commands must take a second each, and with a clock it must be able to hold its state.
    explicit BoardSolver(const Robot& robot);
    BoardSolver(BoardSolver&& other) noexcept;
    BoardSolver& operator=(BoardSolver&& other) noexcept;
    ~BoardSolver();

    /// Begins a map on which every cell is blocked.
    void reset(int width, int height);
    /// Frees the cells (32 * word + i, y) for each set bit i. Bits past the map's width must be clear.
    void set_free(int y, int word, std::uint32_t bits);

    /// Seconds from `start` in `mode` to `goal` in any mode; unset if the robot does not fit or there is no route.
    /// `period` replaces the clock's `every`, in seconds, and is ignored for a robot without a clock.
    std::optional<std::int64_t> fastest(Cell start, int mode, Cell goal, std::int64_t period = 1);

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace gridhelm
