#include "planner/row_search.hpp"

#include <map>

#include "gridhelm/limits.hpp"
#include "search/bfs/bfs.hpp"
#include "search/sipp/sipp.hpp"

namespace gridhelm {
namespace {

RowSearch by_wave(const Engine& engine, const Engine::Wave& wave, std::span<const State> targets, JobControl& control) {
    auto front = std::make_shared<Bfs>(wave.program);
    front->read(engine.map());
    front->set_targets(targets);
    return [&, front, costs = std::vector<Ticks>(targets.size())](std::span<const Seed> seeds,
                                                                  std::size_t skipped) mutable {
        const std::span<const Ticks> steps =
            front->run({.starts = seeds, .skipped = skipped, .every = engine.timing().every()}, control);
        if (wave.step_cost == 1) return steps;
        std::ranges::transform(steps, costs.begin(), [&](Ticks count) {
            if (count != forever && count > limits::ticks / wave.step_cost)
                throw LimitError("a cost is past the limit of 2^52 ticks");
            return count == forever ? forever : count * wave.step_cost;
        });
        return std::span<const Ticks>(costs);
    };
}

RowSearch by_sweep(const Engine& engine, Way way, std::span<const State> targets, JobControl& control) {
    return [&, way, targets, workspace = std::shared_ptr(engine.workspace()),
            costs = std::vector<Ticks>(targets.size())](std::span<const Seed> seeds, std::size_t skipped) mutable {
        const std::span<const State> wanted = targets.subspan(skipped);
        Sweep& sweep = workspace->sweep();
        sweep.run(engine.masks(way), {.seeds = seeds, .targets = wanted, .until = SweepJob::Until::every_target},
                  control);
        std::ranges::transform(wanted, costs.data() + skipped, [&](State target) { return sweep.costs().at(target); });
        return std::span<const Ticks>(costs);
    };
}

RowSearch by_intervals(const Engine& engine, std::span<const State> targets, JobControl& control) {
    std::multimap<Cell, std::size_t> on_cell;
    for (std::size_t i = 0; i < targets.size(); ++i) on_cell.emplace(targets[i].cell, i);
    return
        [&, targets, on_cell, costs = std::vector<Ticks>()](std::span<const Seed> seeds, std::size_t skipped) mutable {
            costs.assign(skipped, 0);
            costs.resize(targets.size(), forever);
            std::size_t open = targets.size() - skipped;
            const auto note = [&](State state, Ticks time) {
                for (auto [entry, end] = on_cell.equal_range(state.cell); entry != end; ++entry) {
                    if (costs[entry->second] != forever || !targets[entry->second].covers(state)) continue;
                    costs[entry->second] = time;
                    --open;
                }
                return open == 0;
            };
            visit_arrivals(engine.masks(Way::forward), engine.robot(), engine.timing().every(), seeds, note, control);
            return std::span<const Ticks>(costs);
        };
}

/// A wave first reads the whole map, which points that lie close together do not repay.
bool repays_reading(const Map& map, std::span<const State> sources, std::span<const State> targets) {
    Box points;
    for (const auto& side : {sources, targets}) {
        for (const State state : side) {
            points.add(state.cell);
        }
    }
    const double span = std::max(points.high.x - points.low.x, points.high.y - points.low.y) + block_width;
    return 16 * span * span * static_cast<double>(sources.size()) >= static_cast<double>(map.width()) * map.height();
}

}  // namespace

RowSearch make_row_search(const Engine& engine, Way way, std::span<const State> sources, std::span<const State> targets,
                          JobControl& control) {
    if (repays_reading(engine.map(), sources, targets)) {
        if (const Engine::Wave* wave = engine.wave(way, BfsProgram::Kind::growing))
            return by_wave(engine, *wave, targets, control);
    }
    return engine.clocked() ? by_intervals(engine, targets, control) : by_sweep(engine, way, targets, control);
}

}  // namespace gridhelm
