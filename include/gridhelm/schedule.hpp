#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridhelm/plan.hpp"
#include "gridhelm/robot.hpp"

namespace gridhelm {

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

/// `robot` is the Planner's robot(), whose body is in cells.
Trail trail_of(const Plan& plan, const Robot& robot);

enum class Conflicts : std::uint8_t {
    swept,  ///< Two robots never hold one cell at the same moment, counting all that a command sweeps.
    lorr,   ///< League of Robot Runners 2024: no shared cell and no swap; following is allowed.
};

class Timetable;

/// When cells are closed. Get one from Planner::schedule(). Threads may share it while nobody changes it.
class Schedule {
public:
    using Ticket = std::uint64_t;

    Schedule(const Map& map, std::int64_t ticks_per_second);
    Schedule(const Schedule& other);
    Schedule(Schedule&& other) noexcept;
    Schedule& operator=(Schedule other) noexcept;
    ~Schedule();

    /// Throws InputError if it ends before it starts, lies off the map or has no positive period.
    void close(const Closure& closure);
    /// Many at once, in any order.
    void close(std::span<const Closure> closures);
    /// Throws as close() would, and changes nothing.
    void validate(const Closure& closure) const;

    Ticket reserve(const Trail& trail, Conflicts conflicts = Conflicts::swept);
    Ticket reserve(const Plan& plan, const Robot& robot, Conflicts conflicts = Conflicts::swept);
    void release(Ticket ticket);

    bool empty() const;

    /// Internal: the same, in ticks.
    const Timetable& timetable() const { return *timetable_; }

private:
    std::unique_ptr<Timetable> timetable_;
};

}  // namespace gridhelm
