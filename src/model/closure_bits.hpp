#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <set>
#include <span>
#include <vector>

#include "model/flat_map.hpp"
#include "model/resource.hpp"
#include "model/time_grid.hpp"

namespace gridhelm {

/// Sixteen rows of 32 cells; a set bit is closed.
using ClosedBlock = std::array<std::uint32_t, 16>;

/// A timetable as bitmaps, for a search that steps whole blocks of 32 x 16 cells through time. It takes intervals of
/// half nanoseconds, and shows half ticks. It gives up where it would need too much memory, and leaves out transfers to
/// cells that are no neighbours.
class ClosureBits {
public:
    static constexpr Moment page_length = 32;
    /// One kind of resource in one block, at consecutive moments.
    using Page = std::array<ClosedBlock, page_length>;

    /// Closures that are drawn together: those that happen once, or those with one period that begin in one round.
    struct Cycle {
        Moment period = 0;  ///< 0 for once.
        Moment begins = 0;

        /// Where in its pages a moment lies.
        Moment phase(Moment moment) const { return period == 0 ? moment : moment % period; }
        friend bool operator==(const Cycle&, const Cycle&) = default;
    };

    /// A long closure that happens once is not drawn, but listed as two of these.
    struct Change {
        Moment moment = 0;
        int closures = 0;  ///< 1 as one begins, -1 just after it ends.
        Resource resource;

        friend auto operator<=>(const Change&, const Change&) = default;
    };

    explicit ClosureBits(TimeGrid grid) : grid_(grid) {}

    const TimeGrid& grid() const { return grid_; }
    bool holds_all() const { return holds_all_; }
    /// False if cycle 0, of closures that happen once, has no page.
    bool has_brief() const { return has_brief_; }

    void add(Resource resource, Interval interval);
    void add_periodic(Cell cell, Interval interval, Moment period);
    /// This also opens the moments of any brief closure that overlaps it; put those back with restore().
    void remove(Resource resource, Interval interval);
    void restore(Resource resource, Interval interval);

    /// The first is for what happens once.
    std::span<const Cycle> cycles() const { return cycles_; }
    /// The page that holds a phase of a cycle, for the block of `resource`; null if nothing closes there.
    const Page* page(std::size_t cycle, Resource resource, Moment phase) const;
    const std::multiset<Change>& changes() const { return changes_; }
    bool is_closed_periodically(Cell cell, Moment moment) const;

private:
    Interval in_half_ticks(Interval interval) const {
        return {grid_.half_tick_of(interval.first), grid_.half_tick_of(interval.last)};
    }
    void draw(std::size_t cycle, Resource resource, Interval phases, bool closed);
    void give_up();

    TimeGrid grid_;
    std::vector<Cycle> cycles_{Cycle{}};
    bool has_brief_ = false;
    FlatMap index_;
    std::deque<Page> pages_;
    std::multiset<Change> changes_;
    bool holds_all_ = true;
};

}  // namespace gridhelm
