#include "search/bfs/bfs_program.hpp"

#include <cstdlib>

#include "model/geometry.hpp"
#include "model/resource.hpp"

namespace gridhelm {
namespace {

/// A board has one blank block round it, and a step wakes only the neighbouring blocks.
bool is_near(Cell offset) { return std::abs(offset.x) <= block_height && std::abs(offset.y) <= block_height; }

/// Whether in each mode, at any tick, the robot can be in that mode on the same cell a tick later.
bool can_hold(const Robot& robot) {
    std::vector<bool> between_strikes(robot.mode_count());
    std::vector<bool> over_a_strike(robot.mode_count());
    const auto note = [&](int from, int to) {
        if (to == from) between_strikes[from] = true;
        if (robot.shifted(to) == from) over_a_strike[from] = true;
    };
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        if (robot.can_wait(mode)) note(mode, mode);
    }
    constexpr unsigned all_layers = ~0U;
    for (const Motion& motion : motions_of(robot)) {
        if (needs_of_motion(motion, all_layers, robot.body(motion.from), {}).empty()) note(motion.from, motion.to);
    }
    return std::ranges::count(between_strikes, false) == 0 && std::ranges::count(over_a_strike, false) == 0;
}

/// Adds what closures ask of a command whose last body stands at `end`.
void add_closure_needs(std::vector<Probe>& needs, std::span<const Cell> swept, std::span<const Cell> last_body,
                       Cell end) {
    for (const Cell cell : swept) needs.push_back({open_between_layer, cell});
    for (const Cell cell : last_body) needs.push_back({open_at_end_layer, cell + end});
    sort_unique(needs);
}

}  // namespace

Ticks BfsProgram::step_cost(const Robot& robot, const Timing& timing, const MapTraits& traits, Kind kind) {
    if (traits.weight_layers != 0 || robot.commands().empty()) return 0;
    const Ticks cost = weighted_cost(timing.base_cost(robot.commands()[0]), 1);
    for (std::size_t i = 0; i < robot.commands().size(); ++i) {
        const Motion& motion = motions_of(robot)[i];
        const auto near_both_ends = [&](Cell cell) { return is_near(cell) && is_near(cell - motion.move); };
        if (weighted_cost(timing.base_cost(robot.commands()[i]), 1) != cost) return 0;
        if (!std::ranges::all_of(motion.swept, near_both_ends) || !std::ranges::all_of(motion.passes, near_both_ends))
            return 0;
    }
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        if (!std::ranges::all_of(robot.body(mode), is_near)) return 0;
    }
    if (kind != Kind::growing) return cost == 1 ? 1 : 0;
    return timing.every() == 0 || (cost == 1 && can_hold(robot)) ? cost : 0;
}

BfsProgram::BfsProgram(const Robot& robot, unsigned bit_layers, Way way, Kind kind, Ticks step_cost)
    : step_cost_(step_cost), clocked_(robot.spec().clock.has_value()) {
    assert(kind == Kind::growing || way == Way::forward);
    for (auto& terms : terms_) terms.resize(robot.mode_count());
    const auto add = [&](int from, int to, Cell move, int stencil) {
        for (const bool strikes : {false, true}) {
            const int mode = strikes ? robot.shifted(to) : to;
            const bool holds_anyway = kind == Kind::growing && mode == from && move == Cell{};
            if (!holds_anyway) terms_[strikes ? 1 : 0][mode].push_back({from, move, stencil});
        }
        reach_.add(move);
        moves_diagonally_ |= move.x != 0 && move.y != 0;
    };

    reach_.add({});
    CommandTransfers transfers(robot);
    for (int command = 0; command < std::ssize(motions_of(robot)); ++command) {
        const Motion& motion = motions_of(robot)[command];
        auto [edge, needs] = compile_command(robot, command, way, bit_layers);
        for (const Resource transfer :
             kind == Kind::exact_with_borders ? transfers.of(command) : std::span<const Resource>()) {
            if (transfer.kind() == Resource::near_kinds) {
                has_far_transfers_ = true;
            } else {
                needs.push_back({open_between_layer + transfer.kind(), transfer.cell});
            }
        }
        const auto is_an_end = [&](Cell cell) { return cell == Cell{} || cell == motion.move; };
        sweeps_other_cells_ |=
            !std::ranges::all_of(motion.swept, is_an_end) || !std::ranges::all_of(motion.passes, is_an_end);
        if (kind != Kind::growing) add_closure_needs(needs, motion.swept, robot.body(motion.to), motion.move);
        add(edge.from, edge.to, edge.move, stencils_.add(translated(needs, Cell{} - edge.move)));
    }
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        if (!robot.can_wait(mode)) continue;
        std::vector<Probe> needs;
        sweeps_other_cells_ |= std::ranges::any_of(robot.body(mode), [](Cell cell) { return cell != Cell{}; });
        if (kind != Kind::growing) add_closure_needs(needs, robot.body(mode), robot.body(mode), {});
        add(mode, mode, {}, stencils_.add(needs));
    }
    for (auto& terms : terms_) {
        for (std::vector<Term>& of_mode : terms) sort_unique(of_mode);
    }
}

}  // namespace gridhelm
