#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "gridhelm/planner.hpp"
#include "model/fork_safe_mutex.hpp"
#include "planner/ledger.hpp"
#include "search/bfs/bfs.hpp"
#include "search/bfs/timed_bfs.hpp"
#include "search/core/request.hpp"
#include "search/landmarks/landmarks.hpp"
#include "search/overlay/overlay_query.hpp"
#include "search/sweep/sweep.hpp"

namespace gridhelm {

/// What one thread needs in order to search, kept between queries.
struct Workspace {
    Request request;
    std::vector<Sweep> sweeps = std::vector<Sweep>(1);  ///< A tour through time uses one for each leg.
    Sweep way_out;                                      ///< From goals that may be shut in.
    DoorScratch doors;
    TimedBfs timed_bfs;
    std::optional<Bfs> wave;
    std::uint64_t wave_engine = 0;   ///< The serial of the engine that `wave` is for, which may be gone.
    std::int64_t cheap_queries = 0;  ///< Not yet in the ledger.

    Sweep& sweep() { return sweeps.front(); }
};

/// Lends workspaces. They last as long as the pool, so a planner's memory goes when it does.
class WorkspacePool {
public:
    struct GiveBack {
        WorkspacePool* pool;
        void operator()(Workspace* workspace) const;
    };
    using Lease = std::unique_ptr<Workspace, GiveBack>;

    Lease lease();

private:
    ForkSafeMutex mutex_;
    std::vector<std::unique_ptr<Workspace>> all_;
    std::vector<Workspace*> idle_;
};

/// What a Planner holds. All that is costly is prepared on first use, safely for threads.
class Engine {
public:
    Engine(Map map, const Robot& robot, PlannerOptions options);
    /// For a map that differs from the other's only in the `changed` cells.
    Engine(Map map, const Engine& other, std::span<const Cell> changed);

    /// Above 0, and no other engine's.
    std::uint64_t serial() const { return serial_; }
    const Map& map() const { return map_; }
    const Robot& robot() const { return robot_; }
    PlannerOptions options() const { return options_; }
    const Timing& timing() const { return timing_; }
    bool clocked() const { return timing_.every() > 0; }

    /// With a clock, forward leaves it out, and backward gives lower bounds.
    const EdgeMasks& masks(Way way) const;
    /// Backward, and exact for a clock. Throws LimitError if the clock is too slow to unroll.
    const EdgeMasks& unrolled() const;

    struct Wave {
        BfsProgram program;
        Ticks step_cost = 0;
    };
    /// Null if such a wave cannot serve this robot and map.
    const Wave* wave(Way way, BfsProgram::Kind kind) const;

    Ledger& ledger() const { return ledger_; }
    /// For the current SIMD target. Null if they cannot serve this robot and map.
    const Overlay* portals(Way way) const;
    Landmarks& landmarks() const { return landmarks_; }
    WorkspacePool::Lease workspace() const { return workspaces_->lease(); }

private:
    const EdgeMasks& masks(std::size_t slot, Way way, Clocking clocking) const;

    static inline std::atomic<std::uint64_t> last_serial_ = 0;

    std::uint64_t serial_ = ++last_serial_;
    Map map_;
    Robot robot_;
    PlannerOptions options_;
    Timing timing_;
    LazyArray<EdgeMasks> masks_{3};
    LazyArray<std::optional<Wave>> waves_{6};
    mutable Ledger ledger_{std::int64_t{blocks_for(map_.width(), block_width)} *
                               blocks_for(map_.height(), block_height) * robot_.mode_count(),
                           std::ssize(robot_.commands()) / robot_.mode_count()};
    LazyArray<Overlay> portals_{2 * std::bit_width(unsigned{block_width})};
    mutable Landmarks landmarks_{map_};
    std::shared_ptr<WorkspacePool> workspaces_;
};

}  // namespace gridhelm
