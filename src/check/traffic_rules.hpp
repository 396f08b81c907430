#pragma once

#include <optional>
#include <span>
#include <vector>

#include "check/floor_rules.hpp"
#include "model/timetable.hpp"

namespace gridhelm {

/// The checker's reading of a schedule. It works from the closures and the other robots' trails as they were given,
/// and not from the intervals that the searches are told, so that a mistake in deriving those cannot pass both.
class TrafficRules {
public:
    /// `timetable` may be null.
    TrafficRules(const Robot& robot, const Timetable* timetable) : robot_(robot), timetable_(timetable) {}

    /// From `now` to `end`, both included. `end` may be `forever`.
    std::optional<Fault> standing(Cell at, int mode, Nanos now, Nanos end) const;
    /// After standing at its start at `now`.
    std::optional<Fault> moving(Cell at, const Motion& motion, Nanos now, Nanos end) const;

private:
    std::optional<Fault> open(Cell at, std::span<const Cell> offsets, Interval during) const;
    std::optional<Fault> swapping(Cell at, const Motion& motion, Interval during) const;
    /// The robots that ever come to a cell.
    std::vector<const Reservation*> visitors(Cell cell) const;

    const Robot& robot_;
    const Timetable* timetable_;
};

}  // namespace gridhelm
