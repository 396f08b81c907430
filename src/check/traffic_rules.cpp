#include "check/traffic_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

namespace gridhelm {
namespace {

bool has(std::span<const Cell> cells, Cell cell) { return std::ranges::find(cells, cell) != cells.end(); }

/// The first moment that both hold, or `forever`.
Moment first_of_both(Interval a, Interval b) {
    const Moment first = std::max(a.first, b.first);
    return first <= std::min(a.last, b.last) ? first : forever;
}

/// Calls `each` with the body before a leg, the leg, and all that lies strictly between its ends, for each leg of
/// the trail that touches `during`.
template <class Each>
void for_legs(const Trail& trail, Interval during, const Each& each) {
    const auto end_of = [](const Trail::Leg& leg) { return 2 * to_nanos(leg.time); };
    for (auto leg = std::ranges::lower_bound(trail.legs, during.first, {}, end_of); leg != trail.legs.end(); ++leg) {
        const bool is_first = leg == trail.legs.begin();
        const Moment start = is_first ? 2 * to_nanos(trail.depart) : end_of(leg[-1]);
        if (start > during.last) return;
        each(is_first ? trail.body : leg[-1].body, *leg, Interval{start + 1, end_of(*leg) - 1});
    }
}

/// The first moment of `during` at which another robot holds the cell, or `forever`.
Moment first_held(const Reservation& other, Cell cell, Interval during) {
    const Trail& trail = other.trail;
    Moment first = forever;
    const auto held_if = [&](bool holds, Interval interval) {
        if (holds) first = std::min(first, first_of_both(interval, during));
    };
    held_if(has(trail.body, cell), {0, 2 * to_nanos(trail.depart)});
    for_legs(trail, during, [&](const std::vector<Cell>& body, const Trail::Leg& leg, Interval between) {
        const bool before = has(body, cell);
        const bool after = has(leg.body, cell);
        held_if(has(leg.through, cell) || (other.conflicts == Conflicts::swept ? before || after : before && after),
                between);
        held_if(after, {between.last + 1, between.last + 1});
    });
    const bool moves = !trail.legs.empty();
    held_if(has(moves ? trail.legs.back().body : trail.body, cell),
            {2 * to_nanos(moves ? trail.legs.back().time : trail.depart), forever});
    return first;
}

Moment first_closed(const Timetable::Entry& entry, Interval during) {
    Moment first = forever;
    for (const Timetable::Once& once : entry.once) {
        if (once.ticket == 0) first = std::min(first, first_of_both(once.interval, during));
    }
    for (const auto& [interval, period] : entry.periodic) {
        const Moment last_begun = during.first < interval.first ? 0 : (during.first - interval.first) / period * period;
        for (const Moment later : {last_begun, last_begun + period})
            first = std::min(first, first_of_both({interval.first + later, interval.last + later}, during));
    }
    return first;
}

/// One command of one robot, in the cells of the map.
struct Stride {
    std::set<Cell> first;
    std::set<Cell> last;
    std::set<Cell> swept;
    std::set<Cell> directions;  // In which its reference point crosses borders.

    Stride(std::span<const Cell> before, const Trail::Leg& leg)
        : first(before.begin(), before.end()),
          last(leg.body.begin(), leg.body.end()),
          swept(leg.through.begin(), leg.through.end()) {
        swept.insert(first.begin(), first.end());
        swept.insert(last.begin(), last.end());
        for (const Border border : leg.crossings) directions.insert(step_of(border.direction));
    }

    /// Whether a part of the body goes from one of its swept cells to another.
    bool goes(Cell from, Cell to) const {
        const Cell way = to - from;
        if (directions.contains(way)) return true;
        if (!first.contains(from) || last.contains(from) || first.contains(to) || last.empty()) return false;
        const Cell shift = *last.begin() - *first.begin();
        if (first.size() == last.size() && std::ranges::all_of(first, [&](Cell c) { return last.contains(c + shift); }))
            return way == shift;
        const bool jumps = std::ranges::all_of(swept, [&](Cell c) { return first.contains(c) || last.contains(c); });
        return jumps || (std::abs(way.x) <= 1 && std::abs(way.y) <= 1);
    }
};

/// A cell that `own` leaves for one from which `other` comes to it.
std::optional<Cell> swapped_cell(const Stride& own, const Stride& other) {
    std::vector<Cell> shared;
    std::ranges::set_intersection(own.swept, other.swept, std::back_inserter(shared));
    for (const Cell from : shared) {
        if (std::ranges::any_of(shared, [&](Cell to) { return own.goes(from, to) && other.goes(to, from); }))
            return from;
    }
    return std::nullopt;
}

}  // namespace

std::vector<const Reservation*> TrafficRules::visitors(Cell cell) const {
    std::vector<const Reservation*> others;
    if (const Timetable::Entry* entry = timetable_->entry(cell)) {
        for (const Timetable::Once& once : entry->once) {
            if (once.ticket != 0) others.push_back(timetable_->reservation(once.ticket));
        }
    }
    return others;
}

std::optional<Fault> TrafficRules::open(Cell at, std::span<const Cell> offsets, Interval during) const {
    for (const Cell offset : offsets) {
        const Cell cell = at + offset;
        const Timetable::Entry* entry = timetable_->entry(cell);
        if (entry == nullptr) continue;
        const Moment closed = first_closed(*entry, during);
        Moment first = closed;
        for (const Reservation* other : visitors(cell)) first = std::min(first, first_held(*other, cell, during));
        if (first >= forever) continue;
        return Fault{fmt::format("the cell is {} {} {} s", first == closed ? "closed" : "held by another robot",
                                 first % 2 == 0 ? "at" : "just after", TimeGrid(nanos_per_second).seconds(first / 2)),
                     cell};
    }
    return std::nullopt;
}

std::optional<Fault> TrafficRules::swapping(Cell at, const Motion& motion, Interval during) const {
    std::vector<Cell> first;
    Trail::Leg leg{.body = {}, .through = {}, .crossings = motion.crossings};
    for (const Cell offset : robot_.body(motion.from)) first.push_back(at + offset);
    for (const Cell offset : robot_.body(motion.to)) leg.body.push_back(at + motion.move + offset);
    for (const Cell offset : motion.swept) leg.through.push_back(at + offset);

    std::optional<Cell> swapped;
    for (const Cell cell : leg.through) {
        for (const Reservation* other : visitors(cell)) {
            if (other->conflicts != Conflicts::lorr) continue;
            for_legs(other->trail, during, [&](const std::vector<Cell>& body, const Trail::Leg& its, Interval between) {
                const bool meets = first_of_both(between, during) < forever && (has(body, cell) || has(its.body, cell));
                if (meets && !swapped) swapped = swapped_cell(Stride(first, leg), Stride(body, its));
            });
        }
        if (swapped) return Fault{"it swaps places with another robot, which takes the cell", swapped};
    }
    return std::nullopt;
}

std::optional<Fault> TrafficRules::standing(Cell at, int mode, Nanos now, Nanos end) const {
    if (timetable_ == nullptr) return std::nullopt;
    return open(at, robot_.body(mode), {2 * now, end >= forever ? forever : 2 * end});
}

std::optional<Fault> TrafficRules::moving(Cell at, const Motion& motion, Nanos now, Nanos end) const {
    if (timetable_ == nullptr) return std::nullopt;
    const Interval between{2 * now + 1, 2 * end - 1};
    if (auto fault = swapping(at, motion, between)) return fault;
    if (auto fault = open(at, motion.swept, between)) return fault;
    return standing(at + motion.move, motion.to, end, end);
}

}  // namespace gridhelm
