#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "model/fork_safe_mutex.hpp"
#include "search/bfs/bfs.hpp"
#include "search/bfs/timed_bfs.hpp"
#include "search/overlay/overlay_query.hpp"

namespace gridhelm {

/// The memory that one thread searches in, kept between jobs.
struct Workspace {
    Sweep sweep;
    Sweep way_out;  ///< Backward, from goals that may be shut in.
    OverlayQuery overlay_query;
    TimedHeuristic timed_heuristic;
    TimedBfs timed_bfs;
    std::array<std::unique_ptr<Bfs>, 2> bfs;  ///< By Way, with the map read.
    std::uint64_t engine_serial = 0;          ///< Of the engine that it last served, which may be gone.
    std::int64_t cheap_queries = 0;           ///< Not yet counted by Preprocessing, whose counters threads share.
};

/// Lends workspaces. They last as long as the pool, so a planner's memory goes when it does.
class WorkspacePool {
public:
    struct GiveBack {
        WorkspacePool* pool;
        void operator()(Workspace* workspace) const {
            const std::scoped_lock lock(pool->mutex_);
            pool->idle_.push_back(workspace);
        }
    };
    using Lease = std::unique_ptr<Workspace, GiveBack>;

    Lease lease() {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) {
            idle_.reserve(all_.size() + 1);  // So that giving back cannot fail.
            return {all_.emplace_back(std::make_unique<Workspace>()).get(), {this}};
        }
        Workspace* workspace = idle_.back();
        idle_.pop_back();
        return {workspace, {this}};
    }

private:
    ForkSafeMutex mutex_;
    std::vector<std::unique_ptr<Workspace>> all_;
    std::vector<Workspace*> idle_;
};

}  // namespace gridhelm
