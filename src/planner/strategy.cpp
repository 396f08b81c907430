#include "planner/strategy.hpp"

#include <fmt/format.h>

#include <array>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "planner/tuning.hpp"
#include "search/core/state.hpp"

namespace gridhelm {
namespace {

using Job = Traits::Job;

Search search_of(Method method) {
    using enum Search;
    return std::array{overlay, sweep, sweep, bfs, bfs, sipp, sipp}[static_cast<std::size_t>(method)];
}

double unrolled_layers(const Traits& traits) { return static_cast<double>(traits.clock_period) * traits.modes; }

/// What a search needs and the job lacks; empty if it can serve the job.
std::string_view unmet_need(Method method, const Traits& traits) {
    const bool is_field = traits.job == Job::field_from || traits.job == Job::field_to;
    const bool is_clocked = traits.clock_period > 0;
    switch (method) {
        case Method::overlay:
            if (is_field) return "a query or a table";
            if (is_clocked || traits.has_closures) return "no clock and no schedule";
            return traits.overlay_serves ? "" : "a robot with few modes and short moves, and a CPU with vectors";
        case Method::sweep:
            return traits.has_closures ? "no schedule" : "";
        case Method::unrolled_sweep:
            if (traits.job == Job::field_to)
                return "";  // Nothing else could serve; Engine::unrolled() names its limits.
            if (traits.job != Job::route) return "a query or a field to goals, for a robot with a clock";
            if (traits.has_closures || traits.splits_ticks)
                return "no schedule, and a departure on one of the robot's ticks";
            if (traits.has_weights || unrolled_layers(traits) > limits::clocked_field_states)
                return "a short clock, and no weights with it";
            return "";
        case Method::bfs:
        case Method::timed_bfs:
            if (traits.legs > 1 || traits.splits_ticks) return "no stops, and all times on the robot's ticks";
            if (is_clocked && traits.job == Job::field_to) return "no clock, for a field to goals";
            if (method == Method::bfs ? traits.bfs_serves : traits.timed_bfs_serves) return "";
            return "short commands that all take one step, no weights, and with a clock a robot that can hold its "
                   "state";
        case Method::sipp_dive:
        case Method::sipp:
            return traits.job == Job::field_to ? "to search forward, from starts" : "";
    }
    return "";
}

bool repays_overlay(const Traits& traits) {
    if (traits.job == Job::route) return traits.queries_repay_overlay;
    // Up to some hundreds of sources, a table's time on the overlay hardly depends on their number, since fewer lie
    // further apart and share fewer passes. It follows the size of the cliques.
    const double worth_a_row = traits.bfs_serves ? tuning::clique_size_per_bfs_row : tuning::clique_size_per_sweep_row;
    return traits.mean_clique_size > 0 && static_cast<double>(traits.sources) * worth_a_row >= traits.mean_clique_size;
}

/// The BFS first reads the whole map, which poses that lie close together do not repay.
bool repays_bfs(const Traits& traits) {
    const bool is_clocked = traits.clock_period > 0;
    if (traits.job == Job::field_from || traits.job == Job::field_to) return is_clocked;
    if (traits.job == Job::route && !is_clocked) return false;  // It has no heuristic, and the sweep has.
    const double side = traits.span + block_width;
    const double gain = is_clocked ? tuning::bfs_gain_with_a_clock : tuning::bfs_gain_over_sweep;
    return gain * side * side * static_cast<double>(traits.sources) >= traits.cells;
}

bool repays_unrolling(const Traits& traits) {
    const double states = unrolled_layers(traits) * traits.cells * static_cast<double>(traits.legs);
    return traits.job == Job::field_to ||
           (unrolled_layers(traits) <= tuning::most_unrolled_layers && states <= tuning::most_unrolled_states);
}

}  // namespace

std::string_view name_of(Method method) {
    return std::array{"", "sweep", "overlay", "bfs", "sipp"}[static_cast<std::size_t>(search_of(method))];
}

std::vector<Attempt> choose_searches(const Traits& traits) {
    std::vector<Attempt> attempts;
    const bool is_forced = traits.forced != Search::automatic;
    const auto consider = [&](Method method, bool repays, std::int64_t most_steps = 0) {
        if (is_forced ? search_of(method) != traits.forced : !repays) return false;
        const std::string_view need = unmet_need(method, traits);
        if (need.empty()) attempts.push_back({method, most_steps});
        if (need.empty() || !is_forced) return need.empty();
        throw InputError(fmt::format("the search '{}' cannot serve this job: it needs {}", name_of(method), need));
    };

    consider(Method::overlay, repays_overlay(traits));
    if (!traits.has_closures) consider(Method::bfs, repays_bfs(traits), tuning::longest_bfs_route);
    // A sweep never gives up.
    if (traits.clock_period == 0 ? consider(Method::sweep, true)
                                 : consider(Method::unrolled_sweep, repays_unrolling(traits)))
        return attempts;

    if (traits.has_closures) {
        // With little in the way SIPP goes straight to the goal, so it gets about as long as the BFS needs to read the
        // map. A periodic closure splits its cell into endless safe intervals, so SIPP then rarely ends that soon.
        if (unmet_need(Method::timed_bfs, traits).empty() && !traits.has_periodic_closures) {
            const auto ticks_and_blocks =
                traits.unhindered_cost + static_cast<std::int64_t>(traits.cells / block_cells);
            const std::int64_t few =
                tuning::first_sipp_steps + tuning::first_sipp_steps_per_tick_or_block * ticks_and_blocks;
            consider(Method::sipp_dive, true, std::min(few, limits::timed_search_steps));
        }
        consider(Method::timed_bfs, true, tuning::timed_bfs_steps);
        if (traits.waits_for_the_goal) consider(Method::sipp_dive, true, tuning::sipp_dive_steps);
    }
    consider(Method::sipp, true, limits::timed_search_steps);
    return attempts;
}

}  // namespace gridhelm
