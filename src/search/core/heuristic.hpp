#pragma once

#include <array>
#include <span>
#include <vector>

#include "search/core/block_cache.hpp"
#include "search/core/graph.hpp"

namespace gridhelm {

/// What any route must cost on an empty map, from the robot's data alone. It has two parts.
///
/// The distance is a norm under which no edge is longer than its cost. What an edge costs above its length is its
/// slack. A route to the north-east needs an edge with some north and one with some east, and must end in the
/// goal's mode; the least slack that such a chain of edges has is the detour. For a rover it counts the turns.
class Heuristic {
public:
    /// Ticks per cell along each axis. The norm is the largest over all slopes.
    struct Slope {
        double x = 0;
        double y = 0;
    };
    /// Indexed by sign_class() of the way to go along y, then along x.
    using Detours = std::array<std::array<Ticks, 3>, 3>;

    /// A bound may be rounded up, since costs are whole; so this much may be added before rounding down.
    static constexpr double rounding = 0.01;
    /// Bounds are cut here, below where doubles could err by a tick.
    static constexpr Ticks largest = Ticks{1} << 40;
    static constexpr int sign_class(int offset) { return offset > 0 ? 2 : offset < 0 ? 0 : 1; }

    explicit Heuristic(const Graph& graph);

    std::span<const Slope> slopes() const { return slopes_; }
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
    double pace_ = 0;
    LazyArray<std::vector<Detours>> detours_;
};

}  // namespace gridhelm
