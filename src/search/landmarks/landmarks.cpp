#include "search/landmarks/landmarks.hpp"

#include <cstring>

#include "search/sweep/tile_scans.hpp"

namespace gridhelm {
namespace {

constexpr std::size_t most_landmark_bytes = std::size_t{192} << 20;
constexpr std::uint16_t unreachable = 0xffff;

void flood(const EdgeMasks& backward, Cell cell, Sweep& sweep, JobControl& control) {
    std::vector<Seed> seeds;
    for (int mode = 0; mode < backward.graph().modes(); ++mode) {
        if (backward.fits({cell, mode})) seeds.push_back({{cell, mode}});
    }
    sweep.run(backward, {.seeds = seeds}, control);
}

}  // namespace

Landmarks::Landmarks(const Map& map)
    : map_width_(map.width()),
      cells_(static_cast<std::size_t>(blocks_for(map.width(), block_width)) * blocks_for(map.height(), block_height) *
             block_cells),
      wanted_(std::min(most, most_landmark_bytes / (cells_ * sizeof(std::uint16_t)))) {}

std::size_t Landmarks::index_of(Cell cell) const { return index_by_blocks(map_width_, cell); }

Landmarks::Advice Landmarks::advise(Cell start, std::span<const State> goals, Ticks known_bound) const {
    Advice advice;
    std::array<std::pair<Ticks, LandmarkBound>, most> ranked;
    std::size_t usable = 0;
    for (const auto& landmark : std::span(landmarks_).first(count_.load(std::memory_order_acquire))) {
        const auto* costs = landmark->costs.as<std::uint16_t>();

        int furthest_goal = 0;
        for (const State& goal : goals) {
            const std::size_t index = index_of(goal.cell);
            const bool ragged = (landmark->ragged[index / 32] >> index % 32 & 1) != 0;

            furthest_goal = std::max(furthest_goal, ragged ? unreachable : costs[index] + landmark->spread);
        }
        const int at_start = costs[index_of(start)];
        if (at_start == unreachable) continue;

        if (furthest_goal >= unreachable) continue;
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

void Landmarks::add_candidates(const TileStore& costs) {
    const int width = costs.layout().tile_width;
    for (const Tile* tile : costs.tiles()) {
        // Stepping by a number prime to the tile's size looks all over it before it looks closely.
        for (int i = 0, size = width * block_height; i < size; ++i) {
            const int place = i * 101 % size;
            const Cell cell = tile->origin + Cell{place % width, place / width};
            const Ticks cost = costs.at(*tile, {cell, any_mode});
            if (cost == forever) continue;
            candidates_.push_back({cell, cost});
            break;
        }
    }
}

bool Landmarks::add(const EdgeMasks& backward, Cell start, Sweep& sweep, JobControl& control) {
    const std::unique_lock lock(adding_, std::try_to_lock);
    const std::size_t count = count_.load();
    if (!lock || count == wanted_) return false;

    const auto reached_from_start = [&](const auto& landmark) {
        return landmark->costs.template as<std::uint16_t>()[index_of(start)] != unreachable;
    };
    const bool new_region = std::ranges::none_of(std::span(landmarks_).first(count), reached_from_start);
    const std::size_t first = new_region ? candidates_.size() : 0;
    if (new_region) {
        flood(backward, start, sweep, control);
        add_candidates(sweep.costs());
    }
    const std::span<Candidate> candidates = std::span(candidates_).subspan(first);

    flood(backward, std::ranges::max_element(candidates, {}, &Candidate::nearest)->cell, sweep, control);
    for (Candidate& candidate : candidates) {
        const Ticks cost = sweep.costs().at({candidate.cell, any_mode});
        // The start served only to find the first landmark.
        if (cost != forever) candidate.nearest = new_region ? cost : std::min(candidate.nearest, cost);
    }
    landmarks_[count] = summarise(sweep.costs());
    count_.store(count + 1, std::memory_order_release);
    return true;
}

std::unique_ptr<Landmarks::Landmark> Landmarks::summarise(const TileStore& costs) const {
    auto landmark = std::make_unique<Landmark>();
    landmark->costs = Buffer(cells_ * sizeof(std::uint16_t), "a landmark");
    std::memset(landmark->costs.as<std::byte>(), 0xff, landmark->costs.bytes());
    landmark->ragged.resize(cells_ / 32);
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
