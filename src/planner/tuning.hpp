#pragma once

#include <cstddef>
#include <cstdint>

/// Every threshold that chooses a search or limits an aid. None changes a cost.
///
/// Unless a comment says otherwise, each was measured as CPU time of the command line on a Zen 5 core, with `--search`
/// forcing each side. "The family" is rover, its relatives in bench/family.py and octile, on the benchmarks' nine maps,
/// with 1,000 queries or 200 points. Work is as in StaticSearch::work().
namespace gridhelm::tuning {

// Queries in a world that does not change.

/// A query gains from no aid if its work is under this, divided by the square of the commands per mode (3 to 9). On the
/// two open floors, rover's times alone take 45 to 50 and are as quick swept; with their routes they take 88 or more,
/// and the overlay saves a quarter.
inline constexpr std::int64_t cheap_query_work = 630;
/// The sample that the policy decides from. In the family, 4 is about 5% quicker than 8.
inline constexpr std::int64_t costly_queries_before_overlay = 4;
/// The work to come, for each plane of the map, that repays the overlay. In the family 10 and 100 are level, and 1,000
/// is a third slower.
inline constexpr std::int64_t overlay_price_per_plane = 100;
/// Entries times exits. Of 8,000, 12,000, 16,000 and no limit, this was best for the relatives with twice rover's
/// exits.
inline constexpr double largest_clique_for_queries = 16'000;

/// The sample for landmarks. With 12, and a price of 3, the family was 5% slower.
inline constexpr std::int64_t costly_queries_before_landmarks = 24;
/// What the first landmark is expected to take. Those of rover took 3 to 36 for each plane.
inline constexpr std::int64_t first_landmark_price_per_plane = 8;
/// What filling a landmark's new memory counts for. It is an estimate; 20 made no clear difference in the family.
inline constexpr std::int64_t landmark_memory_price_per_plane = 4;
/// On the overlay, landmarks save about this power of the share of a cost that distance did not foresee: much in a
/// maze, and little elsewhere. In the family 3 and 5 are level, and 2 is 2% slower.
inline constexpr double surprise_power_on_overlay = 3;
/// A lookup in a landmark misses the cache, and costs nearly as much as passing a boundary. A second saved under 5% of
/// the passes.
inline constexpr std::size_t landmarks_on_overlay = 1;
/// For the same reason, it must promise this share more than the distance. In the family, 0.03 to 0.25 are level.
inline constexpr double landmark_margin_on_overlay = 0.1;

/// A single query puts at most this many times its own work into each aid. With 3, the slowest repeat of a
/// query took 9 times its first run.
inline constexpr std::int64_t preprocessing_per_own_work = 2;
/// Budgets of memory, not measurements: for the masks that prepare() builds, for all cliques, for all landmarks, and
/// for the search that makes one.
inline constexpr double prepared_mask_bytes = 512e6;
inline constexpr double overlay_bytes = 256e6;
inline constexpr double landmark_bytes = 192e6;
inline constexpr double landmark_search_bytes = 512e6;

/// After this much work, a search has one part in so many go into the question whether its goal is shut in. In the
/// family, where few are, that costs under 5%.
inline constexpr std::size_t first_reachability_check = 1'500;
inline constexpr std::size_t work_per_reachability_work = 32;
/// From this size on, a batch is answered in the order of its places. On the family's seven such maps that saves a
/// tenth.
inline constexpr double cells_beyond_the_cache = 1e5;

// Tables.

/// With 16 points the overlay lost on all of seven maps, and with 40 it won in the maze.
inline constexpr std::size_t fewest_overlay_sources = 32;
/// The overlay is quicker if its mean clique is smaller than this for each source, against the BFS and against the
/// sweep. In the family, with 40 and 200 points, these pick the quicker, or one within a third of it.
inline constexpr double clique_size_per_bfs_row = 20;
inline constexpr double clique_size_per_sweep_row = 70;
/// To fill half a table costs one search more. With 200 points it saves 26 to 30% where there is no overlay.
inline constexpr std::size_t fewest_symmetric_points = 8;
/// The BFS repays reading the map if that is at most this many times the area that the searches cover. For 16 points on
/// 4096 x 4096 cells it is level with the sweep at 15.
inline constexpr double bfs_gain_over_sweep = 16;

// Searches through time.

/// The same for one route of superbot, on that map: the BFS, the unrolled sweep and SIPP are level near 2,000.
inline constexpr double bfs_gain_with_a_clock = 2'000;
/// Budgets of memory for unrolling a clock: modes times ticks, and that times the cells and legs.
inline constexpr double most_unrolled_layers = 256;
inline constexpr double most_unrolled_states = 1 << 28;
/// Budgets of memory for a BFS, which keeps something for each tick. A longer route is mostly a wait, which SIPP takes
/// in one step.
inline constexpr std::int64_t longest_bfs_route = 10'000'000;
inline constexpr std::int64_t timed_bfs_steps = 100'000;
inline constexpr std::size_t timed_bfs_bytes = std::size_t{256} << 20;
/// SIPP's first budget is worked out, not measured: enough for an unhindered route, and otherwise about as long as the
/// BFS takes to read the map.
inline constexpr std::int64_t first_sipp_steps = 50;
inline constexpr std::int64_t first_sipp_steps_per_tick_or_block = 2;
/// A dive that fails is wasted, so it gets under 1% of limits::timed_search_steps.
inline constexpr std::int64_t sipp_dive_steps = 200'000;

}  // namespace gridhelm::tuning
