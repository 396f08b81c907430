#include "planner/engine.hpp"

#include <fmt/format.h>

#include "gridhelm/limits.hpp"
#include "robots/body.hpp"

namespace gridhelm {

WorkspacePool::Lease WorkspacePool::lease() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
        all_.push_back(std::make_unique<Workspace>());
        idle_.reserve(all_.size());  // So that giving back cannot fail.
        return {all_.back().get(), {this}};
    }
    Workspace* workspace = idle_.back();
    idle_.pop_back();
    return {workspace, {this}};
}

void WorkspacePool::GiveBack::operator()(Workspace* workspace) const {
    const std::scoped_lock lock(pool->mutex_);
    pool->idle_.push_back(workspace);
}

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
    if (timing_ != other.timing_ || MapTraits(map_) != MapTraits(other.map_)) return;
    for (std::size_t slot = 0; slot < 3; ++slot) {
        const EdgeMasks* masks = other.masks_.find(slot);
        if (masks != nullptr) masks_.replace(slot, std::make_shared<const EdgeMasks>(map_, *masks, changed));
    }
}

const EdgeMasks& Engine::masks(std::size_t slot, Way way, Clocking clocking) const {
    return masks_.get(slot, [&] { return std::make_shared<const EdgeMasks>(map_, robot_, timing_, way, clocking); });
}

const EdgeMasks& Engine::masks(Way way) const {
    return way == Way::forward ? masks(0, way, Clocking::ignored) : masks(1, way, Clocking::relaxed);
}

const EdgeMasks& Engine::unrolled() const {
    if (timing_.every() > limits::clocked_field_states / robot_.mode_count()) {
        throw LimitError(
            fmt::format("a field to goals needs a layer for each of {} modes at each of the {} ticks of the "
                        "clock's period, past the limit of {} layers",
                        robot_.mode_count(), timing_.every(), limits::clocked_field_states));
    }
    if (map_.max_weight() > 1) throw LimitError("a field to goals cannot have both a clock and weights");
    return masks(2, Way::backward, Clocking::unrolled);
}

const Overlay* Engine::portals(Way way) const {
    const int lane_bytes = Overlay::lane_bytes_for(masks(way));
    if (lane_bytes == 0) return nullptr;
    const int width = tile_width_for(lane_bytes);
    const Overlay& found = portals_.get(2 * std::countr_zero(static_cast<unsigned>(width)) + static_cast<int>(way),
                                        [&] { return std::make_shared<const Overlay>(masks(way), width); });
    return found.serves() ? &found : nullptr;
}

const Engine::Wave* Engine::wave(Way way, BfsProgram::Kind kind) const {
    const auto& found = waves_.get(2 * static_cast<std::size_t>(kind) + static_cast<std::size_t>(way), [&] {
        auto built = std::make_shared<std::optional<Wave>>();
        const MapTraits traits(map_);
        const Ticks step_cost = BfsProgram::step_cost(robot_, timing_, traits, kind);
        if (step_cost > 0) *built = Wave{BfsProgram(robot_, traits.bit_layers, way, kind), step_cost};
        return built;
    });
    return found ? &*found : nullptr;
}

}  // namespace gridhelm
