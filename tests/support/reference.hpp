#pragma once

#include <algorithm>
#include <map>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

#include "gridhelm/planner.hpp"
#include "model/rules.hpp"

namespace gridhelm::testing {

/// Plain searches over the checker's rules, one state at a time. They share nothing with src/search.
class Reference {
public:
    explicit Reference(const Planner& planner)
        : map_(planner.map()),
          robot_(planner.robot()),
          timing_(map_, robot_, planner.options().slowdown),
          rules_(map_, robot_, timing_, nullptr),
          arcs_(index_of({}, robot_.mode_count())) {
        for (std::size_t state = 0; state < arcs_.size(); ++state) {
            const bool stands = !rules_.standing(cell_of(state), mode_of(state), 0);
            fits_.push_back(stands);
            for (std::size_t i = 0; stands && i < robot_.motions().size(); ++i) {
                const Motion& motion = robot_.motions()[i];
                if (motion.from != mode_of(state) || rules_.moving(cell_of(state), motion, 0, 1)) continue;
                const double weight = rules_.weight(cell_of(state), motion);
                arcs_[state].push_back({index_of(cell_of(state) + motion.move, motion.to),
                                        weighted_cost(timing_.base_cost(robot_.commands()[i]), weight), &motion});
            }
        }
    }

    using Costs = std::vector<Ticks>;  ///< [mode, y, x].

    const Timing& timing() const { return timing_; }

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
            for (const Arc& arc : arcs_[state]) reversed[arc.to].push_back({state, arc.cost, arc.motion});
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
        return timing_.seconds(best);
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

    /// In half ticks; `every` 0 is once.
    struct Closed {
        HalfTicks first = 0;
        HalfTicks last = 0;
        HalfTicks every = 0;
    };
    using Closures = std::map<Cell, std::vector<Closed>>;

    /// The earliest arrival, over every (state, tick). From `horizon` on, the closures and clock repeat each `period`.
    double timed_cost(const Query& query, const Closures& closures, Ticks horizon, Ticks period) const {
        const auto is_open = [&](Cell at, std::span<const Cell> offsets, HalfTicks first, HalfTicks last) {
            return std::ranges::none_of(offsets,
                                        [&](Cell offset) { return closes(closures, at + offset, first, last); });
        };
        const auto is_at = [&](std::size_t state, const Pose& pose) {
            return std::ranges::count(states_of(pose, false), state) > 0;
        };
        using Entry = std::tuple<Ticks, std::size_t, std::size_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        std::set<Entry> seen;
        const auto reach = [&](Ticks from, Ticks time, std::size_t state, std::size_t stops) {
            if (!is_open(cell_of(state), robot_.body(mode_of(state)), 2 * time, 2 * time)) return;
            queue.emplace(time, index_of(cell_of(state), rules_.mode_after(mode_of(state), from, time)), stops);
        };
        const Ticks depart = timing_.departure(query.depart);
        for (const std::size_t state : states_of(query.from, true)) reach(depart, depart, state, 0);
        while (!queue.empty()) {
            auto [now, state, stops] = queue.top();
            queue.pop();
            if (!seen.emplace(now < horizon ? now : horizon + (now - horizon) % period, state, stops).second) continue;
            const Cell cell = cell_of(state);
            const std::span<const Cell> body = robot_.body(mode_of(state));
            while (stops < query.via.size() && is_at(state, query.via[stops])) ++stops;
            const bool at_goal =
                std::ranges::any_of(query.to, [&, here = state](const Pose& to) { return is_at(here, to); });
            if (stops == query.via.size() && at_goal) {
                if (!query.stay) return timing_.seconds(now);
                if (!rules_.waiting(cell, mode_of(state), now, forever) &&
                    is_open(cell, body, 2 * now, 2 * (now + horizon + period))) {
                    return timing_.seconds(now);
                }
            }
            if (robot_.can_wait(mode_of(state)) && is_open(cell, body, 2 * now + 1, 2 * now + 1))
                reach(now, now + 1, state, stops);
            for (const Arc& arc : arcs_[state]) {
                if (is_open(cell, arc.motion->swept, 2 * now + 1, 2 * (now + arc.cost) - 1))
                    reach(now, now + arc.cost, arc.to, stops);
            }
        }
        return never;
    }

private:
    struct Arc {
        std::size_t to = 0;
        Ticks cost = 0;
        const Motion* motion = nullptr;
    };

    static bool closes(const Closures& closures, Cell cell, HalfTicks first, HalfTicks last) {
        const auto found = closures.find(cell);
        if (found == closures.end()) return false;
        for (Closed closed : found->second) {
            for (; closed.first <= last; closed.first += closed.every, closed.last += closed.every) {
                if (closed.last >= first) return true;
                if (closed.every == 0) break;
            }
        }
        return false;
    }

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
    Rules rules_;
    std::vector<std::vector<Arc>> arcs_;
    std::vector<bool> fits_;
};

}  // namespace gridhelm::testing
