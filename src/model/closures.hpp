#pragma once

#include <vector>

#include "model/timetable.hpp"

namespace gridhelm {

/// A timetable in the half ticks of one search. Where a closure's end falls between two ticks, all that lies between
/// them is closed, which is exact for a robot that acts on ticks.
class Closures {
public:
    Closures(const Timetable& timetable, TimeGrid grid) : timetable_(&timetable), grid_(grid) {}

    const Timetable& timetable() const { return *timetable_; }

    /// Of the intervals that end at `from` or later, the one that starts first; {forever, forever} if there is none.
    Interval next_closed(Resource resource, Moment from) const {
        const Interval next = timetable_->next_closed(resource, grid_.start_of(from));
        return {grid_.half_tick_of(next.first), grid_.half_tick_of(next.last)};
    }
    bool is_closed(Resource resource, Moment moment) const { return next_closed(resource, moment).first <= moment; }
    /// The same without the periodic closures.
    bool is_closed_once(Resource resource, Moment moment) const {
        return grid_.half_tick_of(timetable_->next_closed_once(resource, grid_.start_of(moment)).first) <= moment;
    }
    /// The last moment at which any cell of a body at `at` is closed: -1 if none, `forever` if there is no last.
    Moment last_closed(Cell at, std::span<const Cell> body) const {
        Moment last = -1;
        for (const Cell offset : body) last = std::max(last, timetable_->last_closed(at + offset));
        return last < 0 ? last : grid_.half_tick_of(last);
    }
    std::vector<Cell> closed_for_good(Ticks from) const { return timetable_->closed_for_good(2 * grid_.nanos(from)); }

    /// From this tick on, all is the same again each period() ticks, which may be `forever`.
    Ticks horizon() const { return grid_.half_tick_of(timetable_->horizon()) / 2 + 1; }
    Ticks period() const { return timetable_->has_periodic() ? grid_.ticks_to_repeat(timetable_->period()) : 1; }

    std::shared_ptr<const ClosureBits> bits() const { return timetable_->bits(grid_); }

private:
    const Timetable* timetable_;
    TimeGrid grid_;
};

}  // namespace gridhelm
