#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "gridhelm/schedule.hpp"
#include "model/closure_bits.hpp"
#include "model/copy_on_write.hpp"
#include "model/fork_safe_mutex.hpp"
#include "model/resource.hpp"
#include "model/time_grid.hpp"

namespace gridhelm {

/// A resource that is closed during an interval of half nanoseconds.
struct Hold {
    Resource resource;
    Interval interval;
};

/// Another robot, as it was given.
struct Reservation {
    Trail trail;
    Conflicts conflicts = Conflicts::swept;
};

/// What a Schedule holds: for each resource, the intervals of half nanoseconds in which it is closed. Copies share all
/// that neither has changed.
class Timetable {
public:
    struct Once {
        Interval interval;
        Moment latest = 0;  ///< The last moment of this or any earlier entry: it rises, so it can be bisected.
        Schedule::Ticket ticket = 0;  ///< 0 for a closure.
    };
    struct Periodic {
        Interval interval;  ///< The first.
        Moment period = 0;
    };
    struct Transfer {
        Cell towards;
        std::vector<Once> once;
    };
    /// All that closes at one cell. Each list of Once is sorted by its first moments.
    struct Entry {
        Cell cell;
        std::vector<Once> once;
        std::vector<Periodic> periodic;
        std::vector<Transfer> transfers;
    };

    Timetable(int width, int height) : size_{width, height} {}

    Cell size() const { return size_; }
    bool empty() const { return !has_closures_ && reservation_count_ == 0; }

    void close(Cell cell, Interval interval);
    /// `period` is even, and longer than the interval.
    void close(Cell cell, Interval interval, Moment period);
    /// The holds are sorted by resource.
    void reserve(Schedule::Ticket ticket, Reservation reservation, std::span<const Hold> holds);
    void release(Schedule::Ticket ticket);

    /// Null where nothing has ever closed.
    const Entry* entry(Cell cell) const { return cells_.find(key_of(cell)); }
    /// Null if there is no such ticket.
    const Reservation* reservation(Schedule::Ticket ticket) const;

    /// Of the intervals that end at `from` or later, the one that starts first; {forever, forever} if there is none.
    Interval next_closed(Resource resource, Moment from) const;
    /// The same without the periodic closures.
    Interval next_closed_once(Resource resource, Moment from) const;
    /// -1 if it never closes; `forever` if it never stops closing.
    Moment last_closed(Cell cell) const;
    /// False only if nothing ever closes at any cell from `low` to `high`.
    bool may_close(Cell low, Cell high) const;
    /// The cells that close() has closed from `moment` on for ever.
    std::vector<Cell> closed_for_good(Moment moment) const;

    bool closes_transfers() const { return with_transfers_ > 0; }
    /// Transfers to a cell that is no neighbour.
    bool closes_far_transfers() const { return with_far_transfers_ > 0; }
    bool has_periodic() const { return period_ != 0; }
    /// From this moment on, all is the same again each period().
    Moment horizon() const { return horizon_; }
    /// The periods' common multiple: `forever` if it is too long, and 0 if there are none.
    Nanos period() const { return period_; }
    /// Divides a second, and every time at which something opens or closes.
    Nanos grain() const;

    /// Drawn on first use, since most searches need none, and kept up to date from then on.
    std::shared_ptr<const ClosureBits> bits(const TimeGrid& grid) const;

private:
    struct Reserved {
        Reservation given;
        std::vector<Cell> cells;
        Nanos grain = nanos_per_second;
        bool has_transfers = false;
        bool has_far_transfers = false;
    };

    /// A timetable is copied just before a change, and the original is then seldom searched again. So the copy takes
    /// the bitmaps over, unless a search is reading them.
    struct CachedBits {
        CachedBits() = default;
        CachedBits(const CachedBits& other);
        CachedBits& operator=(const CachedBits&) = delete;

        mutable ForkSafeMutex mutex;
        mutable std::shared_ptr<ClosureBits> drawn;
    };

    /// Each node of the tree's two lowest levels is a square of the map: 8 and 64 cells a side.
    std::uint64_t key_of(Cell cell) const {
        const auto x = static_cast<std::uint64_t>(cell.x);
        const auto y = static_cast<std::uint64_t>(cell.y);
        const auto squares_across = static_cast<std::uint64_t>(size_.x + 63) / 64;
        return (y / 64 * squares_across + x / 64) << 12 | (y & 56) << 6 | (x & 56) << 3 | (y & 7) << 3 | (x & 7);
    }
    Entry& edit(Cell cell);
    void add_once(Entry& entry, Hold hold, Schedule::Ticket ticket);
    void remove(Resource resource, std::vector<Once>& once, Schedule::Ticket ticket);
    void count(const Reserved& reserved, int change);

    Cell size_;
    SharedTrie<Entry> cells_;
    SharedTrie<Reserved> reservations_;
    SharedTrie<std::pair<Moment, Cell>> closed_for_good_;  // By cell.
    bool has_closures_ = false;
    int reservation_count_ = 0;
    int with_transfers_ = 0;  // Reservations.
    int with_far_transfers_ = 0;
    Nanos closures_grain_ = nanos_per_second;
    std::map<Nanos, int> reservations_by_grain_;
    Moment horizon_ = 0;
    Nanos period_ = 0;
    Moment last_period_ = 0;  // That of the latest periodic closure, which most others share.
    CachedBits bits_;
};

}  // namespace gridhelm
