#include "check/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "check/stopwatch.hpp"
#include "check/traffic_rules.hpp"
#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

constexpr std::size_t most_readings = 2'000'000;
constexpr int waited = -1;

using Time = Stopwatch::Time;

/// One way to read the claims so far.
struct Reading {
    Cell cell;
    int mode = 0;
    std::size_t stops_made = 0;
    Time time = 0;
    Ticks cost = 0;  // Of its commands.
    Time idle = 0;   // The departure and the waits.
    int command = waited;
    std::size_t parent = 0;

    auto state() const { return std::tie(cell, mode, stops_made, time); }
};

class Replay {
public:
    Replay(const Map& map, const Robot& robot, const Timing& timing, const Query& query)
        : floor_(map, robot),
          traffic_(robot, query.schedule.empty() ? nullptr : timetable_in(query.schedule)),
          stopwatch_(robot, timing),
          robot_(robot),
          timing_(timing),
          query_(query),
          depart_(stopwatch_.departure(checked_nanos(query.depart, "the departure"))) {}

    Verdict run(std::span<const Claim> claims) {
        begin();
        if (readings_.empty()) return refuse("the robot cannot start there: ", std::nullopt);
        for (std::size_t step = 0; step < claims.size(); ++step) {
            const std::size_t end = readings_.size();
            fault_.reset();
            for (std::size_t i = latest_; i < end; ++i) follow(i, claims[step]);
            if (readings_.size() == end) return refuse("", step, claims[step].command);
            latest_ = end;
            keep_distinct();
        }
        fault_.reset();
        std::optional<std::size_t> best;
        for (std::size_t i = latest_; i < readings_.size(); ++i) {
            if (may_end(readings_[i]) && (!best || cost_of(readings_[i]) < cost_of(readings_[*best]))) best = i;
        }
        if (!best) return refuse("", std::nullopt);
        Verdict verdict = verdict_up_to(*best);
        verdict.legal = true;
        verdict.replayed.status = Status::ok;
        return verdict;
    }

private:
    bool is_at(const Reading& reading, const Pose& pose) const {
        return reading.cell == pose.cell() && (pose.mode.empty() || robot_.mode_index(pose.mode) == reading.mode);
    }

    double cost_of(const Reading& reading) const {
        if (timing_.time_is_cost()) return stopwatch_.seconds(reading.time);
        return timing_.costs().seconds_after(stopwatch_.nanos(reading.idle), reading.cost);
    }

    /// For the schedule; without one, a plan may go on for longer than nanoseconds can count.
    Nanos nanos(Time time) const { return query_.schedule.empty() ? 0 : stopwatch_.nanos(time); }

    /// Without an `end`, for ever.
    std::optional<Fault> waiting(const Reading& from, std::optional<Time> end) const {
        // After as many strikes as there are modes, they repeat.
        int mode = from.mode;
        std::optional<Time> since = from.time;
        for (int strikes = 0; strikes <= robot_.mode_count() && since && (!end || *since < *end); ++strikes) {
            if (!robot_.can_wait(mode)) return Fault{fmt::format("it cannot wait in mode '{}'", robot_.modes()[mode])};
            mode = robot_.shifted(mode);
            since = stopwatch_.next_strike(*since);
        }
        return traffic_.standing(from.cell, from.mode, nanos(from.time), end ? nanos(*end) : forever);
    }

    /// Keeps the first fault, and says whether there was one.
    bool faulted(std::optional<Fault> fault) {
        if (!fault) return false;
        if (!fault_) fault_ = std::move(fault);
        return true;
    }

    void add(Reading reading) {
        while (reading.stops_made < query_.via.size() && is_at(reading, query_.via[reading.stops_made])) {
            ++reading.stops_made;
        }
        if (reading.cost > limits::ticks) throw LimitError("the plan's cost is past the limit of 2^52 ticks");
        readings_.push_back(reading);
    }

    void begin() {
        const std::string& named = query_.from.mode.empty() ? robot_.spec().start : query_.from.mode;
        const Cell cell = query_.from.cell();
        for (int mode = 0; mode < robot_.mode_count(); ++mode) {
            if (!named.empty() && mode != robot_.mode_index(named)) continue;
            if (faulted(floor_.standing(cell, mode)) ||
                faulted(traffic_.standing(cell, mode, nanos(depart_), nanos(depart_))))
                continue;
            add({.cell = cell, .mode = mode, .time = depart_, .idle = depart_, .parent = readings_.size()});
        }
    }

    void follow(std::size_t parent, const Claim& claim) {
        const Reading from = readings_[parent];
        bool is_command = false;
        for (int index = 0; index < std::ssize(robot_.commands()) && !claim.wait; ++index) {
            const Motion& motion = motions_of(robot_)[index];
            const Command& command = robot_.commands()[index];
            if (motion.from != from.mode || !same_name(command.name, claim.command)) continue;
            is_command = true;
            if (faulted(floor_.moving(from.cell, motion))) continue;
            const double weight = floor_.weight(from.cell, motion);
            const Ticks cost = weighted_cost(timing_.base_cost(command), weight);
            const Time end = stopwatch_.end_of(command, cost, weight, from.time, claim.time);
            if (faulted(traffic_.moving(from.cell, motion, nanos(from.time), nanos(end)))) continue;
            arrive({from.cell + motion.move, stopwatch_.mode_after(motion.to, from.time, end), from.stops_made, end,
                    from.cost + cost, from.idle, index, parent},
                   claim);
        }
        if (claim.wait || (same_name(claim.command, "wait") && (claim.time || !is_command))) wait(parent, claim);
    }

    void wait(std::size_t parent, const Claim& claim) {
        const Reading from = readings_[parent];
        const double seconds = claim.time ? *claim.time - stopwatch_.seconds(from.time) : claim.wait.value_or(1);
        if (!(seconds > 0 && seconds <= limits::moment)) {
            faulted(Fault{fmt::format("it waits {} s, expected more than 0", seconds)});
            return;
        }
        const Time end =
            std::max(claim.time ? stopwatch_.from_seconds(*claim.time) : from.time + stopwatch_.from_seconds(seconds),
                     from.time + 1);
        if (faulted(waiting(from, end))) return;
        // The clock may turn it to a stop's mode in the middle of the wait.
        Reading now = from;
        for (int strikes = 0; strikes <= robot_.mode_count() * std::ssize(query_.via); ++strikes) {
            now.time = stopwatch_.next_strike(now.time).value_or(end);
            if (now.time >= end || now.stops_made == query_.via.size()) break;
            now.mode = robot_.shifted(now.mode);
            while (now.stops_made < query_.via.size() && is_at(now, query_.via[now.stops_made])) ++now.stops_made;
        }
        arrive({from.cell, stopwatch_.mode_after(from.mode, from.time, end), now.stops_made, end, from.cost,
                from.idle + end - from.time, waited, parent},
               claim);
    }

    void arrive(const Reading& reading, const Claim& claim) {
        const double seconds = stopwatch_.seconds(reading.time);
        if (claim.end && !is_at(reading, *claim.end)) {
            faulted(Fault{
                fmt::format("it ends on the cell in mode '{}', not where the plan says", robot_.modes()[reading.mode]),
                reading.cell});
        } else if (claim.time && !is_same_time(*claim.time, seconds)) {
            faulted(Fault{fmt::format("it ends at {} s, not at {} s", seconds, *claim.time)});
        } else {
            add(reading);
        }
    }

    void keep_distinct() {
        const auto first = readings_.begin() + static_cast<std::ptrdiff_t>(latest_);
        std::stable_sort(first, readings_.end(), [](const Reading& a, const Reading& b) {
            return std::tuple(a.state(), a.cost) < std::tuple(b.state(), b.cost);
        });
        const auto same = [](const Reading& a, const Reading& b) { return a.state() == b.state(); };
        readings_.erase(std::unique(first, readings_.end(), same), readings_.end());
        extra_readings_ += readings_.size() - latest_ - 1;
        if (extra_readings_ > most_readings) {
            throw LimitError(
                "the commands' names can be read in too many ways; give the plan as JSON, with its states");
        }
    }

    bool may_end(const Reading& reading) {
        if (reading.stops_made < query_.via.size()) {
            return !faulted(Fault{fmt::format("it misses stop {}, which is on the cell", reading.stops_made + 1),
                                  query_.via[reading.stops_made].cell()});
        }
        if (!query_.to.empty() && std::ranges::none_of(query_.to, [&](const Pose& to) { return is_at(reading, to); })) {
            return !faulted(Fault{
                fmt::format("it ends on the cell in mode '{}', which is not a goal", robot_.modes()[reading.mode]),
                reading.cell});
        }
        auto fault = query_.stay ? waiting(reading, std::nullopt) : std::nullopt;
        if (fault) fault->reason.insert(0, "it cannot stay at its goal: ");
        return !faulted(std::move(fault));
    }

    Verdict verdict_up_to(std::optional<std::size_t> last) const {
        Verdict verdict;
        Plan& plan = verdict.replayed;
        plan.start = query_.from;
        plan.goals = query_.to;
        plan.via = query_.via;
        plan.stay = query_.stay;
        plan.depart = stopwatch_.seconds(depart_);
        if (!last) return verdict;
        plan.time = stopwatch_.seconds(readings_[*last].time);
        plan.cost = cost_of(readings_[*last]);
        std::size_t at = *last;
        for (; readings_[at].parent != at; at = readings_[at].parent) {
            const Reading& reading = readings_[at];
            plan.steps.push_back({reading.command == waited ? "wait" : robot_.commands()[reading.command].name,
                                  reading.cell.x, reading.cell.y, robot_.modes()[reading.mode],
                                  stopwatch_.seconds(reading.time), reading.command});
        }
        std::ranges::reverse(plan.steps);
        plan.start.mode = robot_.modes()[readings_[at].mode];
        return verdict;
    }

    std::string no_such_command(const std::string& name) const {
        std::vector<std::string> names{"wait"};
        for (const Command& command : robot_.commands()) {
            names.push_back(command.name);
            if (!same_name(command.name, name)) continue;
            return fmt::format("there is no '{}' in mode '{}'", name, robot_.modes()[readings_[latest_].mode]);
        }
        sort_unique(names);
        return unknown_name("command", name, names);
    }

    Verdict refuse(const std::string& prefix, std::optional<std::size_t> step, const std::string& command = {}) const {
        Verdict verdict = verdict_up_to(readings_.empty() ? std::nullopt : std::optional(latest_));
        verdict.step = step;
        verdict.reason = prefix + (fault_ ? fault_->reason : no_such_command(command));
        if (fault_) verdict.cell = fault_->cell;
        return verdict;
    }

    FloorRules floor_;
    TrafficRules traffic_;
    Stopwatch stopwatch_;
    const Robot& robot_;
    const Timing& timing_;
    const Query& query_;
    Time depart_;
    std::vector<Reading> readings_;  // A start is its own parent.
    std::size_t latest_ = 0;         // Where the readings of the last legal step begin.
    std::size_t extra_readings_ = 0;
    std::optional<Fault> fault_;
};

}  // namespace

Verdict replay(const Map& map, const Robot& robot, const Timing& timing, const Query& query,
               std::span<const Claim> claims) {
    return Replay(map, robot, timing, query).run(claims);
}

}  // namespace gridhelm
