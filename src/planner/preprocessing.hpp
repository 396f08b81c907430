#pragma once

#include <atomic>
#include <functional>
#include <span>

#include "search/landmarks/landmarks.hpp"
#include "search/overlay/overlay_query.hpp"

namespace gridhelm {

class Engine;

/// The aids for many queries, which are the overlay and ALT's landmarks, and the policy that builds them.
///
/// An aid is begun once the work of the queries so far, and of those known to come, would repay it. A job then puts at
/// most a few times its own work into it, so no query stalls. An aid that runs out of memory is given up, and fails no
/// query. Threads share all of it.
class Preprocessing {
public:
    /// What a query in a world that does not change took.
    struct QueryWork {
        std::int64_t work = 0;
        bool by_overlay = false;
        Cell start;
        double surprise = 0;  ///< The share of its cost that the distance to the goal did not foresee.
    };

    explicit Preprocessing(const Engine& engine);
    /// Takes what stays valid of another map's, with the same ticks.
    void inherit(const Preprocessing& other, std::span<const Cell> changed, bool has_same_graph);
    /// Builds all that fits the budgets of memory.
    void prepare(JobControl& control);

    bool overlay_serves() const;
    /// For the current SIMD target, where it serves.
    const Overlay& overlay(Way way) const;
    bool queries_repay_overlay() const { return wants_overlay_.load(std::memory_order_relaxed) && !overlay_failed_; }
    OverlayQuery::Allowance overlay_allowance(const JobControl& control) const;
    /// Runs a search on the overlay, and again in wider lanes if it returns false because a cost did not fit. False if
    /// that did not help, or memory ran out.
    bool with_overlay(Way way, const std::function<bool(const Overlay&)>& search);

    const Landmarks& landmarks() const { return landmarks_; }

    /// Counts a query, and may work on a landmark. `cheap_queries` is the thread's own count, which it keeps up.
    void after_query(const QueryWork& query, std::int64_t& cheap_queries, JobControl& control);

private:
    int overlay_lane_bytes() const;
    bool queries_gain_from_overlay() const;
    /// False if it can add no more.
    bool extend_landmarks(Cell start, std::int64_t most_work, JobControl& control);

    const Engine& engine_;
    std::int64_t planes_;  // Of the whole map, in tiles as wide as a block.
    std::int64_t cheap_work_;
    bool robot_suits_overlay_;
    LazyArray<Overlay> overlays_;
    Landmarks landmarks_;

    std::atomic<std::int64_t> queries_ = 0;
    std::atomic<std::int64_t> costly_queries_ = 0;
    std::atomic<std::int64_t> work_ = 0;
    std::atomic<std::int64_t> savable_work_ = 0;  // By landmarks.
    std::atomic<std::int64_t> landmark_price_;
    std::atomic<bool> wants_overlay_ = false;
    std::atomic<bool> needs_wide_lanes_ = false;
    std::atomic<bool> overlay_failed_ = false;
    std::atomic<bool> landmarks_ended_ = false;
};

/// Runs `work`, which builds or uses an aid. False if that ran out of memory.
template <class Work>
bool within_memory(const Work& work) try {
    work();
    return true;
} catch (const LimitError&) {
    return false;
} catch (const std::bad_alloc&) {
    return false;
}

}  // namespace gridhelm
