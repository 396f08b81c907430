#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/closure_bits.hpp"
#include "model/flat_map.hpp"
#include "model/fork_safe_mutex.hpp"
#include "model/timing.hpp"

namespace gridhelm {

/// A Schedule in ticks.
class Timetable {
public:
    struct Hold {
        Gate gate = 0;
        Spell spell;
    };

    Timetable(int width, int height, std::int64_t ticks_per_second)
        : width_(width), height_(height), ticks_per_second_(ticks_per_second), rhythms_(width, height) {}

    int width() const { return width_; }
    int height() const { return height_; }
    std::int64_t ticks_per_second() const { return ticks_per_second_; }
    bool empty() const { return once_count_ == 0 && periodic_count_ == 0; }

    void close(Cell cell, Spell spell);
    /// `period` is even.
    void close(Cell cell, Spell spell, HalfTicks period);
    std::uint64_t reserve(std::span<const Hold> holds);
    /// False if there is no such reservation.
    bool release(std::uint64_t ticket);

    /// Of the closures that end at `from` or later, the one that starts first; {forever, forever} if there is none.
    Spell next_closed(Gate gate, HalfTicks from) const;
    /// -1 if it never closes; `forever` if it never stops closing.
    HalfTicks last_closed(Gate gate) const;
    /// False only if no gate of any cell from `low` to `high` ever closes.
    bool may_close(Cell low, Cell high) const;
    bool closes_borders() const { return closes_borders_; }

    /// From this tick on, all is the same again each period() ticks.
    Ticks horizon() const { return horizon_; }
    /// `forever` if the periods' common multiple is past limits::ticks.
    Ticks period() const { return period_; }

    bool is_closed(Gate gate, HalfTicks moment) const;
    /// The cells that close() has closed from `moment` on for ever.
    std::vector<Cell> closed_for_good(HalfTicks moment) const;

    const Rhythms& rhythms() const { return rhythms_; }
    /// Drawn on first use, since most searches need none, and kept up to date from then on.
    const ClosurePages& pages() const;

private:
    struct Once {
        Spell spell;
        HalfTicks latest = 0;  // The last moment of this or any earlier entry: it rises, so it can be bisected.
        std::uint64_t ticket = 0;
    };
    struct Periodic {
        Spell spell;
        HalfTicks period = 0;
    };
    struct Closures {
        Gate gate = 0;
        std::vector<Once> once;  // By first moment.
        std::vector<Periodic> periodic;
    };

    /// A copy starts without pages, since another thread may be drawing the original's.
    struct LazyPages {
        LazyPages() = default;
        LazyPages(const LazyPages& /*other*/) {}
        LazyPages& operator=(const LazyPages&) = delete;

        ForkSafeMutex drawing;
        std::optional<ClosurePages> drawn;
    };

    static Spell next_once(const Closures& closures, HalfTicks from);
    Closures& closures_of(Gate gate);
    void add_once(Hold hold, std::uint64_t ticket);

    static void refresh_latest(std::vector<Once>& once, std::size_t from);

    int width_;
    int height_;
    std::int64_t ticks_per_second_;
    FlatMap index_;
    FlatMap districts_;  // The squares of the map that hold any gate.
    std::vector<Closures> gates_;
    std::unordered_map<std::uint64_t, std::vector<Gate>> reservations_;
    std::vector<std::pair<HalfTicks, Cell>> closing_for_good_;
    std::uint64_t last_ticket_ = 0;
    std::size_t once_count_ = 0;
    std::size_t periodic_count_ = 0;
    bool closes_borders_ = false;
    Ticks horizon_ = 0;
    Ticks period_ = 1;
    Rhythms rhythms_;
    mutable LazyPages pages_;
};

/// The least common multiple, or `forever` if that is past limits::ticks.
Ticks common_period(Ticks a, Ticks b);

}  // namespace gridhelm
