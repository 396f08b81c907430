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

/// Up to some hundreds of sources, the time that doors take hardly depends on how many there are, since fewer lie
/// further apart. It follows the size of the crossings, and so does the number of single searches that it is worth.
const Overlay* portals_that_repay(const TableJob& job) {
    constexpr std::size_t fewest_sources = 32;
    const std::size_t count = job.sources.states.size();
    const Overlay* portals = job.engine.clocked() || count < fewest_sources ? nullptr : job.engine.portals(job.way);
    if (portals == nullptr) return nullptr;
    const double crossings_worth_a_search = job.engine.wave(job.way, BfsProgram::Kind::growing) != nullptr ? 20 : 32;
    return static_cast<double>(count) * crossings_worth_a_search >= portals->crossings_per_tile() ? portals : nullptr;
}

}  // namespace

bool fill_by_doors(const TableJob& job) {
    const Overlay* portals = portals_that_repay(job);
    if (portals == nullptr) return false;
    const Overlay* opposite = job.engine.portals(job.way == Way::forward ? Way::backward : Way::forward);
    if (opposite == nullptr || opposite->lane_bytes() != portals->lane_bytes()) return false;
    JobControl preparing(job.run.progress, job.sources.states.size());
    const OverlayTable doors(*portals, *opposite, job.targets.states, preparing);

    std::vector<Source> sources;
    for (std::size_t i = 0; i < job.sources.states.size(); ++i)
        sources.push_back({job.sources.states[i], job.sources.numbers[i]});
    sort_into_groups(sources, doors.most_sources());

    std::atomic<bool> costs_fit = true;
    for_each_group(sources.size(), doors.most_sources(), job.run, [&](JobControl& control) -> GroupWorker {
        return [&, scratch = std::make_shared<OverlayTable::Scratch>()](std::size_t first, std::size_t end) {
            if (!costs_fit) return;
            std::vector<State> group;
            for (std::size_t i = first; i < end; ++i) group.push_back(sources[i].state);
            const std::span<const Ticks> rows = doors.rows(group, *scratch, control);
            if (rows.empty()) costs_fit = false;
            for (auto cost = rows.begin(); cost != rows.end(); ++first) {
                for (const std::size_t target : job.targets.numbers) job.write(sources[first].number, target, *cost++);
            }
        };
    });
    return costs_fit;
}

}  // namespace gridhelm
