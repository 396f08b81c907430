#include "search/landmarks.hpp"

#include <cstring>

#include "search/lanes.hpp"

namespace gridhelm {
namespace {

constexpr std::size_t most_bytes = std::size_t{192} << 20;
constexpr std::uint16_t unreachable = 0xffff;
/// In planes relaxed: a query that takes no more has little to gain.
constexpr std::size_t cheap_query = 150;
constexpr std::int64_t queries_before_the_first = 24;
constexpr std::int64_t queries_between = 2;

}  // namespace

Landmarks::Landmarks(const Map& map, int modes)
    : blocks_across_(blocks_for(map.width(), block_width)),
      cells_(blocks_across_ * blocks_for(map.height(), block_height) * block_cells),
      wanted_(std::min(most, most_bytes / (cells_ * sizeof(std::uint16_t)))),
      work_owed_(static_cast<std::int64_t>(cells_ / block_cells) * modes * 4),
      queries_owed_(queries_before_the_first) {}

std::size_t Landmarks::index_of(Cell cell) const {
    const Cell block = block_of(cell);
    return (block.y * blocks_across_ + block.x) * block_cells + cell.y % block_height * block_width +
           cell.x % block_width;
}

Landmarks::Advice Landmarks::advise(Cell start, std::span<const State> goals, Ticks known_bound) const {
    Advice advice;
    std::array<std::pair<Ticks, LandmarkBound>, most> ranked;
    std::size_t usable = 0;
    for (const auto& landmark : std::span(landmarks_).first(count_.load(std::memory_order_acquire))) {
        const auto* costs = landmark->costs.as<std::uint16_t>();
        int nearest_goal = unreachable;
        int furthest_goal = 0;
        for (const State& goal : goals) {
            const std::size_t index = index_of(goal.cell);
            const bool ragged = (landmark->ragged[index / 32] >> index % 32 & 1) != 0;
            nearest_goal = std::min<int>(nearest_goal, costs[index]);
            furthest_goal = std::max(furthest_goal, ragged ? unreachable : costs[index] + landmark->spread);
        }
        const int at_start = costs[index_of(start)];
        if (at_start == unreachable) continue;
        advice.goals_seem_shut_in |= nearest_goal == unreachable;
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

bool Landmarks::is_due_after(std::size_t work) {
    if (work <= cheap_query || count_.load(std::memory_order_relaxed) == wanted_) return false;
    const bool enough_queries = --queries_owed_ <= 0;
    return (work_owed_ -= static_cast<std::int64_t>(work - cheap_query)) <= 0 && enough_queries;
}

void Landmarks::flood(const Terrain& backward, Cell cell, Sweep& sweep, Watch& watch) {
    std::vector<Seed> seeds;
    for (int mode = 0; mode < backward.graph().modes(); ++mode) {
        if (backward.fits({cell, mode})) seeds.push_back({{cell, mode}});
    }
    sweep.run(backward, {.seeds = seeds}, watch);
    work_owed_ = static_cast<std::int64_t>(sweep.work());
    queries_owed_ = queries_between;
}

void Landmarks::add_candidates(const TileStore& times) {
    const int width = times.layout().tile_width;
    for (const Tile* tile : times.tiles()) {
        // Stepping by a number prime to the tile's size looks all over it before it looks closely.
        for (int i = 0, size = width * block_height; i < size; ++i) {
            const int place = i * 101 % size;
            const Cell cell = tile->origin + Cell{place % width, place / width};
            const Ticks cost = times.at(*tile, {cell, any_mode});
            if (cost == forever) continue;
            candidates_.push_back({cell, cost});
            break;
        }
    }
}

void Landmarks::add(const Terrain& backward, Cell start, Sweep& sweep, Watch& watch) {
    const std::unique_lock lock(adding_, std::try_to_lock);
    const std::size_t count = count_.load();
    if (!lock || count == wanted_) return;

    const auto reached_from_start = [&](const auto& landmark) {
        return landmark->costs.template as<std::uint16_t>()[index_of(start)] != unreachable;
    };
    const bool new_region = std::ranges::none_of(std::span(landmarks_).first(count), reached_from_start);
    const std::size_t first = new_region ? candidates_.size() : 0;
    if (new_region) {
        flood(backward, start, sweep, watch);
        add_candidates(sweep.times());
    }
    const std::span<Candidate> candidates = std::span(candidates_).subspan(first);
    if (candidates.empty()) return;
    flood(backward, std::ranges::max_element(candidates, {}, &Candidate::nearest)->cell, sweep, watch);
    for (Candidate& candidate : candidates) {
        const Ticks cost = sweep.times().at({candidate.cell, any_mode});
        // The start served only to find the first landmark.
        if (cost != forever) candidate.nearest = new_region ? cost : std::min(candidate.nearest, cost);
    }
    landmarks_[count] = summarise(sweep.times());
    count_.store(count + 1, std::memory_order_release);
}

std::unique_ptr<Landmarks::Landmark> Landmarks::summarise(const TileStore& times) const {
    auto landmark = std::make_unique<Landmark>();
    landmark->costs = Buffer(cells_ * sizeof(std::uint16_t), "a landmark");
    std::memset(landmark->costs.as<std::byte>(), 0xff, landmark->costs.bytes());
    landmark->ragged.resize(cells_ / 32);
    const TileStore::Layout layout = times.layout();
    // 16-bit lanes stay below their ceiling, and so below `unreachable`.
    if (layout.lane_bytes > 2) {
        for (const Ticks largest = times.largest(); largest >> landmark->scale >= unreachable - 1;) ++landmark->scale;
    }

    const Ticks spread = with_lane_type(layout.lane_bytes, [&]<class T>(T) {
        const int size = layout.tile_width * block_height;
        const auto ceiling = static_cast<T>(layout.ceiling);
        const int scale = landmark->scale;
        T widest = 0;
        for (const Tile* tile : times.tiles()) {
            const T* plane = static_cast<const T*>(tile->times);
            std::array<T, block_cells> least;
            std::array<T, block_cells> greatest;
            std::copy_n(plane, size, least.begin());
            std::copy_n(plane, size, greatest.begin());
            for (int mode = 1; mode < layout.modes; ++mode) {
                plane += size;
                for (int i = 0; i < size; ++i) {
                    least[i] = std::min(least[i], plane[i]);
                    greatest[i] = std::max(greatest[i], plane[i]);
                }
            }
            T raggedness = 0;
            std::array<std::uint16_t, block_cells> costs;
            for (int i = 0; i < size; ++i) {
                const T gap = greatest[i] - least[i];
                widest = std::max<T>(widest, greatest[i] == ceiling ? 0 : gap);
                raggedness |= greatest[i] == ceiling ? gap : 0;
                costs[i] = least[i] == ceiling ? unreachable : static_cast<std::uint16_t>(least[i] >> scale);
            }
            const std::size_t first = index_of(tile->origin);
            for (std::size_t row = 0; row < block_height; ++row) {
                std::copy_n(&costs[row * layout.tile_width], layout.tile_width,
                            landmark->costs.as<std::uint16_t>() + first + row * block_width);
            }
            for (int i = 0; raggedness != 0 && i < size; ++i) {
                const std::size_t index = first + i / layout.tile_width * block_width + i % layout.tile_width;
                if (greatest[i] == ceiling && least[i] != ceiling) landmark->ragged[index / 32] |= 1U << index % 32;
            }
        }
        return static_cast<Ticks>(widest);
    });
    // Scaling rounds both the entry and the spread down.
    landmark->spread = static_cast<int>(spread >> landmark->scale) + (landmark->scale > 0 ? 2 : 0);
    return landmark;
}

}  // namespace gridhelm
