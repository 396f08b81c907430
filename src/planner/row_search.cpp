#include "planner/row_search.hpp"

#include <map>

#include "search/sipp/sipp.hpp"

namespace gridhelm {
namespace {

RowSearch by_bfs(const Engine& engine, Way way, std::span<const State> targets, JobControl& control) {
    const std::shared_ptr workspace = engine.workspace();
    Bfs& bfs = engine.bfs(way, *workspace);
    bfs.set_targets(targets);
    return [&, workspace, costs = std::vector<Ticks>(targets.size())](std::span<const Seed> seeds,
                                                                      std::size_t skipped) mutable {
        std::ranges::transform(
            bfs.run({.starts = seeds, .skipped = skipped, .every = engine.timing().every()}, control), costs.begin(),
            [&](Ticks steps) { return bfs.board().program().cost_of(steps); });
        control.record("bfs", bfs.work());
        return std::span<const Ticks>(costs);
    };
}

RowSearch by_sweep(const Engine& engine, Way way, std::span<const State> targets, JobControl& control) {
    return [&, way, targets, workspace = std::shared_ptr(engine.workspace()),
            costs = std::vector<Ticks>(targets.size())](std::span<const Seed> seeds, std::size_t skipped) mutable {
        Sweep& sweep = workspace->sweep;
        sweep.run({&engine.masks(way), seeds, targets.subspan(skipped), Until::every_target}, control);
        control.record("sweep", sweep.work());
        for (std::size_t i = skipped; i < costs.size(); ++i) costs[i] = sweep.cost_of(i - skipped);
        return std::span<const Ticks>(costs);
    };
}

RowSearch by_sipp(const Engine& engine, std::span<const State> targets, JobControl& control) {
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

}  // namespace

RowSearch make_row_search(const Engine& engine, Method method, Way way, std::span<const State> targets,
                          JobControl& control) {
    if (method == Method::bfs) return by_bfs(engine, way, targets, control);
    return method == Method::sweep ? by_sweep(engine, way, targets, control) : by_sipp(engine, targets, control);
}

}  // namespace gridhelm
