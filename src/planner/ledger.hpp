#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace gridhelm {

/// Decides, from the work of the queries so far, when the aids for many queries will repay their building. So a few
/// queries pay nothing for them, and many pay a vanishing share. Work is in planes relaxed. Threads share it.
class Ledger {
public:
    /// A query that takes no more has nothing to gain from any aid.
    static constexpr std::int64_t cheap_query = 150;

    /// `planes` is how many the whole map has.
    explicit Ledger(std::int64_t planes) : planes_(planes), landmark_owed_(4 * planes) {}

    /// Books a costly query, with the cheap ones before it. `to_come` is how many are known to follow.
    /// `surprise` is the share of its cost that distance alone did not foresee: landmarks can save about that share.
    void book(std::int64_t work, double surprise, std::int64_t cheap_queries, std::int64_t to_come) {
        const std::int64_t queries = queries_ += cheap_queries + 1;
        const std::int64_t mean = (work_ += work) / queries;
        ++costly_queries_;
        landmark_owed_ -= static_cast<std::int64_t>(2 * surprise * static_cast<double>(work));
        constexpr std::int64_t portals_per_plane = 100;
        if (costly_queries_ >= 8 && mean > cheap_query &&
            mean * std::max(queries, to_come) > portals_per_plane * planes_) {
            wants_portals_ = true;
        }
    }

    bool wants_portals() const { return wants_portals_.load(std::memory_order_relaxed); }
    bool wants_a_landmark() const { return costly_queries_ >= 24 && landmark_owed_ <= 0; }
    /// Each landmark helps less than the one before, so each must be earned more times over.
    void paid_for_a_landmark(std::int64_t work, std::int64_t count) { landmark_owed_ = work * (count + 1) / 2; }

private:
    std::int64_t planes_;
    std::atomic<std::int64_t> queries_ = 0;
    std::atomic<std::int64_t> costly_queries_ = 0;
    std::atomic<std::int64_t> work_ = 0;
    std::atomic<std::int64_t> landmark_owed_;
    std::atomic<bool> wants_portals_ = false;
};

}  // namespace gridhelm
