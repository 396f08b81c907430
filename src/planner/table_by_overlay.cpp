#include <atomic>

#include "planner/parallel.hpp"
#include "planner/table_job.hpp"
#include "search/overlay/overlay_table.hpp"

namespace gridhelm {
namespace {

struct Source {
    State state;
    std::size_t number = 0;
};

/// Orders sources so that each run of `size` lies close together, by halving them across their longer side.
void sort_into_groups(std::span<Source> sources, std::size_t size) {
    if (sources.size() <= size) return;
    Box box;
    for (const Source& source : sources) box.add(source.state.cell);
    const bool wide = box.high.x - box.low.x >= box.high.y - box.low.y;
    const std::size_t half = (sources.size() + size - 1) / size / 2 * size;
    std::ranges::nth_element(sources, sources.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Source& source) { return wide ? source.state.cell.x : source.state.cell.y; });
    sort_into_groups(sources.first(half), size);
    sort_into_groups(sources.subspan(half), size);
}

bool fill_in_lanes(const TableJob& job, const Overlay& overlay) {
    const Overlay& opposite =
        job.engine.preprocessing().overlay(job.way == Way::forward ? Way::backward : Way::forward);
    if (opposite.lane_bytes() != overlay.lane_bytes()) return false;  // Another thread has just widened them.
    job.control.expect(job.sources.states.size());
    const OverlayTable table(overlay, opposite, job.targets.states, job.control);

    std::vector<Source> sources;
    for (std::size_t i = 0; i < job.sources.states.size(); ++i)
        sources.push_back({job.sources.states[i], job.sources.numbers[i]});
    sort_into_groups(sources, table.most_sources());

    std::atomic<bool> costs_fit = true;
    for_each_group(sources.size(), table.most_sources(), job.control, [&]() -> GroupWorker {
        return [&, scratch = std::make_shared<OverlayScratch>(), rows = OverlayTable::Rows()](std::size_t first,
                                                                                              std::size_t end) mutable {
            if (!costs_fit) return;
            std::vector<State> group;
            for (std::size_t i = first; i < end; ++i) group.push_back(sources[i].state);
            table.find_rows(group, *scratch, rows, job.control);
            job.control.record("overlay", rows.work, rows.costs.empty());
            if (rows.costs.empty()) costs_fit = false;
            for (auto cost = rows.costs.begin(); cost != rows.costs.end(); ++first) {
                for (const std::size_t target : job.targets.numbers) job.write(sources[first].number, target, *cost++);
            }
        };
    });
    return costs_fit;
}

}  // namespace

bool fill_by_overlay(const TableJob& job) {
    return job.engine.preprocessing().with_overlay(job.way,
                                                   [&](const Overlay& overlay) { return fill_in_lanes(job, overlay); });
}

}  // namespace gridhelm
