#include "model/timing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/map_layers.hpp"
#include "model/tick_choice.hpp"

namespace gridhelm {
namespace {

/// A search adds up to 32 commands before it compares the sum with its ceiling.
constexpr double dearest_command = static_cast<double>(limits::ticks) / 64;

double in_ticks(double seconds, const TimeGrid& grid, bool nearest) {
    const double ticks = seconds * static_cast<double>(grid.per_second());
    return nearest ? std::max(std::round(ticks), 1.0) : ticks;
}

}  // namespace

Timing::Timing(const Map& map, const Robot& robot, bool slowdown) {
    const std::optional<Clock>& clock = robot.spec().clock;
    std::vector<double> times;
    std::vector<double> costs;
    for (const Command& command : robot.commands()) {
        times.push_back(command.time);
        costs.push_back(command.time * command.penalty);
    }
    const double max_weight = map.max_weight();
    time_is_cost_ = slowdown || (times == costs && max_weight == 1);

    if (const auto own = robot.spec().ticks_per_second) {
        costs_ = durations_ = TimeGrid(*own);
    } else {
        const std::int64_t for_clock = clock ? std::max<std::int64_t>(exact_tick(clock->every), 1) : 1;
        const double weight_step = MapLayers(map).weight_step();
        nearest_costs_ = weight_step == 1;
        nearest_durations_ = true;
        costs_ = TimeGrid(nearest_costs_ ? coarsest_tick(costs, for_clock)
                                         : tick_for_fractional_weights(costs, for_clock, weight_step));
        durations_ = time_is_cost_ ? costs_ : TimeGrid(coarsest_tick(times, for_clock));
    }

    for (const Command& command : robot.commands()) {
        const double dearest = std::max(base_cost(command) * max_weight, in_ticks(command.time, durations_, false));
        if (dearest <= dearest_command) continue;
        throw LimitError(fmt::format("command '{}' can cost {:.3g} ticks, past the limit of {:.3g}", command.name,
                                     dearest, dearest_command));
    }

    if (!clock) return;
    require_time_is_cost("a clock");
    const double every = in_ticks(clock->every, costs_, false);
    every_ = round_up(every);
    if (every_ < 1 || !is_whole(every)) {
        throw InputError(fmt::format(
            "the clock's period of {} s is not a whole number of {}", clock->every,
            robot.spec().ticks_per_second ? fmt::format("ticks of 1/{} s", costs_.per_second()) : "microseconds"));
    }
}

void Timing::require_time_is_cost(const char* what) const {
    if (time_is_cost_) return;
    throw InputError(fmt::format(
        "{} needs cost to be time, but there are weights or penalties; if they are real slowness, add --slowdown "
        "(the slowdown option)",
        what));
}

double Timing::base_cost(const Command& command) const {
    return in_ticks(command.time * command.penalty, costs_, nearest_costs_);
}

Ticks Timing::duration(const Command& command, Ticks cost) const {
    return time_is_cost_ ? cost : weighted_cost(in_ticks(command.time, durations_, nearest_durations_), 1);
}

}  // namespace gridhelm
