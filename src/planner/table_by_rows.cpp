#include <cstdlib>

#include "planner/parallel.hpp"
#include "planner/row_search.hpp"
#include "planner/table_job.hpp"
#include "planner/tuning.hpp"
#include "search/core/symmetry.hpp"

namespace gridhelm {
namespace {

using Side = TableJob::Side;

bool is_symmetric(const Engine& engine, const Side& rows, const Side& columns) {
    return rows.states.size() >= tuning::fewest_symmetric_points && rows.states == columns.states &&
           rows.numbers == columns.numbers &&
           std::ranges::all_of(
               rows.states, [&](State state) { return state.mode == any_mode || engine.robot().mode_count() == 1; }) &&
           is_reversible(engine.robot(), engine.map());
}

/// Puts the points furthest from the middle first. Each search of a symmetric table needs only the points after its
/// own, and those then lie ever closer together.
void sort_inwards(const Engine& engine, Side& points, Method method, JobControl& control) {
    double x = 0;
    double y = 0;
    for (const State state : points.states) {
        x += state.cell.x / static_cast<double>(points.states.size());
        y += state.cell.y / static_cast<double>(points.states.size());
    }
    const auto off_centre = [&](State state) { return std::abs(state.cell.x - x) + std::abs(state.cell.y - y); };
    std::vector<Seed> middle;
    engine.masks(Way::forward).add_seeds(std::ranges::min(points.states, {}, off_centre), middle);
    const RowSearch search = make_row_search(engine, method, Way::forward, points.states, control);
    const std::span<const Ticks> costs = search(middle, 0);

    std::vector<std::tuple<Ticks, double, State, std::size_t>> ranked;
    for (std::size_t i = 0; i < costs.size(); ++i)
        ranked.emplace_back(costs[i], off_centre(points.states[i]), points.states[i], points.numbers[i]);
    std::ranges::sort(ranked, std::greater{});
    for (std::size_t i = 0; i < ranked.size(); ++i)
        std::tie(std::ignore, std::ignore, points.states[i], points.numbers[i]) = ranked[i];
}

}  // namespace

void fill_by_rows(TableJob& job, Method method) {
    const Engine& engine = job.engine;
    const bool symmetric = is_symmetric(engine, job.sources, job.targets);
    if (symmetric) {
        sort_inwards(engine, job.sources, method, job.control);
        job.targets = job.sources;
    }
    for_each_item(job.sources.states.size(), job.control, [&]() -> Worker {
        return [&, search = make_row_search(engine, method, job.way, job.targets.states, job.control),
                seeds = std::vector<Seed>()](std::size_t source) mutable {
            seeds.clear();
            engine.masks(job.way).add_seeds(job.sources.states[source], seeds);
            const std::size_t skipped = symmetric ? source : 0;
            const std::span<const Ticks> costs = search(seeds, skipped);
            const std::size_t own = job.sources.numbers[source];
            for (std::size_t i = skipped; i < costs.size(); ++i) {
                job.write(own, job.targets.numbers[i], costs[i]);
                if (symmetric) job.write(job.targets.numbers[i], own, costs[i]);
            }
        };
    });
}

}  // namespace gridhelm
