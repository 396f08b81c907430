#include "model/timing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "gridhelm/plan.hpp"
#include "model/map_layers.hpp"

namespace gridhelm {
namespace {

constexpr std::int64_t finest_per_second = 1000;
/// A search adds up to 32 commands before it compares the sum with its ceiling.
constexpr double dearest_command = static_cast<double>(limits::ticks) / 64;

bool all_whole(const Robot& robot, double weight_step, bool time_is_cost, double per_second) {
    const auto whole = [&](double seconds) {
        const double ticks = seconds * per_second;
        return ticks > 0.5 && (ticks > limits::ticks || is_whole(ticks));
    };
    if (robot.spec().clock && !whole(robot.spec().clock->every)) return false;
    return std::ranges::all_of(robot.commands(), [&](const Command& command) {
        return whole(command.time * command.penalty * weight_step) && (time_is_cost || whole(command.time));
    });
}

}  // namespace

Timing::Timing(const Map& map, const Robot& robot, bool slowdown) {
    const bool penalised = std::ranges::any_of(robot.commands(), [](const Command& c) { return c.penalty != 1; });
    time_is_cost_ = slowdown || (!penalised && map.max_weight() == 1);

    const double weight_step = MapLayers(map).weight_step();
    while (per_second_ < finest_per_second && !all_whole(robot, weight_step, time_is_cost_, scale())) per_second_ *= 10;
    per_second_ = robot.spec().ticks_per_second.value_or(per_second_);

    for (const Command& command : robot.commands()) {
        if (base_cost(command) * map.max_weight() <= dearest_command) continue;
        throw LimitError(fmt::format("command '{}' can cost {:.3g} ticks, past the limit of {:.3g}", command.name,
                                     base_cost(command) * map.max_weight(), dearest_command));
    }

    if (const auto& clock = robot.spec().clock) {
        require_time_is_cost("a clock");
        every_ = round_up(clock->every * scale());
        if (every_ < 1 || !is_whole(clock->every * scale())) {
            throw InputError(fmt::format("the clock's period of {} s is not a whole number of ticks of 1/{} s",
                                         clock->every, per_second_));
        }
    }
}

void Timing::require_time_is_cost(const char* what) const {
    if (time_is_cost_) return;
    throw InputError(fmt::format(
        "{} needs cost to be time, but there are weights or penalties; if they are real slowness, add --slowdown "
        "(the slowdown option)",
        what));
}

Ticks Timing::departure(double seconds) const {
    if (seconds >= 0 && seconds <= limits::moment) return round_up(seconds * scale());
    throw InputError(fmt::format("the departure is {}, expected 0 to {} seconds", seconds, limits::moment));
}

}  // namespace gridhelm
