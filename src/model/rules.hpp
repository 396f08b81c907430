#pragma once

#include <optional>
#include <string>

#include "gridhelm/map.hpp"
#include "gridhelm/robot.hpp"
#include "model/motion.hpp"
#include "model/timetable.hpp"
#include "model/timing.hpp"

namespace gridhelm {

/// Why something is not allowed.
struct Fault {
    std::string reason;
    std::optional<Cell> cell{};  ///< What `reason` calls "the cell".
};

/// The checker's reading of the model, one cell at a time. The searches do not use it.
class Rules {
public:
    /// `timetable` may be null.
    Rules(const Map& map, const Robot& robot, const Timing& timing, const Timetable* timetable)
        : map_(map), robot_(robot), timing_(timing), timetable_(timetable) {}

    const Robot& robot() const { return robot_; }
    const Timing& timing() const { return timing_; }

    std::optional<Fault> standing(Cell at, int mode, Ticks now) const;
    std::optional<Fault> moving(Cell at, const Motion& motion, Ticks now, Ticks end) const;
    /// `end` may be `forever`.
    std::optional<Fault> waiting(Cell at, int mode, Ticks now, Ticks end) const;

    double weight(Cell at, const Motion& motion) const;
    /// The mode at `end`, after the clock's shifts since `now`.
    int mode_after(int mode, Ticks now, Ticks end) const;

private:
    std::optional<Fault> on_floor(Cell at, std::span<const Cell> body, std::span<const Border> walls,
                                  std::span<const Cell> passes) const;
    std::optional<Fault> open(Cell at, std::span<const Cell> offsets, HalfTicks first, HalfTicks last) const;

    const Map& map_;
    const Robot& robot_;
    const Timing& timing_;
    const Timetable* timetable_;
};

}  // namespace gridhelm
