#include <cstdlib>
#include <vector>

#include "cli/plan_text.hpp"
#include "model/motion.hpp"

namespace gridhelm::cli {
namespace {

constexpr int most_columns = 130;  // A half-size maze is 129 wide.
constexpr int most_lines = 66;

char arrow_for(Cell move) {
    if (std::abs(move.x) > 2 * std::abs(move.y)) return move.x > 0 ? '>' : '<';
    if (std::abs(move.y) > 2 * std::abs(move.x)) return move.y > 0 ? 'v' : '^';
    return (move.x > 0) == (move.y > 0) ? '\\' : '/';
}

/// One letter for each cell.
std::vector<std::string> letters_of(const Map& map, const Robot& robot, const Plan& plan, char floor) {
    std::vector<std::string> rows(map.height(), std::string(map.width(), floor));
    const auto mark = [&](Cell cell, char letter) {
        if (map.contains(cell)) rows[cell.y][cell.x] = letter;
    };
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            if (map.weight({x, y}) != 1) mark({x, y}, '~');
            if (map.blocked({x, y}) || map.weight({x, y}) == never) mark({x, y}, '#');
        }
    }
    Cell at = plan.start.cell();
    for (const Step& step : plan.steps) {
        const Cell end{step.x, step.y};
        if (step.index < 0 || end == at) continue;
        for (const Cell offset : motions_of(robot)[step.index].passes) mark(at + offset, arrow_for(end - at));
        at = end;
    }
    for (const Pose& stop : plan.via) mark(stop.cell(), 'o');
    mark(plan.start.cell(), 'S');
    mark(at, 'G');
    return rows;
}

std::string with_walls(const Map& map, const std::vector<std::string>& rows) {
    std::string text;
    for (int y = 0;; ++y) {
        for (int x = 0; x < map.width(); ++x) {
            text += y == 0 || y == map.height() || map.wall({x, y}, Direction::north) ? "+---" : "+   ";
        }
        text += "+\n";
        if (y == map.height()) return text;
        for (int x = 0; x < map.width(); ++x) {
            text += {x == 0 || map.wall({x, y}, Direction::west) ? '|' : ' ', ' ', rows[y][x], ' '};
        }
        text += "|\n";
    }
}

}  // namespace

std::string route_sketch(const Map& map, const Robot& robot, const Plan& plan) {
    if (map.has_walls()) {
        if (4 * map.width() + 1 > most_columns || 2 * map.height() + 1 > most_lines) return "";
        return with_walls(map, letters_of(map, robot, plan, ' '));
    }
    if (map.width() > most_columns || map.height() > most_lines) return "";
    std::string text;
    for (const std::string& row : letters_of(map, robot, plan, '.')) text += row + '\n';
    return text;
}

}  // namespace gridhelm::cli
