#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace gridhelm {

/// Decides, from the work of the queries so far, when the aids for many queries will repay their building. So a few
/// queries pay nothing for them, and many pay a vanishing share. Work is in planes relaxed. Threads share it.
class Ledger {
public:
    /// `planes` is how many the whole map has.
    Ledger(std::int64_t planes, std::int64_t commands_per_mode)
        : planes_(planes),
          // A plane's commands are repeated until none gains, so its cost grows about as the square of their number.
          cheap_query_(1350 / std::clamp<std::int64_t>(commands_per_mode * commands_per_mode, 9, 81)),
          landmark_price_(8 * planes) {}

    /// Whether a query that took this much has nothing to gain from any aid.
    bool is_cheap(std::int64_t work) const { return work <= cheap_query_; }

    /// Books a costly query, with the cheap ones before it. `to_come` is how many are known to follow; as many again
    /// as so far are always expected. `savable` is the share of its work that landmarks could save.
    void book(std::int64_t work, double savable, std::int64_t cheap_queries, std::int64_t to_come) {
        const std::int64_t queries = queries_ += cheap_queries + 1;
        const std::int64_t expected = std::max(queries, to_come);
        const std::int64_t mean = (work_ += work) / queries;
        const std::int64_t costly_queries = ++costly_queries_;
        constexpr std::int64_t portals_per_plane = 100;
        if (costly_queries >= 8 && !is_cheap(mean) && mean * expected > portals_per_plane * planes_)
            wants_portals_ = true;

        const std::int64_t savable_mean =
            (savable_work_ += static_cast<std::int64_t>(savable * static_cast<double>(work))) / queries;
        wants_a_landmark_ = costly_queries >= 24 && savable_mean * expected > landmark_price_;
    }

    bool wants_portals() const { return wants_portals_.load(std::memory_order_relaxed); }
    bool wants_a_landmark() const { return wants_a_landmark_.load(std::memory_order_relaxed); }
    /// Besides its search, a landmark fills new memory. Each helps less than the one before, so each must be earned
    /// more times over.
    void paid_for_a_landmark(std::int64_t work, std::int64_t count) {
        landmark_price_ = (work + 4 * planes_) * (count + 1);
        wants_a_landmark_ = false;
    }

private:
    std::int64_t planes_;
    std::int64_t cheap_query_;
    std::atomic<std::int64_t> queries_ = 0;
    std::atomic<std::int64_t> costly_queries_ = 0;
    std::atomic<std::int64_t> work_ = 0;
    std::atomic<std::int64_t> savable_work_ = 0;
    std::atomic<std::int64_t> landmark_price_;
    std::atomic<bool> wants_portals_ = false;
    std::atomic<bool> wants_a_landmark_ = false;
};

}  // namespace gridhelm
