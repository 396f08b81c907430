#include "planner/engine.hpp"

#include <fmt/format.h>

#include "gridhelm/limits.hpp"
#include "robots/body.hpp"

namespace gridhelm {

Engine::Engine(Map map, const Robot& robot, PlannerOptions options)
    : map_(MapLayers::counted(std::move(map))),
      robot_(with_cell_body(robot, map_)),
      options_(options),
      timing_(map_, robot_, options.slowdown),
      workspaces_(std::make_shared<WorkspacePool>()) {}

Engine::Engine(Map map, const Engine& other, std::span<const Cell> changed)
    : map_(MapLayers::counted(std::move(map))),
      robot_(other.robot_),
      options_(other.options_),
      timing_(map_, robot_, options_.slowdown),
      workspaces_(other.workspaces_) {
    if (timing_ != other.timing_) return;
    const bool has_same_graph = map_traits_ == other.map_traits_;
    for (std::size_t slot = 0; has_same_graph && slot < mask_slots; ++slot) {
        const EdgeMasks* masks = other.masks_.find(slot);
        if (masks != nullptr) masks_.replace(slot, std::make_shared<const EdgeMasks>(map_, *masks, changed));
    }
    preprocessing_.inherit(other.preprocessing_, changed, has_same_graph);
}

Traits Engine::traits(Traits::Job job, const Run& run) const {
    return {.modes = robot_.mode_count(),
            .clock_period = timing_.every(),
            .cells = 1.0 * map_.width() * map_.height(),
            .has_weights = map_traits_.max_weight > 1,
            .bfs_serves = bfs_serves_,
            .overlay_serves = preprocessing_.overlay_serves(),
            .job = job,
            .forced = run.search};
}

const EdgeMasks& Engine::masks(std::size_t slot, Way way, Clocking clocking) const {
    return masks_.get(slot, [&] { return std::make_shared<const EdgeMasks>(map_, robot_, timing_, way, clocking); });
}

const EdgeMasks& Engine::masks(Way way) const {
    return way == Way::forward ? masks(0, way, Clocking::ignored) : masks(1, way, Clocking::relaxed);
}

const EdgeMasks& Engine::unrolled(Way way) const {
    if (timing_.every() > limits::clocked_field_states / robot_.mode_count()) {
        throw LimitError(
            fmt::format("a field to goals needs a layer for each of {} modes at each of the {} ticks of the "
                        "clock's period, past the limit of {} layers",
                        robot_.mode_count(), timing_.every(), limits::clocked_field_states));
    }
    if (map_.max_weight() > 1) throw LimitError("a field to goals cannot have both a clock and weights");
    return masks(2 + static_cast<std::size_t>(way), way, Clocking::unrolled);
}

const BfsProgram* Engine::bfs_program(Way way, BfsProgram::Kind kind) const {
    const auto& found = bfs_programs_.get(2 * static_cast<std::size_t>(kind) + static_cast<std::size_t>(way), [&] {
        auto built = std::make_shared<std::optional<BfsProgram>>();
        const Ticks step_cost = BfsProgram::step_cost(robot_, timing_, map_traits_, kind);
        if (step_cost > 0) built->emplace(robot_, map_traits_.bit_layers, way, kind, step_cost);
        return built;
    });
    return found ? &*found : nullptr;
}

WorkspacePool::Lease Engine::workspace() const {
    WorkspacePool::Lease workspace = workspaces_->lease();
    if (std::exchange(workspace->engine_serial, serial_) != serial_) {
        workspace->bfs = {};
        workspace->overlay_query.forget_overlay();
        workspace->timed_heuristic.forget_masks();
    }
    return workspace;
}

Bfs& Engine::bfs(Way way, Workspace& workspace) const {
    assert(bfs_serves_ && workspace.engine_serial == serial_);
    std::unique_ptr<Bfs>& kept = workspace.bfs[static_cast<std::size_t>(way)];
    if (!kept) {
        auto bfs = std::make_unique<Bfs>(*bfs_program(way, BfsProgram::Kind::growing));
        bfs->read(map_);
        kept = std::move(bfs);
    }
    return *kept;
}

}  // namespace gridhelm
