#pragma once

#include <memory>
#include <span>

#include "gridhelm/planner.hpp"
#include "planner/preprocessing.hpp"
#include "planner/strategy.hpp"
#include "planner/workspace.hpp"

namespace gridhelm {

/// What a Planner holds. All that is costly is made on first use, safely for threads.
class Engine {
public:
    Engine(Map map, const Robot& robot, PlannerOptions options);
    /// For a map that differs from the other's only in the `changed` cells.
    Engine(Map map, const Engine& other, std::span<const Cell> changed);

    const Map& map() const { return map_; }
    const Robot& robot() const { return robot_; }
    PlannerOptions options() const { return options_; }
    const Timing& timing() const { return timing_; }
    bool clocked() const { return timing_.every() > 0; }
    /// With those of the robot and the map filled in.
    Traits traits(Traits::Job job, const Run& run) const;

    /// With a clock, forward leaves it out, and backward gives lower bounds.
    const EdgeMasks& masks(Way way) const;
    /// Exact for a clock. Throws LimitError if the clock is too slow to unroll.
    const EdgeMasks& unrolled(Way way) const;
    /// Null if such a BFS cannot serve this robot and map.
    const BfsProgram* bfs_program(Way way, BfsProgram::Kind kind) const;
    Preprocessing& preprocessing() const { return preprocessing_; }

    WorkspacePool::Lease workspace() const;
    /// The workspace's growing BFS, on this map. Such a BFS must serve the robot.
    Bfs& bfs(Way way, Workspace& workspace) const;

private:
    const EdgeMasks& masks(std::size_t slot, Way way, Clocking clocking) const;

    static constexpr std::size_t mask_slots = 4;
    static inline std::atomic<std::uint64_t> last_serial_ = 0;

    std::uint64_t serial_ = ++last_serial_;
    Map map_;
    Robot robot_;
    PlannerOptions options_;
    Timing timing_;
    MapTraits map_traits_{map_};
    bool bfs_serves_ = BfsProgram::step_cost(robot_, timing_, map_traits_, BfsProgram::Kind::growing) > 0;
    LazyArray<EdgeMasks> masks_{mask_slots};
    LazyArray<std::optional<BfsProgram>> bfs_programs_{6};
    mutable Preprocessing preprocessing_{*this};
    std::shared_ptr<WorkspacePool> workspaces_;
};

const Engine& engine_of(const Planner& planner);

}  // namespace gridhelm
