#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "model/flat_map.hpp"
#include "model/timing.hpp"

namespace gridhelm {

/// The ticks at which each state has been reached. From `horizon` on the world repeats each `period`, so a tick also
/// counts as reached if one a whole number of periods earlier was: that is what makes a search through time end.
class VisitedIntervals {
public:
    /// `period` may be `forever`.
    VisitedIntervals(Ticks horizon, Ticks period) : horizon_(horizon), period_(period) {}

    /// The first tick from `first` to `last` that is not covered; a later one if all are.
    Ticks first_new(std::uint64_t state, Ticks first, Ticks last) const;
    void add(std::uint64_t state, Ticks first, Ticks last);

    /// After it, a tick adds nothing to those from `first` on.
    Ticks last_worth_trying(Ticks first) const {
        return period_ >= forever ? forever : std::max(first, horizon_) + period_ - 1;
    }

private:
    static constexpr std::uint32_t none = FlatMap::none;

    /// Most states have a few visits, in a list.
    struct Visit {
        Ticks first = 0;
        Ticks last = 0;
        std::uint32_t next = none;
        std::uint32_t crowd = none;  // Only at the head of a list.
    };
    /// Where a robot cannot wait, or the period is long, a state can have thousands. Those past the list's length are
    /// kept by their first tick within the period. Looking only at the nearest may miss one that covers a tick, which
    /// costs a repeat and nothing else: the repeat is then the nearest.
    using Crowd = std::map<Ticks, Visit>;

    /// The first tick from `tick` on that `visit` does not cover.
    Ticks skip(const Visit& visit, Ticks tick) const;
    Ticks folded(Ticks tick) const { return tick < horizon_ ? tick : horizon_ + (tick - horizon_) % period_; }

    Ticks horizon_;
    Ticks period_;
    FlatMap heads_;
    std::vector<Visit> visits_;
    std::vector<Crowd> crowds_;
};

}  // namespace gridhelm
