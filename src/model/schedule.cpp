#include "gridhelm/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"
#include "model/timetable.hpp"

namespace gridhelm {
namespace {

constexpr int most_rounds = 1000;

void require_on_map(const Timetable& timetable, Cell cell) {
    if (cell.x >= 0 && cell.y >= 0 && cell.x < timetable.width() && cell.y < timetable.height()) return;
    throw InputError(fmt::format("cell {},{} is off the map, which is {} x {}", cell.x, cell.y, timetable.width(),
                                 timetable.height()));
}

void require_moment(double seconds, std::string_view what) {
    if (seconds >= 0 && seconds <= limits::moment) return;
    throw InputError(fmt::format("{} is {}, expected 0 to {} seconds", what, seconds, limits::moment));
}

double in_ticks(const Timetable& timetable, double seconds) {
    return seconds * static_cast<double>(timetable.ticks_per_second());
}

/// Rounded outwards to ticks.
Spell closed_spell(const Timetable& timetable, double from, double to) {
    return {2 * round_down(in_ticks(timetable, from)),
            std::isinf(to) ? forever : 2 * round_up(in_ticks(timetable, to))};
}

Spell open_spell(const Timetable& timetable, double from, double to) {
    const Spell closed = closed_spell(timetable, from, to);
    return {closed.first + 1, closed.last - 1};
}

/// How many of a closure's periods make a whole number of ticks. Each of those rounds outwards in its own way.
int rounds_to_whole_ticks(const Timetable& timetable, const Closure& closure) {
    if (!closure.every || closure.to - closure.from >= *closure.every) return 0;
    for (int rounds = 1; rounds <= most_rounds; ++rounds) {
        const double ticks = in_ticks(timetable, rounds * *closure.every);
        if (ticks > 0.5 && ticks < limits::ticks && is_whole(ticks)) return rounds;
    }
    throw LimitError(fmt::format("the period is {} s, expected whole milliseconds", *closure.every));
}

void add_closure(Timetable& timetable, const Closure& closure) {
    const int rounds = rounds_to_whole_ticks(timetable, closure);
    if (rounds == 0)
        timetable.close(closure.cell, closed_spell(timetable, closure.from, closure.every ? never : closure.to));
    const double every = closure.every.value_or(0);
    const HalfTicks period = 2 * round_up(in_ticks(timetable, rounds * every));
    for (int round = 0; round < rounds; ++round) {
        timetable.close(closure.cell, closed_spell(timetable, closure.from + round * every, closure.to + round * every),
                        period);
    }
}

/// Joins the spells of one gate that touch, so that a robot standing still is one entry.
void merge(std::vector<Timetable::Hold>& holds) {
    std::ranges::sort(holds, {}, [](const Timetable::Hold& hold) { return std::pair(hold.gate, hold.spell.first); });
    std::size_t kept = 0;
    for (const Timetable::Hold& hold : holds) {
        if (hold.spell.last < hold.spell.first) continue;
        if (kept > 0 && holds[kept - 1].gate == hold.gate && hold.spell.first <= holds[kept - 1].spell.last + 1) {
            holds[kept - 1].spell.last = std::max(holds[kept - 1].spell.last, hold.spell.last);
        } else {
            holds[kept++] = hold;
        }
    }
    holds.resize(kept);
}

}  // namespace

Schedule::Schedule(const Map& map, std::int64_t ticks_per_second)
    : timetable_(std::make_unique<Timetable>(map.width(), map.height(), ticks_per_second)) {
    if (ticks_per_second >= 1 && ticks_per_second <= limits::ticks_per_second) return;
    throw InputError(
        fmt::format("ticks_per_second is {}, expected 1 to {}", ticks_per_second, limits::ticks_per_second));
}

Schedule::Schedule(const Schedule& other) : timetable_(std::make_unique<Timetable>(*other.timetable_)) {}
Schedule::Schedule(Schedule&& other) noexcept = default;
Schedule::~Schedule() = default;

Schedule& Schedule::operator=(Schedule other) noexcept {
    timetable_.swap(other.timetable_);
    return *this;
}

bool Schedule::empty() const { return timetable_->empty(); }

void Schedule::validate(const Closure& closure) const {
    require_on_map(*timetable_, closure.cell);
    require_moment(closure.from, "the closure's start");
    if (closure.to < closure.from) {
        throw InputError(fmt::format("the closure ends at {}, before it starts at {}", closure.to, closure.from));
    }
    if (closure.to != never) require_moment(closure.to, "the closure's end");
    if (closure.every && !(*closure.every > 0 && *closure.every <= limits::moment)) {
        throw InputError(
            fmt::format("the period is {}, expected above 0 and at most {} seconds", *closure.every, limits::moment));
    }
    rounds_to_whole_ticks(*timetable_, closure);
}

void Schedule::close(const Closure& closure) {
    validate(closure);
    add_closure(*timetable_, closure);
}

void Schedule::close(std::span<const Closure> closures) {
    // Cell by cell and in order of their starts, each goes to the end of a list that is still in the cache.
    std::vector<Timetable::Hold> single;
    for (const Closure& closure : closures) {
        validate(closure);
        if (!closure.every)
            single.push_back({gate_of(closure.cell), closed_spell(*timetable_, closure.from, closure.to)});
    }
    merge(single);
    for (const auto& [gate, spell] : single) timetable_->close(cell_of(gate), spell);
    for (const Closure& closure : closures) {
        if (closure.every) add_closure(*timetable_, closure);
    }
}

Schedule::Ticket Schedule::reserve(const Trail& trail, Conflicts conflicts) {
    const Timetable& table = *timetable_;
    std::vector<Timetable::Hold> holds;
    const auto hold = [&](std::span<const Cell> cells, Spell spell) {
        for (const Cell cell : cells) {
            require_on_map(table, cell);
            holds.push_back({gate_of(cell), spell});
        }
    };

    require_moment(trail.depart, "the plan's departure");
    hold(trail.body, closed_spell(table, 0, trail.depart));
    std::span<const Cell> body = trail.body;
    double now = trail.depart;
    for (const Trail::Leg& leg : trail.legs) {
        require_moment(leg.time, "a step's time");
        if (leg.time < now) throw InputError(fmt::format("a step ends at {}, before it starts at {}", leg.time, now));
        const Spell between = open_spell(table, now, leg.time);
        hold(leg.through, between);
        hold(leg.body, closed_spell(table, leg.time, leg.time));
        if (conflicts == Conflicts::swept) {
            hold(body, between);
            hold(leg.body, between);
        } else {
            for (const Cell cell : leg.body) {
                if (std::ranges::find(body, cell) != body.end()) hold({&cell, 1}, between);
            }
            for (const Border crossing : leg.crossings) {
                require_on_map(table, crossing.cell);
                require_on_map(table, reversed(crossing).cell);
                holds.push_back({gate_of(reversed(crossing)), between});
            }
        }
        body = leg.body;
        now = leg.time;
    }
    hold(body, closed_spell(table, now, never));
    merge(holds);
    return timetable_->reserve(holds);
}

Schedule::Ticket Schedule::reserve(const Plan& plan, const Robot& robot, Conflicts conflicts) {
    return reserve(trail_of(plan, robot), conflicts);
}

void Schedule::release(Ticket ticket) {
    if (!timetable_->release(ticket)) throw InputError(fmt::format("this schedule holds no reservation {}", ticket));
}

}  // namespace gridhelm
