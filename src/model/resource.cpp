#include "model/resource.hpp"

#include <iterator>

#include "model/motion.hpp"

namespace gridhelm {
namespace {

std::vector<Cell> without(std::span<const Cell> cells, std::span<const Cell> others) {
    std::vector<Cell> rest;
    std::ranges::set_difference(cells, others, std::back_inserter(rest));
    return rest;
}

}  // namespace

std::vector<Resource> transfers_of(std::vector<Cell> first, std::vector<Cell> last, std::span<const Cell> through,
                                   std::span<const Border> crossings) {
    if (first.empty() || last.empty()) return {};
    sort_unique(first);
    sort_unique(last);
    std::vector<Cell> swept(through.begin(), through.end());
    swept.insert(swept.end(), first.begin(), first.end());
    swept.insert(swept.end(), last.begin(), last.end());
    sort_unique(swept);

    std::vector<Resource> transfers;
    const auto add_if_among = [&](std::span<const Cell> ends, Cell from, Cell towards) {
        if (std::ranges::binary_search(ends, from + towards)) transfers.push_back({from, towards});
    };
    for (const Direction direction : all_directions) {
        if (std::ranges::count(crossings, direction, &Border::direction) == 0) continue;
        for (const Cell cell : swept) add_if_among(swept, cell, step_of(direction));
    }

    const Cell shift = last[0] - first[0];
    const bool keeps_shape = std::ranges::equal(first, last, {}, [&](Cell cell) { return cell + shift; });
    const std::vector<Cell> new_cells = without(swept, first);
    const bool sweeps_more = !without(new_cells, last).empty();
    for (const Cell vacated : without(first, last)) {
        if (keeps_shape) {
            add_if_among(new_cells, vacated, shift);
        } else if (sweeps_more) {
            for (int i = 0; i < 9; ++i) add_if_among(new_cells, vacated, {i % 3 - 1, i / 3 - 1});
        } else {
            for (const Cell end : new_cells) transfers.push_back({vacated, end - vacated});
        }
    }
    sort_unique(transfers);
    return transfers;
}

std::span<const Resource> CommandTransfers::of(int command) {
    known_.resize(motions_of(robot_).size());
    std::optional<std::vector<Resource>>& known = known_[command];
    if (known) return *known;
    const Motion& motion = motions_of(robot_)[command];
    const std::span<const Cell> first = robot_.body(motion.from);
    std::vector<Cell> last;
    for (const Cell offset : robot_.body(motion.to)) last.push_back(offset + motion.move);
    return known.emplace(transfers_of({first.begin(), first.end()}, last, motion.swept, motion.crossings));
}

}  // namespace gridhelm
