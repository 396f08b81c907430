#include <map>

#include "gridhelm/limits.hpp"
#include "model/memory.hpp"
#include "planner/parallel.hpp"
#include "planner/resolve.hpp"
#include "search/interval_search.hpp"
#include "search/wavefront.hpp"

namespace gridhelm {
namespace {

/// The costs from some seeds to each of a fixed list of targets. They last until its next call.
using RowSearch = std::function<std::span<const Ticks>(std::span<const Seed> seeds)>;

RowSearch by_wave(const Engine& engine, const Engine::Wave& wave, std::span<const State> targets, Watch& watch) {
    auto front = std::make_shared<Wavefront>(wave.program);
    front->reset(engine.map().width(), engine.map().height());
    front->board().read_layers(engine.map());
    front->board().build_masks();
    front->set_targets(targets);
    return [&, front, costs = std::vector<Ticks>(targets.size())](std::span<const Seed> seeds) mutable {
        const std::span<const Ticks> steps = front->run(seeds, engine.timing().every(), watch);
        if (wave.step_cost == 1) return steps;
        std::ranges::transform(steps, costs.begin(), [&](Ticks count) {
            if (count != forever && count > limits::ticks / wave.step_cost)
                throw LimitError("a cost is past the limit of 2^52 ticks");
            return count == forever ? forever : count * wave.step_cost;
        });
        return std::span<const Ticks>(costs);
    };
}

RowSearch by_sweep(const Engine& engine, Way way, std::span<const State> targets, Watch& watch) {
    return [&, way, targets, workspace = std::shared_ptr(engine.workspace()),
            costs = std::vector<Ticks>(targets.size())](std::span<const Seed> seeds) mutable {
        Sweep& sweep = workspace->sweep();
        sweep.run(engine.terrain(way), {.seeds = seeds, .targets = targets, .until = SweepJob::Until::every_target},
                  watch);
        std::ranges::transform(targets, costs.begin(), [&](State target) { return sweep.times().at(target); });
        return std::span<const Ticks>(costs);
    };
}

RowSearch by_intervals(const Engine& engine, std::span<const State> targets, Watch& watch) {
    std::multimap<Cell, std::size_t> on_cell;
    for (std::size_t i = 0; i < targets.size(); ++i) on_cell.emplace(targets[i].cell, i);
    return [&, targets, on_cell, costs = std::vector<Ticks>()](std::span<const Seed> seeds) mutable {
        costs.assign(targets.size(), forever);
        std::size_t open = targets.size();
        const auto note = [&](State state, Ticks time) {
            for (auto [entry, end] = on_cell.equal_range(state.cell); entry != end; ++entry) {
                if (costs[entry->second] != forever || !targets[entry->second].covers(state)) continue;
                costs[entry->second] = time;
                --open;
            }
            return open == 0;
        };
        visit_arrivals(engine.terrain(Way::forward), engine.robot(), engine.timing().every(), seeds, note, watch);
        return std::span<const Ticks>(costs);
    };
}

/// A wave first reads the whole map, which points that lie close together do not repay.
bool repays_reading(const Map& map, std::span<const State> sources, std::span<const State> targets) {
    Box points;
    for (const auto& side : {sources, targets}) {
        for (const State state : side) {
            if (map.contains(state.cell)) points.add(state.cell);
        }
    }
    const double span = std::max(points.high.x - points.low.x, points.high.y - points.low.y) + block_width;
    return 16 * span * span * static_cast<double>(sources.size()) >= static_cast<double>(map.width()) * map.height();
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
    std::vector<State> sources;
    std::vector<State> others;
    for (const Pose& pose : from) sources.push_back(start_state(robot(), pose));
    for (const Pose& pose : to) others.push_back(goal_state(robot(), pose));
    if (way == Way::backward) sources.swap(others);
    const std::size_t source_stride = way == Way::forward ? table.columns : 1;
    const std::size_t target_stride = way == Way::forward ? 1 : table.columns;

    // A target that can never be met would keep each search from stopping early.
    std::vector<State> targets;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < others.size(); ++i) {
        if (!gridhelm::fits(terrain, robot(), others[i])) continue;
        targets.push_back(others[i]);
        places.push_back(i * target_stride);
    }
    if (targets.empty()) return table;

    const Engine::Wave* wave =
        repays_reading(map(), sources, targets) ? engine.wave(way, WaveProgram::Kind::growing) : nullptr;
    for_each_item(sources.size(), run, [&](Watch& watch) -> Worker {
        const RowSearch search = wave != nullptr    ? by_wave(engine, *wave, targets, watch)
                                 : engine.clocked() ? by_intervals(engine, targets, watch)
                                                    : by_sweep(engine, way, targets, watch);
        return [&, search, seeds = std::vector<Seed>()](std::size_t source) mutable {
            seeds.clear();
            add_seeds(terrain, robot(), sources[source], seeds);
            if (seeds.empty()) return;
            const std::span<const Ticks> costs = search(seeds);
            double* row = &table.costs[source * source_stride];
            for (std::size_t i = 0; i < costs.size(); ++i) row[places[i]] = engine.timing().seconds(costs[i]);
        };
    });
    return table;
}

}  // namespace gridhelm
