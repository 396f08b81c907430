#include "gridhelm/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/timetable.hpp"

namespace gridhelm {
namespace {

const Timetable& with_map(const Timetable* timetable) {
    if (timetable == nullptr) throw InputError("this schedule has no map; take one from a planner's schedule()");
    return *timetable;
}

void require_on_map(Cell size, Cell cell) {
    if (cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y) return;
    throw InputError(fmt::format("cell {},{} is off the map, which is {} x {}", cell.x, cell.y, size.x, size.y));
}

/// With both ends. A later round of a closure may end past the end of time, and must not pass for one that never ends.
Interval closed_interval(double from, double to) {
    return {std::min(2 * to_nanos(from), forever - 2), to == never ? forever : std::min(2 * to_nanos(to), forever - 2)};
}

/// How many of a closure's periods make whole microseconds. Each of those is stored as a closure of its own, so that
/// a period of a third of a second does not drift.
int rounds_to_whole_micros(double every) {
    constexpr int most_rounds = 1000;
    if (every == static_cast<double>(static_cast<int>(every))) return 1;
    for (int rounds = 1; rounds <= most_rounds && rounds * every <= limits::moment; ++rounds) {
        const double micros = rounds * every * 1e6;
        if (micros > 0.5 && is_whole(micros)) return rounds;
    }
    throw LimitError(fmt::format("the period is {} s, expected whole microseconds", every));
}

/// One that lasts as long as its period never opens again.
bool recurs(const Closure& closure) {
    return closure.every && closure.to != never && closure.to - closure.from < *closure.every - 1e-9;
}

Interval only_interval(const Closure& closure) {
    return closed_interval(closure.from, closure.every ? never : closure.to);
}

void add_periodic(Timetable& timetable, const Closure& closure, double every) {
    const int rounds = rounds_to_whole_micros(every);
    for (int round = 0; round < rounds; ++round) {
        timetable.close(closure.cell, closed_interval(closure.from + round * every, closure.to + round * every),
                        2 * to_nanos(rounds * every));
    }
}

/// Sorts them, and joins the intervals of one resource that touch, so that a robot standing still is one entry.
void merge(std::vector<Hold>& holds) {
    std::ranges::sort(holds, {}, [](const Hold& hold) { return std::pair(hold.resource, hold.interval.first); });
    std::size_t kept = 0;
    for (const Hold& hold : holds) {
        if (hold.interval.last < hold.interval.first) continue;
        Hold* before = kept > 0 && holds[kept - 1].resource == hold.resource ? &holds[kept - 1] : nullptr;
        if (before != nullptr && hold.interval.first <= before->interval.last + 1) {
            before->interval.last = std::max(before->interval.last, hold.interval.last);
        } else {
            holds[kept++] = hold;
        }
    }
    holds.resize(kept);
}

std::vector<Hold> holds_of(const Trail& trail, Conflicts conflicts, Cell map_size) {
    std::vector<Hold> holds;
    const auto hold = [&](std::span<const Cell> cells, Interval interval) {
        for (const Cell cell : cells) {
            require_on_map(map_size, cell);
            holds.push_back({{cell}, interval});
        }
    };
    Moment now = 2 * checked_nanos(trail.depart, "the plan's departure");
    const std::vector<Cell>* body = &trail.body;
    hold(*body, {0, now});
    for (const Trail::Leg& leg : trail.legs) {
        const Moment end = 2 * checked_nanos(leg.time, "a step's time");
        if (end < now) {
            throw InputError(
                fmt::format("a step ends at {}, before it starts at {}", leg.time, static_cast<double>(now) / 2e9));
        }
        const Interval between{now + 1, end - 1};
        hold(leg.through, between);
        if (conflicts == Conflicts::swept) {
            hold(*body, between);
            hold(leg.body, {std::min(between.first, end), end});
        } else {
            for (const Cell cell : leg.body) {
                const bool stays = std::ranges::find(*body, cell) != body->end();
                hold({&cell, 1}, {stays ? now : end, end});
            }
            for (const Resource transfer : transfers_of(*body, leg.body, leg.through, leg.crossings))
                holds.push_back({transfer.reversed(), between});
        }
        body = &leg.body;
        now = end;
    }
    hold(*body, {now, forever});
    merge(holds);
    return holds;
}

}  // namespace

Schedule::Schedule(const Map& map) : timetable_(std::make_shared<Timetable>(map.width(), map.height())) {}

bool Schedule::empty() const { return !timetable_ || timetable_->empty(); }

Timetable& Schedule::own_timetable() {
    with_map(timetable_.get());
    if (timetable_.use_count() > 1) timetable_ = std::make_shared<Timetable>(*timetable_);
    return *timetable_;
}

void Schedule::validate(const Closure& closure) const {
    require_on_map(with_map(timetable_.get()).size(), closure.cell);
    require_moment(closure.from, "the closure's start");
    if (closure.to < closure.from) {
        throw InputError(fmt::format("the closure ends at {}, before it starts at {}", closure.to, closure.from));
    }
    if (closure.to != never) require_moment(closure.to, "the closure's end");
    if (!closure.every) return;
    if (!(*closure.every > 0 && *closure.every <= limits::moment)) {
        throw InputError(
            fmt::format("the period is {}, expected above 0 and at most {} seconds", *closure.every, limits::moment));
    }
    if (recurs(closure)) rounds_to_whole_micros(*closure.every);
}

void Schedule::close(const Closure& closure) { close(std::span(&closure, 1)); }

void Schedule::close(std::span<const Closure> closures) {
    // Cell by cell and in order of their starts, each goes to the end of a list that is still in the cache.
    std::vector<Hold> single;
    for (const Closure& closure : closures) {
        validate(closure);
        if (!recurs(closure)) single.push_back({{closure.cell}, only_interval(closure)});
    }
    merge(single);
    Timetable& timetable = own_timetable();
    for (const auto& [resource, interval] : single) timetable.close(resource.cell, interval);
    for (const Closure& closure : closures) {
        if (closure.every && recurs(closure)) add_periodic(timetable, closure, *closure.every);
    }
}

Schedule::Ticket Schedule::reserve(Trail trail, Conflicts conflicts) {
    // No two schedules give out the same ticket, so none can take another's for its own.
    static std::atomic<Ticket> last_ticket = 0;
    const std::vector<Hold> holds = holds_of(trail, conflicts, with_map(timetable_.get()).size());
    const Ticket ticket = ++last_ticket;
    own_timetable().reserve(ticket, {std::move(trail), conflicts}, holds);
    return ticket;
}

Schedule::Ticket Schedule::reserve(const Plan& plan, const Robot& robot, Conflicts conflicts) {
    return reserve(trail_of(plan, robot), conflicts);
}

void Schedule::release(Ticket ticket) {
    if (!timetable_ || timetable_->reservation(ticket) == nullptr) {
        throw InputError(fmt::format(
            "this schedule holds no reservation {}; it is another schedule's, or has been released", ticket));
    }
    own_timetable().release(ticket);
}

}  // namespace gridhelm
