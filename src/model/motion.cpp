#include "model/motion.hpp"

#include <algorithm>
#include <cstdlib>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"

namespace gridhelm {
namespace {

bool holds(std::span<const Cell> sorted, Cell cell) { return std::binary_search(sorted.begin(), sorted.end(), cell); }

/// The cells whose interior a unit square crosses as it slides by `move`; sorted.
std::vector<Cell> slide_of_square(Cell move) {
    const int across = std::abs(move.x);
    const int down = std::abs(move.y);
    std::vector<Cell> cells;
    for (int x = 0; x <= across; ++x) {
        // The square overlaps column x while it has moved between x - 1 and x + 1 cells across.
        const int first = across == 0 ? 0 : std::max(0, x - 1) * down / across;
        const int last = across == 0 ? down : (std::min(across, x + 1) * down + across - 1) / across;
        for (int y = first; y <= last; ++y) cells.push_back({move.x < 0 ? -x : x, move.y < 0 ? -y : y});
    }
    sort_unique(cells);
    return cells;
}

std::vector<Cell> slide_of(std::span<const Cell> squares, std::span<const Cell> one_square) {
    std::vector<Cell> cells;
    for (const Cell square : squares) {
        for (const Cell offset : one_square) cells.push_back(square + offset);
    }
    sort_unique(cells);
    return cells;
}

/// A square, and two squares side by side, each sweep a convex region, which crosses every border between its cells.
std::vector<Border> borders_of_slide(std::span<const Cell> body, std::span<const Cell> one_square) {
    std::vector<Border> borders;
    for (const Cell partner : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}}) {
        const std::array piece{Cell{}, partner};
        const std::vector<Border> crossed = inner_borders(slide_of(piece, one_square));
        for (const Cell square : body) {
            if (!holds(body, square + partner)) continue;
            for (const Border border : crossed) borders.push_back({square + border.cell, border.direction});
        }
    }
    sort_unique(borders);
    return borders;
}

/// The cells that the line between two cell centres enters, in order. It passes a corner diagonally.
std::vector<Cell> line_to(Cell move) {
    const int across = std::abs(move.x);
    const int down = std::abs(move.y);
    std::vector<Cell> cells{{0, 0}};
    for (int x = 0, y = 0; x < across || y < down;) {
        const int lead = (2 * x + 1) * down - (2 * y + 1) * across;
        if (lead <= 0) ++x;
        if (lead >= 0) ++y;
        cells.push_back({move.x < 0 ? -x : x, move.y < 0 ? -y : y});
    }
    return cells;
}

/// Both lists are sorted, and `cells` stays so.
void merge_body(std::vector<Cell>& cells, std::span<const Cell> body, Cell at) {
    for (const Cell offset : body) cells.push_back(at + offset);
    std::inplace_merge(cells.begin(), cells.end() - std::ssize(body), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

void add_crossings(Cell from, Cell to, std::vector<Border>& crossings) {
    if (to.x != from.x) crossings.push_back({from, to.x > from.x ? Direction::east : Direction::west});
    if (to.y != from.y) crossings.push_back({from, to.y > from.y ? Direction::south : Direction::north});
}

}  // namespace

bool is_fitted(const Robot& robot) {
    return !robot.depends_on_map() && !has_metric_body(robot.spec()) &&
           std::ranges::none_of(robot.commands(), is_unswept_curve);
}

std::vector<Border> inner_borders(std::span<const Cell> cells) {
    std::vector<Border> borders;
    auto east = cells.begin();
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
        while (east != cells.end() && *east < *cell + Cell{1, 0}) ++east;
        if (east != cells.end() && *east == *cell + Cell{1, 0}) borders.push_back({*cell, Direction::east});
        if (cell + 1 != cells.end() && cell[1] == *cell + Cell{0, 1}) borders.push_back({*cell, Direction::south});
    }
    return borders;
}

Motion make_motion(const Command& command, int from, int to, std::span<const Cell> first_body,
                   std::span<const Cell> last_body) {
    Motion motion;
    motion.from = from;
    motion.to = to;
    motion.move = command.move;

    std::vector<Cell> one_square;
    if (command.through) {
        motion.swept = *command.through;
        if (!std::ranges::is_sorted(motion.swept)) std::ranges::sort(motion.swept);
        merge_body(motion.swept, first_body, {});
    } else {
        one_square = slide_of_square(command.move);
        if (first_body.size() * one_square.size() > limits::swept_cells) {
            throw LimitError("command '" + command.name + "' slides too large a body too far; give its `through`");
        }
        motion.swept = slide_of(first_body, one_square);
    }
    merge_body(motion.swept, last_body, command.move);

    // Only for a plain slide is the body's way known; otherwise any wall among the swept cells stops it.
    const bool plain_slide = !command.through && std::ranges::equal(first_body, last_body);
    motion.walls = plain_slide ? borders_of_slide(first_body, one_square) : inner_borders(motion.swept);

    std::vector<Cell> way = command.passes.value_or(line_to(command.move));
    if (!command.passes && command.through) {
        std::erase_if(way, [&](Cell cell) { return !holds(motion.swept, cell); });
    }
    way.insert(way.begin(), Cell{});
    way.push_back(command.move);
    for (std::size_t i = 1; i < way.size(); ++i) add_crossings(way[i - 1], way[i], motion.crossings);
    sort_unique(motion.crossings);
    motion.passes = std::move(way);
    sort_unique(motion.passes);
    return motion;
}

}  // namespace gridhelm
