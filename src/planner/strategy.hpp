#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "gridhelm/run.hpp"
#include "model/time_grid.hpp"

namespace gridhelm {

enum class Method : std::uint8_t {
    overlay,
    sweep,
    unrolled_sweep,  ///< With a layer for each tick of the clock's period, on which the clock is gone.
    bfs,
    timed_bfs,
    sipp_dive,  ///< SIPP that heads straight for the moment at which the goal opens.
    sipp,
};

/// The name of the Search that it belongs to.
std::string_view name_of(Method method);

/// All that the choice of a search depends on.
struct Traits {
    enum class Job : std::uint8_t { route, table, field_from, field_to };

    // The robot and the map.
    int modes = 1;
    Ticks clock_period = 0;
    double cells = 1;
    bool has_weights = false;
    bool bfs_serves = false;
    bool timed_bfs_serves = false;  ///< Only worked out where there are closures.
    bool overlay_serves = false;

    // The job.
    Job job = Job::route;
    Search forced = Search::automatic;
    std::size_t legs = 1;
    std::size_t sources = 1;
    int span = 0;               ///< Cells along the longer side of the box that holds its poses.
    bool splits_ticks = false;  ///< It has times between the planner's ticks.

    // Its closures.
    bool has_closures = false;
    bool has_periodic_closures = false;
    Ticks unhindered_cost = 0;
    bool waits_for_the_goal = false;  ///< The goal opens later than the robot could be there.

    // Preprocessing.
    bool queries_repay_overlay = false;
    double mean_clique_size = 0;  ///< For a table that is large enough to ask; else 0.
};

struct Attempt {
    Method method = Method::sweep;
    std::int64_t most_steps = 0;  ///< For the kinds of BFS and SIPP.
};

/// The searches to try for a job, in order; each that gives up leaves it to the next. It is a pure function. Throws
/// InputError, with the reason, if the search that is forced cannot serve the job.
std::vector<Attempt> choose_searches(const Traits& traits);

}  // namespace gridhelm
