#include <cstdlib>

#include "model/memory.hpp"
#include "planner/parallel.hpp"
#include "planner/resolve.hpp"
#include "planner/row_search.hpp"
#include "search/symmetry.hpp"

namespace gridhelm {
namespace {

/// The rows or the columns of a table, without those where the robot does not fit: a target that can never be met
/// would keep each search from stopping early.
struct Side {
    std::vector<State> states;
    std::vector<std::size_t> numbers;

    Side(const Terrain& terrain, const Robot& robot, std::span<const Pose> poses,
         State (*state_of)(const Robot&, const Pose&)) {
        for (std::size_t i = 0; i < poses.size(); ++i) {
            const State state = state_of(robot, poses[i]);
            if (!fits(terrain, robot, state)) continue;
            states.push_back(state);
            numbers.push_back(i);
        }
    }
};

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
    add_seeds(engine.terrain(Way::forward), engine.robot(), std::ranges::min(points.states, {}, off_centre), middle);
    Watch watch(run.progress, points.states.size());
    const RowSearch search = make_row_search(engine, Way::forward, points.states, points.states, watch);
    const std::span<const Ticks> costs = search(middle, 0);

    std::vector<std::tuple<Ticks, double, State, std::size_t>> ranked;
    for (std::size_t i = 0; i < costs.size(); ++i)
        ranked.emplace_back(costs[i], off_centre(points.states[i]), points.states[i], points.numbers[i]);
    std::ranges::sort(ranked, std::greater{});
    for (std::size_t i = 0; i < ranked.size(); ++i)
        std::tie(std::ignore, std::ignore, points.states[i], points.numbers[i]) = ranked[i];
}

}  // namespace

Table Planner::table(std::span<const Pose> from, std::span<const Pose> to, const Run& run) const {
    const Engine& engine = *engine_;
    require_memory(static_cast<double>(from.size()) * static_cast<double>(to.size()) * sizeof(double), "the table");
    Table table{from.size(), to.size(), {}};
    reserve_in_huge_pages(table.costs, from.size() * to.size());
    table.costs.assign(from.size() * to.size(), never);

    // A clock runs from the departure, so its searches cannot run backwards.
    const Way way = to.size() < from.size() && !engine.clocked() ? Way::backward : Way::forward;
    const Terrain& terrain = engine.terrain(way);
    Side sources(terrain, robot(), from, start_state);
    Side targets(terrain, robot(), to, goal_state);
    if (sources.states.empty() || targets.states.empty()) return table;
    const bool symmetric = is_symmetric(engine, sources, targets);
    if (symmetric) {
        sort_inwards(engine, sources, run);
        targets = sources;
    }
    if (way == Way::backward) std::swap(sources, targets);

    for_each_item(sources.states.size(), run, [&](Watch& watch) -> Worker {
        return [&, search = make_row_search(engine, way, sources.states, targets.states, watch),
                seeds = std::vector<Seed>()](std::size_t source) mutable {
            seeds.clear();
            add_seeds(terrain, robot(), sources.states[source], seeds);
            const std::size_t skipped = symmetric ? source : 0;
            const std::span<const Ticks> costs = search(seeds, skipped);
            const std::size_t own = sources.numbers[source];
            for (std::size_t i = skipped; i < costs.size(); ++i) {
                const double cost = engine.timing().seconds(costs[i]);
                if (way == Way::forward || symmetric) table.costs[own * table.columns + targets.numbers[i]] = cost;
                if (way == Way::backward || symmetric) table.costs[targets.numbers[i] * table.columns + own] = cost;
            }
        };
    });
    return table;
}

}  // namespace gridhelm
