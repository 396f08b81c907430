#pragma once

#include <algorithm>
#include <queue>
#include <vector>

#include "check/floor_rules.hpp"
#include "gridhelm/planner.hpp"
#include "model/timing.hpp"

namespace gridhelm::testing {

/// Plain searches over the checker's rules, one state at a time. They share nothing with src/search.
class Reference {
public:
    explicit Reference(const Planner& planner)
        : map_(planner.map()),
          robot_(planner.robot()),
          timing_(map_, robot_, planner.options().slowdown),
          rules_(map_, robot_),
          arcs_(index_of({}, robot_.mode_count())) {
        for (std::size_t state = 0; state < arcs_.size(); ++state) {
            const bool stands = !rules_.standing(cell_of(state), mode_of(state));
            fits_.push_back(stands);
            for (std::size_t i = 0; stands && i < motions_of(robot_).size(); ++i) {
                const Motion& motion = motions_of(robot_)[i];
                if (motion.from != mode_of(state) || rules_.moving(cell_of(state), motion)) continue;
                const double weight = rules_.weight(cell_of(state), motion);
                arcs_[state].push_back({index_of(cell_of(state) + motion.move, motion.to),
                                        weighted_cost(timing_.base_cost(robot_.commands()[i]), weight), i, weight});
            }
        }
    }

    using Costs = std::vector<Ticks>;  ///< [mode, y, x].

    double seconds(Ticks cost) const { return timing_.costs().seconds(cost); }

    /// Cost 0 wherever the robot fits one of `poses`.
    Costs marks(std::span<const Pose> poses, bool as_starts) const {
        Costs costs(arcs_.size(), forever);
        for (const Pose& pose : poses) {
            for (const std::size_t state : states_of(pose, as_starts)) costs[state] = 0;
        }
        return costs;
    }

    /// Dijkstra, ignoring any clock.
    Costs spread(Costs costs, bool backwards = false) const {
        std::vector<std::vector<Arc>> reversed(backwards ? arcs_.size() : 0);
        for (std::size_t state = 0; state < reversed.size(); ++state) {
            for (const Arc& arc : arcs_[state]) reversed[arc.to].push_back({state, arc.cost});
        }
        using Entry = std::pair<Ticks, std::size_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        for (std::size_t state = 0; state < costs.size(); ++state) {
            if (costs[state] != forever) queue.emplace(costs[state], state);
        }
        while (!queue.empty()) {
            const auto [cost, state] = queue.top();
            queue.pop();
            if (cost > costs[state]) continue;
            for (const Arc& arc : (backwards ? reversed : arcs_)[state]) {
                if (cost + arc.cost < costs[arc.to]) queue.emplace(costs[arc.to] = cost + arc.cost, arc.to);
            }
        }
        return costs;
    }

    double least(const Costs& costs, std::span<const Pose> poses) const {
        Ticks best = forever;
        for (const Pose& pose : poses) {
            for (const std::size_t state : states_of(pose, false)) best = std::min(best, costs[state]);
        }
        return seconds(best);
    }

    double static_cost(const Query& query) const {
        Costs costs = spread(marks({&query.from, 1}, true));
        for (const Pose& stop : query.via) {
            Costs there(costs.size(), forever);
            for (const std::size_t state : states_of(stop, false)) there[state] = costs[state];
            costs = spread(there);
        }
        return least(costs, query.to);
    }

protected:
    struct Arc {
        std::size_t to = 0;
        Ticks cost = 0;
        std::size_t command = 0;
        double weight = 1;
    };

    std::size_t index_of(Cell cell, int mode) const {
        return (static_cast<std::size_t>(mode) * map_.height() + cell.y) * map_.width() + cell.x;
    }
    Cell cell_of(std::size_t state) const {
        return {static_cast<int>(state % map_.width()), static_cast<int>(state / map_.width() % map_.height())};
    }
    int mode_of(std::size_t state) const { return static_cast<int>(state / map_.width() / map_.height()); }

    std::vector<std::size_t> states_of(const Pose& pose, bool as_start) const {
        const std::string& name = pose.mode.empty() && as_start ? robot_.spec().start : pose.mode;
        std::vector<std::size_t> states;
        for (int mode = 0; mode < robot_.mode_count() && map_.contains(pose.cell()); ++mode) {
            const std::size_t state = index_of(pose.cell(), mode);
            if ((name.empty() || name == robot_.modes()[mode]) && fits_[state]) states.push_back(state);
        }
        return states;
    }

    const Map& map_;
    const Robot& robot_;
    Timing timing_;
    FloorRules rules_;
    std::vector<std::vector<Arc>> arcs_;
    std::vector<bool> fits_;
};

}  // namespace gridhelm::testing
