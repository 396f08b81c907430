#include "search/core/symmetry.hpp"

#include <algorithm>
#include <tuple>

#include "model/geometry.hpp"
#include "model/motion.hpp"

namespace gridhelm {
namespace {

/// All that decides where a command is allowed and what it costs.
using Nature = std::tuple<Cell, double, std::vector<Cell>, std::vector<Cell>, std::vector<Border>>;
/// With the mode at its other end.
using Arcs = std::vector<std::pair<Nature, int>>;

Nature nature_of(const Command& command, const Motion& motion, bool backwards) {
    Nature nature{motion.move, command.time * command.penalty, motion.swept, motion.passes, motion.walls};
    if (!backwards) return nature;
    auto& [move, cost, swept, passes, walls] = nature;
    move = Cell{} - motion.move;
    for (Cell& cell : swept) cell = cell + move;
    for (Cell& cell : passes) cell = cell + move;
    for (Border& wall : walls) wall.cell = wall.cell + move;
    return nature;
}

}  // namespace

bool is_reversible(const Robot& robot, const Map& map) {
    if (robot.spec().clock || std::ranges::any_of(all_directions, [&](Direction way) { return map.has_weights(way); }))
        return false;
    std::vector<Arcs> leaving(robot.mode_count());
    std::vector<Arcs> undoing(robot.mode_count());
    for (std::size_t i = 0; i < motions_of(robot).size(); ++i) {
        const Motion& motion = motions_of(robot)[i];
        leaving[motion.from].emplace_back(nature_of(robot.commands()[i], motion, false), motion.to);
        undoing[motion.to].emplace_back(nature_of(robot.commands()[i], motion, true), motion.from);
    }
    for (Arcs& arcs : leaving) std::ranges::sort(arcs);
    for (Arcs& arcs : undoing) std::ranges::sort(arcs);

    // Guess each mode's opposite from its commands alone; then see whether every command really has its reverse.
    std::vector<int> opposite;
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        int other = 0;
        while (other < robot.mode_count() && !(std::ranges::equal(undoing[mode], leaving[other], {},
                                                                  &Arcs::value_type::first, &Arcs::value_type::first) &&
                                               std::ranges::equal(robot.body(mode), robot.body(other)))) {
            ++other;
        }
        if (other == robot.mode_count()) return false;
        opposite.push_back(other);
    }
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        for (const auto& [nature, before] : undoing[mode]) {
            if (!std::ranges::binary_search(leaving[opposite[mode]], std::pair(nature, opposite[before]))) return false;
        }
    }
    return true;
}

}  // namespace gridhelm
