#include "gridhelm/field.hpp"

#include <fmt/format.h>

#include "model/memory.hpp"
#include "planner/field_data.hpp"
#include "planner/resolve.hpp"
#include "search/core/lanes.hpp"

namespace gridhelm {
namespace {

Ticks ticks_at(const TickArray& array, std::size_t index) {
    return with_lane_type(array.bytes_each, [&]<class T>(T) {
        const T value = static_cast<const T*>(array.data)[index];
        return value == std::numeric_limits<T>::max() ? forever : static_cast<Ticks>(value);
    });
}

/// The least of `cost_at(index in the field)` over the modes of a pose.
template <class CostAt>
double least_cost(const Engine& engine, const Pose& pose, const CostAt& cost_at) {
    const State wanted = goal_state(engine.robot(), pose);
    double least = never;
    if (!engine.map().contains(wanted.cell)) return least;
    for_modes(engine.robot().mode_count(), wanted,
              [&](State state) { least = std::min(least, cost_at(index_in_field(engine.map(), state))); });
    return least;
}

}  // namespace

double TickArray::cost(std::size_t index) const {
    const Ticks ticks = ticks_at(*this, index);
    return ticks == forever ? never : static_cast<double>(ticks) / static_cast<double>(ticks_per_second);
}

void TickArray::read_costs(std::size_t first, std::span<double> costs) const {
    with_lane_type(bytes_each, [&]<class T>(T) {
        const T* values = static_cast<const T*>(data) + first;
        const auto per_second = static_cast<double>(ticks_per_second);
        // In two loops, each of which the compiler can vectorise.
        for (std::size_t i = 0; i < costs.size(); ++i) costs[i] = values[i] / per_second;
        const double unreachable = static_cast<double>(std::numeric_limits<T>::max()) / per_second;
        for (double& cost : costs) cost = cost == unreachable ? never : cost;
    });
}

TickBuffer::TickBuffer(std::size_t size, int bytes_each, std::int64_t ticks_per_second)
    : buffer_(size * bytes_each, "the field"), array_{buffer_.as<void>(), size, bytes_each, ticks_per_second} {}

Ticks TickBuffer::at(std::size_t index) const { return ticks_at(array_, index); }

int Field::width() const { return data_->planner.map().width(); }
int Field::height() const { return data_->planner.map().height(); }
int Field::mode_count() const { return data_->planner.robot().mode_count(); }
TickArray Field::ticks() const { return data_->ticks.array(); }

double Field::cost(const Pose& pose) const {
    return least_cost(engine_of(data_->planner), pose,
                      [&](std::size_t index) { return data_->ticks.array().cost(index); });
}

std::vector<double> Field::costs() const {
    const TickArray array = ticks();
    require_memory(static_cast<double>(array.size) * sizeof(double), "the field's costs");
    std::vector<double> seconds;
    reserve_in_huge_pages(seconds, array.size);
    seconds.resize(array.size);
    array.read_costs(0, seconds);
    return seconds;
}

std::optional<Step> Field::next(const Pose& pose) const {
    if (data_->goals.empty()) throw InputError("only a field to goals has a next step");
    const Engine& engine = engine_of(data_->planner);
    const Robot& robot = engine.robot();
    const auto ticks_of = [&](State state) { return data_->ticks.at(index_in_field(engine.map(), state)); };
    State at{pose.cell(), 0};
    Ticks cost = forever;
    const State wanted = start_state(robot, pose);
    if (!engine.map().contains(at.cell)) return std::nullopt;
    for_modes(robot.mode_count(), wanted, [&](State state) {
        if (ticks_of(state) < cost) std::tie(at, cost) = std::pair(state, ticks_of(state));
    });
    if (cost == 0 || cost == forever) return std::nullopt;

    // The field holds only what each state costs at time 0, and a clock's next state is at another.
    if (engine.clocked()) {
        const Plan plan = data_->planner.plan({.from = {pose.x, pose.y, robot.modes()[at.mode]}, .to = data_->goals});
        return plan.steps.empty() ? std::nullopt : std::optional(plan.steps.front());
    }
    const EdgeMasks& masks = engine.masks(Way::forward);
    for (const Edge& edge : masks.graph().edges_from(at.mode)) {
        if (!masks.allows(edge, at.cell)) continue;
        const State end{at.cell + edge.move, edge.to};
        const Ticks spent = masks.cost(edge, at.cell);
        if (spent + ticks_of(end) != cost) continue;
        const Command& command = robot.commands()[edge.command];
        const double time = engine.timing().durations().seconds(engine.timing().duration(command, spent));
        return Step{command.name, end.cell.x, end.cell.y, command.to, time, edge.command};
    }
    throw std::logic_error("the field holds a cost that no command explains");
}

std::size_t FieldSet::goal_count() const { return data_->goal_count; }
std::size_t FieldSet::state_count() const { return data_->state_count; }
TickArray FieldSet::ticks() const { return data_->ticks.array(); }
std::span<const std::int32_t> FieldSet::columns() const { return data_->columns; }

double FieldSet::cost(std::size_t goal, const Pose& pose) const {
    if (goal >= goal_count()) throw InputError(fmt::format("there is no goal {} among {}", goal, goal_count()));
    return least_cost(*data_->engine, pose, [&](std::size_t index) {
        const std::int32_t column = data_->columns[index];
        return column < 0 ? never : data_->ticks.array().cost(goal * state_count() + column);
    });
}

}  // namespace gridhelm
