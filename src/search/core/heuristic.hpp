#pragma once

#include <array>
#include <span>
#include <vector>

#include "search/core/block_cache.hpp"
#include "search/core/graph.hpp"
#include "search/core/lanes.hpp"

namespace gridhelm {

/// An admissible heuristic for A* (Hart, Nilsson and Raphael, 1968): what any route must cost on an empty map, from
/// the robot's data alone. It is the sum of two parts.
///
/// The distance is a norm under which no edge is longer than its cost; for a rover, the Manhattan distance. What an
/// edge costs above its length is its slack. A route to the north-east needs an edge with some north and one with some
/// east, and must end in the goal's mode; the least slack of such a chain of edges is the detour. For a rover it counts
/// the turns.
class Heuristic {
public:
    /// Ticks per cell along each axis. The norm is the largest over all slopes.
    struct Slope {
        double x = 0;
        double y = 0;
    };
    /// One axis of a slope for lanes: `whole` ticks and `fraction` 65536ths for each cell, rounded up. Over both axes
    /// of a map that adds less than a tick, which is admissible since costs are whole.
    struct Rate {
        Ticks whole = 0;
        std::uint16_t fraction = 0;
        std::array<int, 3> most_cells{};  ///< By a lane's bytes / 4: further cells could overflow it.
    };
    /// Indexed by sign_class() of the way to go along y, then along x.
    using Detours = std::array<std::array<Ticks, 3>, 3>;

    /// Bounds are cut here, below where doubles could err by a tick.
    static constexpr Ticks largest = Ticks{1} << 40;
    static constexpr int sign_class(int offset) { return offset > 0 ? 2 : offset < 0 ? 0 : 1; }

    explicit Heuristic(const Graph& graph);

    /// The most that each of a bound's three parts may be, so that in wide lanes their sum with a cost cannot wrap.
    static constexpr Ticks largest_in(int lane_bytes) {
        return lane_bytes == 2 ? 0xffff : std::min(lane_limit(lane_bytes) / 3, largest);
    }

    /// For each slope, along x and y.
    std::span<const std::array<Rate, 2>> rates() const { return rates_; }
    Ticks distance(Cell offset) const;
    /// By mode, for routes that end in `goal_mode`, which may be `any_mode`.
    const std::vector<Detours>& detours(int goal_mode) const;
    /// The least cost of moving one cell.
    double pace() const { return pace_; }

private:
    double norm(Cell offset) const;
    std::vector<Detours> find_detours(int goal_mode) const;

    const Graph& graph_;
    std::vector<Slope> slopes_;
    std::vector<std::array<Rate, 2>> rates_;
    double pace_ = 0;
    LazyArray<std::vector<Detours>> detours_;
};

}  // namespace gridhelm
