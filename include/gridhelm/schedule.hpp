#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridhelm/map.hpp"
#include "gridhelm/robot.hpp"

namespace gridhelm {

struct Plan;

/// A cell that is closed at every moment from `from` to `to`, both included, and again each `every` seconds.
struct Closure {
    Cell cell;
    double from = 0;
    double to = never;
    std::optional<double> every{};
};

/// The floor that a plan uses, and when: all that another robot needs in order to avoid it.
struct Trail {
    struct Leg {
        double time = 0;                ///< The clock at its end.
        std::vector<Cell> body;         ///< At its end.
        std::vector<Cell> through;      ///< What it sweeps besides the bodies at both ends.
        std::vector<Border> crossings;  ///< By the reference point.
    };

    double depart = 0;
    std::vector<Cell> body;  ///< At the start; held from time 0. The last body is held for ever.
    std::vector<Leg> legs;
};

/// Planner::trail() for those who hold only the Planner's robot(). Throws InputError for a robot that a Planner has yet
/// to fit to a map, such as one with a body in metres.
Trail trail_of(const Plan& plan, const Robot& robot);

enum class Conflicts : std::uint8_t {
    swept,  ///< Two robots never hold one cell at the same moment, counting all that a command sweeps.
    lorr,   ///< League of Robot Runners 2024: no shared cell, and no swap of any two cells; following is allowed.
};

class Timetable;

/// When cells are closed, to the microsecond. Get one from Planner::schedule(); it serves every planner on a map of
/// that size. Copies are cheap, and share all that neither has changed.
class Schedule {
public:
    /// Good for the schedule that gave it out, and for its later copies.
    using Ticket = std::uint64_t;

    /// Closes nothing, and has no map to close anything on.
    Schedule() = default;
    explicit Schedule(const Map& map);
    /// A copy, as it is now; of null, an empty schedule.
    Schedule(const Schedule* other) : Schedule(other != nullptr ? *other : Schedule()) {}

    /// Throws InputError if it ends before it starts, lies off the map or has no positive period.
    void close(const Closure& closure);
    /// Many at once, in any order.
    void close(std::span<const Closure> closures);
    /// Throws as close() would, and changes nothing.
    void validate(const Closure& closure) const;

    /// Closes the floor that another robot uses; see Planner::trail().
    Ticket reserve(Trail trail, Conflicts conflicts = Conflicts::swept);
    /// The same for trail_of(plan, robot).
    Ticket reserve(const Plan& plan, const Robot& robot, Conflicts conflicts = Conflicts::swept);
    /// Throws InputError for a ticket that this schedule does not hold.
    void release(Ticket ticket);

    bool empty() const;

private:
    friend const Timetable* timetable_in(const Schedule& schedule) { return schedule.timetable_.get(); }

    Timetable& own_timetable();

    std::shared_ptr<Timetable> timetable_;
};

}  // namespace gridhelm
