#include "search/sweep/timed_heuristic.hpp"

#include <map>

#include "search/core/tour.hpp"

namespace gridhelm {
namespace {

Map with_blocked(Map map, std::span<const Cell> cells) {
    for (const Cell cell : cells) map.set_blocked(cell);
    return map;
}

}  // namespace

TimedHeuristic::Narrowed::Narrowed(const EdgeMasks& backward, std::vector<Cell> cells)
    : shut(std::move(cells)), map(with_blocked(backward.map(), shut)), masks(map, backward, shut) {}

const EdgeMasks& TimedHeuristic::narrowed(const EdgeMasks& backward, const Request& request) {
    std::vector<Cell> shut = request.closures ? request.closures->closed_for_good(request.depart) : std::vector<Cell>();
    if (shut.empty()) return backward;
    if (!narrowed_ || narrowed_->shut != shut) narrowed_ = std::make_unique<Narrowed>(backward, std::move(shut));
    return narrowed_->masks;
}

bool TimedHeuristic::compute(const EdgeMasks& forward, const EdgeMasks& backward, const Robot& robot,
                             const Request& request, JobControl& control) {
    const EdgeMasks& masks = narrowed(backward, request);
    if (legs_.size() < request.leg_count()) legs_.resize(request.leg_count());
    std::vector<Seed> goals;
    for (const State goal : request.goals) masks.add_seeds(goal, goals);
    std::vector<State> starts;
    for (const Seed& start : request.starts) starts.push_back(start.state);

    tour_cost_ = chain_legs(request.leg_count(), goals, [&](std::size_t done, std::vector<Seed>& seeds, Ticks spent) {
        const std::size_t leg = request.via.size() - done;
        const std::span<const State> targets = leg == 0 ? starts : request.ends_of(leg - 1);
        Sweep& sweep = legs_[leg].sweep;
        legs_[leg].later_legs = spent;
        sweep.run(
            {.masks = &masks, .seeds = seeds, .targets = targets, .until = Until::nearest_target, .overshoot = true},
            control);
        control.record("heuristic", sweep.work());
        seeds.clear();
        if (sweep.best() == forever) return;
        for (const State target : targets) masks.add_seeds(target, seeds);
        for (Seed& seed : seeds) seed.cost = sweep.lower_bound(seed.state);
    });
    if (tour_cost_ == forever) return false;
    goal_opens_ = request.closures ? find_goal_opening(forward, robot, request) : 0;
    return goal_opens_ != forever;
}

/// The least that it takes to move onto a cell that the body does not cover, and go on to a goal.
Ticks TimedHeuristic::least_from_entering(const EdgeMasks& forward, const Robot& robot, std::size_t leg,
                                          Cell cell) const {
    Ticks least = forever;
    for (const Edge& edge : forward.graph().edges()) {
        for (const Cell offset : motions_of(robot)[edge.command].swept) {
            const Cell start = cell - offset;
            if (std::ranges::binary_search(robot.body(edge.from), offset) || !forward.fits({start, edge.from}) ||
                !forward.allows(edge, start))
                continue;
            least = std::min(least, edge.cost + rest(leg, {start + edge.move, edge.to}));
        }
    }
    return least;
}

Ticks TimedHeuristic::find_goal_opening(const EdgeMasks& forward, const Robot& robot, const Request& request) const {
    const Moment soonest = 2 * std::min(request.depart + request.scaled(tour_cost_), request.latest);
    std::map<Cell, Ticks> entering;
    // The robot can end on a cell only after a closure that it cannot beat, and must then still move onto it.
    const auto earliest_on = [&](Cell cell) -> Ticks {
        const Interval next = request.closures->next_closed({cell}, soonest);
        const Moment closed = request.stay            ? request.closures->last_closed({}, {&cell, 1})
                              : next.first <= soonest ? next.last
                                                      : -1;
        if (closed < 2 * request.depart) return 0;
        if (closed >= forever) return forever;
        constexpr std::size_t most_cells_worked_out = 32;
        if (!entering.contains(cell) && entering.size() < most_cells_worked_out) {
            entering[cell] = request.scaled(least_from_entering(forward, robot, request.via.size(), cell));
        }
        return std::min((closed + 1) / 2 + (entering.contains(cell) ? entering[cell] : 1), forever);
    };
    Ticks earliest = forever;
    for (const State goal : request.goals) {
        for_modes(robot.mode_count(), goal, [&](State state) {
            if (!forward.fits(state)) return;
            Ticks latest = 0;
            for (const Cell offset : robot.body(state.mode))
                latest = std::max(latest, earliest_on(state.cell + offset));
            earliest = std::min(earliest, latest);
        });
    }
    return earliest;
}

}  // namespace gridhelm
