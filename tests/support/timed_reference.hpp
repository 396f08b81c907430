#pragma once

#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "check/traffic_rules.hpp"
#include "support/reference.hpp"

namespace gridhelm::testing {

/// A time-expanded search that knows nothing of a planner's ticks. The test names a *beat*, of which all its own times
/// are multiples: the commands', the clock's, the closures', the other robots' and the departure.
class TimedReference : Reference {
public:
    TimedReference(const Planner& planner, double beats_per_second)
        : Reference(planner), per_second_(beats_per_second), schedule_(planner.schedule()), others_(schedule_) {
        if (robot_.spec().clock) period_ = every_ = beats(robot_.spec().clock->every);
    }

    /// The same closures and robots, for the planner.
    const Schedule& schedule() const { return schedule_; }
    double seconds(Ticks beats) const { return static_cast<double>(beats) / per_second_; }

    /// In beats; a negative `last` is for ever, and `every` 0 is once.
    void close(Cell cell, Ticks first, Ticks last, Ticks every = 0) {
        schedule_.close({cell, seconds(first), last < 0 ? never : seconds(last),
                         every == 0 ? std::nullopt : std::optional(seconds(every))});
        closures_[cell].push_back({2 * first, last < 0 ? forever : 2 * last, 2 * every});
        horizon_ = std::max({horizon_, first + 1, last + 1});
        if (every > 0) period_ = std::lcm(period_, every);
    }

    void reserve(const Trail& trail, Conflicts conflicts) {
        schedule_.reserve(trail, conflicts);
        others_.reserve(trail, conflicts);
        horizon_ = std::max(horizon_, beats(trail.legs.empty() ? trail.depart : trail.legs.back().time) + 1);
    }

    /// The earliest arrival, over every (state, beat).
    double earliest(const Query& query) const {
        const TrafficRules others(robot_, timetable_in(others_));
        const auto nanos = [&](Ticks time) { return to_nanos(seconds(time)); };
        const auto can_stand = [&](std::size_t state, Ticks from, Ticks until) {
            return is_open(cell_of(state), robot_.body(mode_of(state)), 2 * from, 2 * until) &&
                   !others.standing(cell_of(state), mode_of(state), nanos(from), nanos(until));
        };
        using Entry = std::tuple<Ticks, std::size_t, std::size_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        std::set<Entry> seen;
        const auto reach = [&](Ticks from, Ticks time, std::size_t state, std::size_t stops) {
            const int mode =
                every_ == 0 ? mode_of(state) : robot_.shifted(mode_of(state), time / every_ - from / every_);
            if (can_stand(state, time, time)) queue.emplace(time, index_of(cell_of(state), mode), stops);
        };
        for (const std::size_t state : states_of(query.from, true))
            reach(beats(query.depart), beats(query.depart), state, 0);
        while (!queue.empty()) {
            auto [now, state, stops] = queue.top();
            queue.pop();
            // From the horizon on, the closures and the clock repeat.
            if (!seen.emplace(now < horizon_ ? now : horizon_ + (now - horizon_) % period_, state, stops).second)
                continue;
            while (stops < query.via.size() && is_at(state, {&query.via[stops], 1})) ++stops;
            if (stops == query.via.size() && is_at(state, query.to) &&
                (!query.stay || (waits_for_ever(mode_of(state)) && can_stand(state, now, now + horizon_ + period_))))
                return seconds(now);
            if (robot_.can_wait(mode_of(state)) && can_stand(state, now, now + 1)) reach(now, now + 1, state, stops);
            for (const Arc& arc : arcs_[state]) {
                const Command& command = robot_.commands()[arc.command];
                const Motion& motion = motions_of(robot_)[arc.command];
                const Ticks end = now + beats(command.time * command.penalty * arc.weight);
                if (is_open(cell_of(state), motion.swept, 2 * now + 1, 2 * end - 1) &&
                    !others.moving(cell_of(state), motion, nanos(now), nanos(end)))
                    reach(now, end, arc.to, stops);
            }
        }
        return never;
    }

private:
    /// In half beats.
    struct Closed {
        Moment first = 0;
        Moment last = 0;
        Moment every = 0;
    };

    Ticks beats(double time) const { return std::llround(time * per_second_); }

    bool is_at(std::size_t state, std::span<const Pose> poses) const {
        return std::ranges::any_of(
            poses, [&](const Pose& pose) { return std::ranges::count(states_of(pose, false), state) > 0; });
    }

    bool waits_for_ever(int mode) const {
        for (int strikes = 0; strikes < robot_.mode_count(); ++strikes) {
            if (!robot_.can_wait(robot_.shifted(mode, strikes))) return false;
        }
        return true;
    }

    bool is_open(Cell at, std::span<const Cell> offsets, Moment first, Moment last) const {
        for (const Cell offset : offsets) {
            const auto found = closures_.find(at + offset);
            if (found == closures_.end()) continue;
            for (Closed closed : found->second) {
                for (; closed.first <= last; closed.first += closed.every, closed.last += closed.every) {
                    if (closed.last >= first) return false;
                    if (closed.every == 0) break;
                }
            }
        }
        return true;
    }

    double per_second_;
    Schedule schedule_;
    Schedule others_;
    std::map<Cell, std::vector<Closed>> closures_;
    Ticks every_ = 0;
    Ticks horizon_ = 0;
    Ticks period_ = 1;
};

}  // namespace gridhelm::testing
