#pragma once

#include <cstdint>
#include <span>

#include "search/core/edge_masks.hpp"
#include "search/core/job_control.hpp"

namespace gridhelm {

/// One landmark's heuristic for one query: no cell costs less to the goal than `costs[cell] - at_goal`, in units of
/// 2^scale ticks.
struct LandmarkBound {
    const std::uint16_t* costs = nullptr;  ///< By index_by_blocks().
    std::uint16_t at_goal = 0;
    int scale = 0;
};

/// A shortest-path problem in a world that does not change. All that it points to must outlive the search.
struct StaticJob {
    const EdgeMasks* masks = nullptr;
    std::span<const Seed> seeds{};  ///< The robot fits in each.
    std::span<const State> targets{};
    Until until = Until::exhausted;
    /// A* in place of Dijkstra's algorithm. Only the states on cheapest routes to the targets are then exact.
    bool directed = false;
    std::span<const LandmarkBound> landmarks{};
    /// Goes on until every cheapest route is known, so that the one read off does not depend on the search's order.
    bool settle_ties = false;
    /// For the sweep: goes on some way past the nearest target, so that the costs round it are known too.
    bool overshoot = false;
    /// For the sweep: costs above it count as unreachable.
    Ticks limit = forever;
};

enum class Ending : std::uint8_t { done, paused, gave_up };

/// A search that can be paused, so that its caller decides what else is worth trying.
class StaticSearch {
public:
    static constexpr std::size_t unlimited = ~std::size_t{0};

    virtual ~StaticSearch() = default;

    virtual void start(const StaticJob& job) = 0;
    /// Pauses once work() has reached `most_work`.
    virtual Ending advance(std::size_t most_work, JobControl& control) = 0;
    /// Planes relaxed and boundaries passed since start(): a measure of time that is the same on every run.
    virtual std::size_t work() const = 0;

    /// Of one of the job's targets, or `forever`. Exact for those that the job waited for, and no less for the others.
    virtual Ticks cost_of(std::size_t target) const = 0;
    /// After a job that settled ties. A target in `any_mode` is reached in the first of its cheapest modes.
    virtual Route route_to(std::size_t target) = 0;
};

}  // namespace gridhelm
