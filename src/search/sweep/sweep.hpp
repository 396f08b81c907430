#pragma once

#include <cstdint>
#include <vector>

#include "search/core/static_search.hpp"
#include "search/sweep/tile_store.hpp"

namespace gridhelm {

/// Which of a tile's modes are waiting to be relaxed, and which have gained.
struct RelaxScratch {
    std::vector<std::uint16_t> marks;
    std::vector<int> waiting;
    std::vector<int> gained;
};

/// The tile sweep: a label-correcting A* whose unit is not a state but a plane, the states of one mode in one tile. It
/// keeps its memory between jobs. One per thread.
///
/// Tiles are one vector wide, so an edge is one add and one min for a row of cells. Each plane whose costs fell waits
/// in a queue under the least of its new costs, plus the heuristic if the job is directed. As in A*, every state whose
/// true cost and heuristic add up to less than the least key in the queue is exact.
class Sweep final : public StaticSearch {
public:
    void start(const StaticJob& job) override;
    /// It never gives up: where a cost would not fit its lanes, it starts again with wider ones.
    Ending advance(std::size_t most_work, JobControl& control) override;
    void run(const StaticJob& job, JobControl& control) {
        start(job);
        advance(unlimited, control);
    }
    std::size_t work() const override { return state_.work; }
    Ticks cost_of(std::size_t target) const override { return costs().at(state_.job.targets[target]); }
    Route route_to(std::size_t target) override;

    const TileStore& costs() const { return state_.store; }
    /// Of the nearest target, or `forever`.
    Ticks best() const { return state_.progress.best; }
    /// Costs below it are exact, if the job is not directed. After an overshoot it is the same on every SIMD target.
    Ticks frontier() const { return state_.progress.frontier; }
    /// After a job that is not directed: the state's cost, or the frontier if that is less.
    Ticks lower_bound(State state) const { return std::min(costs().at(state), frontier()); }

    // The rest is for the kernel.
    struct Entry {
        std::uint64_t rank = 0;  ///< The key, then a count that makes the latest of equal keys come first.
        std::uint32_t tile = 0;
        std::uint32_t mode = 0;
    };
    /// How far it has got in lanes of one width.
    struct Progress {
        bool has_begun = false;
        bool met_targets = false;  ///< Otherwise a search that ended ran out of tiles.
        Ticks best = forever;
        Ticks frontier = forever;
        std::size_t visits = 0;
        std::size_t settled_targets = 0;
        std::uint64_t countdown = 0;
    };
    struct KernelState {
        StaticJob job;
        int lane_bytes = 2;
        Ticks ceiling = 0;
        std::size_t work = 0;
        Progress progress;
        TileStore store;
        std::vector<Entry> queue;
        std::vector<State> targets;  ///< Sorted by tile.
        std::vector<Heuristic::Detours> detours;
        RelaxScratch relax;
    };
    /// How far an overshoot goes. `grain` is the program's.
    static Ticks overshoot_of(Ticks best, Ticks grain) { return best + best / 4 + 2 * grain; }

private:
    bool may_serve(int lane_bytes) const;
    void begin_in(int lane_bytes);
    bool lanes_sufficed();

    KernelState state_;
    int narrow_pause_ = 0;
};

/// The kernel, on the current SIMD target. False if it paused.
bool sweep_tiles(Sweep::KernelState& state, std::size_t most_work, JobControl& control);

/// The width of the tiles on the current SIMD target.
int tile_width_for(int lane_bytes);

}  // namespace gridhelm
