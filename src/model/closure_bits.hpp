#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <set>
#include <span>
#include <vector>

#include "model/flat_map.hpp"
#include "model/gate.hpp"

// Closures as bitmaps, for a search that steps whole blocks of 32 x 16 cells through time. Each form gives up where it
// would take too much memory; the search then goes by intervals.
namespace gridhelm {

/// Sixteen rows of 32 cells; a set bit is closed.
using ClosedBlock = std::array<std::uint32_t, 16>;

/// Periodic closures with short periods, on a small map.
class Rhythms {
public:
    Rhythms(int width, int height) : blocks_{(width + 31) / 32, (height + 15) / 16} {}

    void add(Cell cell, Spell spell, HalfTicks period);
    bool holds_all() const { return holds_all_; }

    std::size_t size() const { return rhythms_.size(); }
    /// One rhythm's blocks at a moment, by index_of().
    const ClosedBlock* at(std::size_t rhythm, HalfTicks moment) const {
        return &rhythms_[rhythm].closed[moment % rhythms_[rhythm].period * blocks_.x * blocks_.y];
    }
    int index_of(Cell cell) const { return cell.y / 16 * blocks_.x + cell.x / 32; }
    bool is_closed(Cell cell, HalfTicks moment) const;

private:
    struct Rhythm {
        HalfTicks period = 0;
        std::vector<ClosedBlock> closed;
    };

    Cell blocks_;
    std::vector<Rhythm> rhythms_;
    bool holds_all_ = true;
};

/// Closures that do not recur: brief ones as bits at each of their moments, and long ones as two changes.
class ClosurePages {
public:
    static constexpr HalfTicks page_length = 32;
    using Page = std::array<ClosedBlock, page_length>;

    struct Change {
        HalfTicks moment = 0;
        int closures = 0;  ///< 1 as one begins, -1 just after it ends.
        Gate gate = 0;

        friend auto operator<=>(const Change&, const Change&) = default;
    };

    void add(Gate gate, Spell spell);
    /// This also opens the moments of any brief closure that overlaps it; put those back with restore().
    void remove(Gate gate, Spell spell);
    void restore(Gate gate, Spell spell);
    bool holds_all() const { return holds_all_; }

    /// The page of the block of `gate` that holds `moment`; null if nothing closes briefly there.
    const Page* page(Gate gate, HalfTicks moment) const;
    const std::multiset<Change>& changes() const { return changes_; }

private:
    void set(Gate gate, Spell spell, bool closed);

    FlatMap index_;
    std::deque<Page> pages_;
    std::multiset<Change> changes_;
    bool holds_all_ = true;
};

}  // namespace gridhelm
