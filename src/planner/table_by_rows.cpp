#include <cstdlib>

#include "planner/parallel.hpp"
#include "planner/resolve.hpp"
#include "planner/row_search.hpp"
#include "planner/table_job.hpp"
#include "search/bfs/symmetry.hpp"

namespace gridhelm {
namespace {

using Side = TableJob::Side;

bool is_symmetric(const Engine& engine, const Side& rows, const Side& columns) {
    constexpr std::size_t fewest_that_repay = 8;
    return rows.states.size() >= fewest_that_repay && rows.states == columns.states &&
           rows.numbers == columns.numbers &&
           std::ranges::all_of(
               rows.states, [&](State state) { return state.mode == any_mode || engine.robot().mode_count() == 1; }) &&
           is_reversible(engine.robot(), engine.map());
}

/// Puts the points furthest from the middle first. Each search of a symmetric table needs only the points after its
/// own, and those then lie ever closer together.
void sort_inwards(const Engine& engine, Side& points, const Run& run) {
    double x = 0;
    double y = 0;
    for (const State state : points.states) {
        x += state.cell.x / static_cast<double>(points.states.size());
        y += state.cell.y / static_cast<double>(points.states.size());
    }
    const auto off_centre = [&](State state) { return std::abs(state.cell.x - x) + std::abs(state.cell.y - y); };
    std::vector<Seed> middle;
    add_seeds(engine.masks(Way::forward), engine.robot(), std::ranges::min(points.states, {}, off_centre), middle);
    JobControl control(run.progress, points.states.size());
    const RowSearch search = make_row_search(engine, Way::forward, points.states, points.states, control);
    const std::span<const Ticks> costs = search(middle, 0);

    std::vector<std::tuple<Ticks, double, State, std::size_t>> ranked;
    for (std::size_t i = 0; i < costs.size(); ++i)
        ranked.emplace_back(costs[i], off_centre(points.states[i]), points.states[i], points.numbers[i]);
    std::ranges::sort(ranked, std::greater{});
    for (std::size_t i = 0; i < ranked.size(); ++i)
        std::tie(std::ignore, std::ignore, points.states[i], points.numbers[i]) = ranked[i];
}

}  // namespace

void fill_by_rows(TableJob& job) {
    const Engine& engine = job.engine;
    const bool symmetric = is_symmetric(engine, job.sources, job.targets);
    if (symmetric) {
        sort_inwards(engine, job.sources, job.run);
        job.targets = job.sources;
    }
    for_each_item(job.sources.states.size(), job.run, [&](JobControl& control) -> Worker {
        return [&, search = make_row_search(engine, job.way, job.sources.states, job.targets.states, control),
                seeds = std::vector<Seed>()](std::size_t source) mutable {
            seeds.clear();
            add_seeds(engine.masks(job.way), engine.robot(), job.sources.states[source], seeds);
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
