#include "search/landmarks/landmarks.hpp"

#include <cstring>
#include <tuple>

#include "search/sweep/tile_scans.hpp"

namespace gridhelm {
namespace {

constexpr std::uint16_t unreachable = 0xffff;

}  // namespace

Cell scattered_cell(const Map& map, std::size_t number) {
    // The steps are the inverses of the plastic number and of its square, as 32-bit fractions.
    const auto along = [&](std::uint32_t step, int cells) {
        return static_cast<int>(std::uint64_t{static_cast<std::uint32_t>(number * step + (1U << 31))} * cells >> 32);
    };
    return {along(0xc13fa9a9, map.width()), along(0x91e10da5, map.height())};
}

void Landmarks::inherit(const Landmarks& other, std::span<const Cell> changed) {
    for (const auto& landmark : other.all()) {
        const auto is_cheaper = [&](Cell cell) {
            return (landmark->map.blocked(cell) && !map_.blocked(cell)) ||
                   map_.weight(cell) < landmark->map.weight(cell);
        };
        if (std::ranges::none_of(changed, is_cheaper)) landmarks_[count_++] = landmark;
    }
}

std::size_t Landmarks::bytes_each() const {
    return sizeof(std::uint16_t) * block_cells * blocks_for(map_.width(), block_width) *
           blocks_for(map_.height(), block_height);
}

Landmarks::Advice Landmarks::advise(Cell start, std::span<const State> goals, Ticks known_bound) const {
    Advice advice;
    if (count() == 0) return advice;
    std::array<std::pair<Ticks, LandmarkBound>, most> ranked;
    std::size_t usable = 0;
    for (const auto& landmark : all()) {
        const auto* costs = landmark->costs.as<std::uint16_t>();
        int furthest_goal = 0;
        for (const State& goal : goals) {
            const std::size_t index = index_by_blocks(map_.width(), goal.cell);
            const bool ragged = (landmark->ragged[index / 32] >> index % 32 & 1) != 0;
            furthest_goal = std::max(furthest_goal, ragged ? unreachable : costs[index] + landmark->spread);
        }
        const int at_start = landmark->at(start);
        if (at_start == unreachable || furthest_goal >= unreachable) continue;
        ranked[usable++] = {(at_start - furthest_goal) * (Ticks{1} << landmark->scale),
                            {costs, static_cast<std::uint16_t>(furthest_goal), landmark->scale}};
    }
    const std::size_t count = std::min(usable, advice.bounds.size());
    std::partial_sort(ranked.begin(), ranked.begin() + count, ranked.begin() + usable,
                      [](const auto& a, const auto& b) { return a.first > b.first; });
    if (count == 0 || ranked[0].first <= known_bound) return advice;
    for (; advice.count < count; ++advice.count) advice.bounds[advice.count] = ranked[advice.count].second;
    return advice;
}

/// The paper's farthest selection: of a sample of the cells in the start's region, the one furthest from all landmarks.
/// A region's first landmark is the start itself.
Cell Landmarks::next_place(const EdgeMasks& backward, Cell start) const {
    constexpr std::size_t samples = 1024;
    Cell place = start;
    Ticks furthest = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        const Cell cell = scattered_cell(map_, i);
        Ticks nearest = forever;
        for (const auto& landmark : all()) {
            if (nearest <= furthest) break;
            if (landmark->at(start) != unreachable && landmark->at(cell) != unreachable)
                nearest = std::min(nearest, Ticks{landmark->at(cell)} << landmark->scale);
        }
        if (nearest != forever && nearest > furthest && backward.fits({cell, any_mode}))
            std::tie(place, furthest) = std::pair(cell, nearest);
    }
    return place;
}

std::size_t Landmarks::extend(const EdgeMasks& backward, Cell start, std::size_t most_work, JobControl& control) {
    const std::unique_lock lock(extending_, std::try_to_lock);
    if (!lock || count() == most) return 0;
    std::unique_ptr<Flood> flood = flood_ ? std::move(flood_) : std::make_unique<Flood>();
    Sweep& sweep = flood->sweep;
    if (flood->seeds.empty() || flood->simd != current_simd()) {
        flood->seeds.clear();
        backward.add_seeds({next_place(backward, start), any_mode}, flood->seeds);
        flood->simd = current_simd();
        sweep.start({.masks = &backward, .seeds = flood->seeds});
    }
    const std::size_t work_before = sweep.work();
    const bool is_done = sweep.advance(work_before + most_work, control) == Ending::done;
    control.record("landmarks", sweep.work() - work_before);
    if (is_done) {
        landmarks_[count()] = summarise(sweep.costs());
        count_.fetch_add(1, std::memory_order_release);
        flood->seeds.clear();
    }
    flood_ = std::move(flood);
    return is_done ? sweep.work() : 0;
}

void Landmarks::stop_extending() {
    if (const std::unique_lock lock(extending_, std::try_to_lock); lock) flood_.reset();
}

std::shared_ptr<const Landmarks::Landmark> Landmarks::summarise(const TileStore& costs) const {
    auto landmark = std::make_shared<Landmark>(Landmark{map_, Buffer(bytes_each(), "a landmark")});
    std::memset(landmark->costs.as<std::byte>(), 0xff, landmark->costs.bytes());
    landmark->ragged.resize(bytes_each() / sizeof(std::uint16_t) / 32);
    // 16-bit lanes stay below their ceiling, and so below `unreachable`.
    const Ticks largest = costs.layout().lane_bytes == 2 ? 0 : largest_cost(costs);
    while (largest >> landmark->scale >= unreachable - 1) ++landmark->scale;
    const Ticks spread =
        summarise_cells(costs, {landmark->costs.as<std::uint16_t>(), landmark->ragged.data(), landmark->scale});
    // Scaling rounds both the entry and the spread down.
    landmark->spread = static_cast<int>(spread >> landmark->scale) + (landmark->scale > 0 ? 2 : 0);
    return landmark;
}

}  // namespace gridhelm
