#include "cli/judge/board_solver.hpp"

#include <fmt/format.h>

#include "gridhelm/limits.hpp"
#include "search/bfs/bfs.hpp"

namespace gridhelm {

struct BoardSolver::Data {
    static constexpr auto kind = BfsProgram::Kind::growing;

    explicit Data(const Robot& given) : robot(given), program(given, 1U << bit_layer::blocked, Way::forward, kind, 1) {
        const Map any_map(1, 1);
        const Timing timing(any_map, robot, false);
        const bool has_centre_cell =
            program.stencils().planes().size() == 1 && program.stencils().planes()[0].layer == bit_layer::blocked;
        if (timing.costs().per_second() == 1 && has_centre_cell &&
            BfsProgram::step_cost(robot, timing, MapTraits(any_map), kind) == 1)
            return;
        throw InputError(fmt::format("robot '{}' needs a Planner", robot.spec().name));
    }

    bool fits(State state) const {
        const auto on_map = [&](Cell cell) { return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y; };
        return on_map(state.cell) && std::ranges::all_of(robot.body(state.mode), [&](Cell offset) {
                   const Cell cell = state.cell + offset;
                   return on_map(cell) && (free[bfs.board().word_of(cell)] & BfsBoard::bit_of(cell)) != 0;
               });
    }

    Robot robot;
    BfsProgram program;
    Bfs bfs{program};
    Cell size;
    std::uint32_t* free = nullptr;
    Run run;
    JobControl control{run};
};

BoardSolver::BoardSolver(const Robot& robot) : data_(std::make_unique<Data>(robot)) {}
BoardSolver::BoardSolver(BoardSolver&& other) noexcept = default;
BoardSolver& BoardSolver::operator=(BoardSolver&& other) noexcept = default;
BoardSolver::~BoardSolver() = default;

void BoardSolver::reset(int width, int height) {
    if (width < 1 || height < 1 || width > limits::map_side || height > limits::map_side) {
        throw LimitError(
            fmt::format("the map is {} x {} cells, expected 1 to {} a side", width, height, limits::map_side));
    }
    data_->bfs.reset(width, height);
    data_->size = {width, height};
    data_->free = data_->bfs.board().grid().plane(0);
}

void BoardSolver::set_free(int y, int word, std::uint32_t bits) {
    data_->free[data_->bfs.board().word_of({word * block_width, y})] |= bits;
}

std::optional<std::int64_t> BoardSolver::fastest(Cell start, int mode, Cell goal, std::int64_t period) {
    Data& data = *data_;
    const Seed seed{{start, mode}};
    const State target{goal, any_mode};
    bool goal_fits = false;
    for (int last = 0; last < data.program.modes() && !goal_fits; ++last) goal_fits = data.fits({goal, last});
    if (!goal_fits || !data.fits(seed.state)) return std::nullopt;

    data.bfs.board().build_masks();
    data.bfs.set_targets({&target, 1});
    const Ticks time =
        data.bfs.run({.starts = {&seed, 1}, .every = std::clamp<Ticks>(period, 1, limits::ticks)}, data.control)[0];
    return time == forever ? std::nullopt : std::optional(time);
}

}  // namespace gridhelm
