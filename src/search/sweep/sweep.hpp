#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "search/core/edge_masks.hpp"
#include "search/core/job_control.hpp"
#include "search/sweep/tile_store.hpp"

namespace gridhelm {

/// A landmark's part in one query: no cell costs less to the goal than `costs[cell] - at_goal`, in units of 2^scale.
struct LandmarkBound {
    const std::uint16_t* costs = nullptr;  ///< [block row][block column][row][column].
    std::uint16_t at_goal = 0;
    int scale = 0;
};

struct SweepJob {
    enum class Until : std::uint8_t { nearest_target, every_target, exhausted };

    std::span<const Seed> seeds;  ///< The robot fits in each.
    std::span<const State> targets{};
    Until until = Until::exhausted;
    /// Looks first where lower bounds on the rest of the way are least. Only states on the way are then exact.
    bool directed = false;
    std::span<const LandmarkBound> landmarks{};
    /// Goes on until every cheapest route is known, so that the one read off does not depend on the search's order.
    bool settle_ties = false;
    /// Goes on some way past the nearest target, so that the costs round it are known too. The frontier is then the
    /// same on every SIMD target, and so is each lower_bound().
    bool overshoot = false;
    /// Costs above it count as unreachable.
    Ticks limit = forever;
    /// Gives up after relaxing this many planes; the frontier then says how far it is exact.
    std::size_t most_work = ~std::size_t{0};
    /// Asked now and then in a long search, with its work so far, whether no target can be reached at all.
    std::function<bool(std::size_t work)> is_hopeless{};

    /// How far an overshoot goes. `grain` is the program's.
    static Ticks overshoot_of(Ticks best, Ticks grain) { return best + best / 4 + 2 * grain; }

    /// Whether to ask that, and its answer. `next_doubt` is the work at which it is next due.
    bool gives_up_hope(std::size_t work, std::size_t& next_doubt) const {
        if (work < next_doubt || !is_hopeless) return false;
        next_doubt = 4 * work;
        return is_hopeless(work);
    }
    static constexpr std::size_t first_doubt = 1'500;
};

/// Which of a tile's modes are waiting to be relaxed, and which have gained.
struct RelaxScratch {
    std::vector<std::uint16_t> marks;
    std::vector<int> waiting;
    std::vector<int> gained;
};

/// The tile-sweep search, and the memory that it keeps between runs. One per thread.
///
/// Times lie in tiles one vector wide, so that an edge is one add and one min for a row of cells. Each (tile, mode)
/// plane whose costs fell waits in a queue under the least of its new costs, plus a bound if the job is directed.
/// Every state whose true cost and bound add up to less than the least key in the queue is exact.
class Sweep {
public:
    /// Lanes widen, and the search starts again, where a cost would not fit.
    void run(const EdgeMasks& masks, const SweepJob& job, JobControl& control);

    const TileStore& costs() const { return store_; }
    /// Of the nearest target, or `forever`.
    Ticks best() const { return best_; }
    /// The least key left in the queue, or `forever`.
    Ticks frontier() const { return frontier_; }
    /// After a job that is not directed: the state's cost, or the frontier if that is less.
    Ticks lower_bound(State state) const { return std::min(store_.at(state), frontier_); }
    /// Planes relaxed in the last run: a measure of its cost that is the same on every run.
    std::size_t work() const { return work_; }

    // The rest is for the per-target code.
    struct Entry {
        std::uint64_t rank = 0;  ///< The key, then a count that makes the latest of equal keys come first.
        std::uint32_t tile = 0;
        std::uint32_t mode = 0;
    };
    struct Scratch {
        std::vector<Entry> queue;
        std::vector<State> targets;  ///< Sorted by tile.
        std::vector<Heuristic::Detours> detours;
        RelaxScratch relax;
    };
    struct Outcome {
        Ticks best = forever;
        Ticks frontier = forever;
        std::size_t work = 0;
        bool answered = false;  ///< It met its targets or gave up; otherwise it ran out of tiles.
    };

private:
    bool try_lanes(const EdgeMasks& masks, const SweepJob& job, JobControl& control, int lane_bytes);

    TileStore store_;
    Scratch scratch_;
    Ticks best_ = forever;
    Ticks frontier_ = forever;
    std::size_t work_ = 0;
    int narrow_pause_ = 0;
};

/// One attempt, in lanes of `lane_bytes` on the current SIMD target.
Sweep::Outcome sweep_tiles(const EdgeMasks& masks, const SweepJob& job, int lane_bytes, Ticks ceiling, TileStore& store,
                           Sweep::Scratch& scratch, JobControl& control);

}  // namespace gridhelm
