#include "model/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

constexpr std::size_t most_readings = 2'000'000;
constexpr int waited = -1;

/// One way to read the claims so far.
struct Reading {
    Cell cell;
    int mode = 0;
    std::size_t stops_made = 0;
    Ticks time = 0;
    Ticks cost = 0;
    int command = waited;
    std::size_t parent = 0;

    auto state() const { return std::tie(cell, mode, stops_made, time); }
};

class Replay {
public:
    Replay(const Rules& rules, const Query& query)
        : rules_(rules), robot_(rules.robot()), timing_(rules.timing()), query_(query) {}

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
            if (may_end(readings_[i]) && (!best || readings_[i].cost < readings_[*best].cost)) best = i;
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
        const Ticks depart = timing_.departure(query_.depart);
        for (int mode = 0; mode < robot_.mode_count(); ++mode) {
            if (!named.empty() && mode != robot_.mode_index(named)) continue;
            if (faulted(rules_.standing(query_.from.cell(), mode, depart))) continue;
            add({.cell = query_.from.cell(), .mode = mode, .time = depart, .cost = depart, .parent = readings_.size()});
        }
    }

    void follow(std::size_t parent, const Claim& claim) {
        const Reading from = readings_[parent];
        bool is_command = false;
        for (int index = 0; index < std::ssize(robot_.commands()) && !claim.wait; ++index) {
            const Motion& motion = robot_.motions()[index];
            const Command& command = robot_.commands()[index];
            if (motion.from != from.mode || !same_name(command.name, claim.command)) continue;
            is_command = true;
            const double weight = rules_.weight(from.cell, motion);
            const Ticks end = from.time + timing_.duration(command, weight);
            if (faulted(rules_.moving(from.cell, motion, from.time, end))) continue;
            arrive({from.cell + motion.move, rules_.mode_after(motion.to, from.time, end), from.stops_made, end,
                    from.cost + weighted_cost(timing_.base_cost(command), weight), index, parent},
                   claim);
        }
        if (claim.wait || (same_name(claim.command, "wait") && (claim.time || !is_command))) wait(parent, claim);
    }

    void wait(std::size_t parent, const Claim& claim) {
        const Reading from = readings_[parent];
        const double seconds = claim.time ? *claim.time - timing_.seconds(from.time) : claim.wait.value_or(1);
        if (!(seconds > 0 && seconds <= limits::moment)) {
            faulted(Fault{fmt::format("it waits {} s, expected more than 0", seconds)});
            return;
        }
        const auto per_second = static_cast<double>(timing_.per_second());
        const Ticks end =
            claim.time ? std::llround(*claim.time * per_second) : from.time + round_up(seconds * per_second);
        if (faulted(rules_.waiting(from.cell, from.mode, from.time, end))) return;
        // The clock may turn it to a stop's mode in the middle of the wait.
        Reading now = from;
        for (int strikes = 0; timing_.every() > 0 && now.stops_made < query_.via.size(); ++strikes) {
            now.time = (now.time / timing_.every() + 1) * timing_.every();
            if (now.time >= end || strikes > robot_.mode_count() * std::ssize(query_.via)) break;
            now.mode = robot_.shifted(now.mode);
            while (now.stops_made < query_.via.size() && is_at(now, query_.via[now.stops_made])) ++now.stops_made;
        }
        arrive({from.cell, rules_.mode_after(from.mode, from.time, end), now.stops_made, end,
                from.cost + end - from.time, waited, parent},
               claim);
    }

    void arrive(const Reading& reading, const Claim& claim) {
        const double seconds = timing_.seconds(reading.time);
        if (claim.end && !is_at(reading, *claim.end)) {
            faulted(Fault{
                fmt::format("it ends on the cell in mode '{}', not where the plan says", robot_.modes()[reading.mode]),
                reading.cell});
        } else if (claim.time && std::abs(*claim.time - seconds) > 1e-6 + 1e-12 * seconds) {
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
        auto fault = query_.stay ? rules_.waiting(reading.cell, reading.mode, reading.time, forever) : std::nullopt;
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
        plan.depart = timing_.seconds(timing_.departure(query_.depart));
        if (!last) return verdict;
        plan.time = timing_.seconds(readings_[*last].time);
        plan.cost = timing_.seconds(readings_[*last].cost);
        std::size_t at = *last;
        for (; readings_[at].parent != at; at = readings_[at].parent) {
            const Reading& reading = readings_[at];
            plan.steps.push_back({reading.command == waited ? "wait" : robot_.commands()[reading.command].name,
                                  reading.cell.x, reading.cell.y, robot_.modes()[reading.mode],
                                  timing_.seconds(reading.time), reading.command});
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

    const Rules& rules_;
    const Robot& robot_;
    const Timing& timing_;
    const Query& query_;
    std::vector<Reading> readings_;  // A start is its own parent.
    std::size_t latest_ = 0;         // Where the readings of the last legal step begin.
    std::size_t extra_readings_ = 0;
    std::optional<Fault> fault_;
};

}  // namespace

Verdict replay(const Rules& rules, const Query& query, std::span<const Claim> claims) {
    return Replay(rules, query).run(claims);
}

}  // namespace gridhelm
