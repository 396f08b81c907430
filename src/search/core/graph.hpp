#pragma once

#include <span>
#include <vector>

#include "gridhelm/robot.hpp"
#include "model/timing.hpp"
#include "search/core/stencils.hpp"

namespace gridhelm {

enum class Way : std::uint8_t { forward, backward };

/// A command in the direction of a search. Offsets are from the cell that the search leaves.
struct Edge {
    static constexpr int unweighted = -1;

    int from = 0;
    int to = 0;
    Cell move;
    Ticks cost = 0;                ///< At weight 1.
    int stencil = Stencils::none;  ///< What it needs besides the state that it leaves.
    int weighing = unweighted;     ///< Into Graph::weighings().
    int command = Hop::wait;
    // For an edge that can repeat along a row:
    int doubling = 0;                ///< Its first entry in Graph::doubled_stencils().
    int running_total = unweighted;  ///< Its weighing, summed along the row.
};

/// The edge of a command, at cost 0 and without its stencil, and what it needs besides the state that it leaves.
std::pair<Edge, std::vector<Probe>> compile_command(const Robot& robot, int command, Way way, unsigned bit_layers);

/// The cost is `base` times the largest weight at any probe.
struct Weighing {
    double base = 0;
    std::vector<Probe> probes;
    /// If not 0, its planes hold what it costs to repeat a move of this many cells east until the next would leave the
    /// block.
    int summed_along = 0;

    friend bool operator<(const Weighing& a, const Weighing& b) {
        return std::tie(a.base, a.probes, a.summed_along) < std::tie(b.base, b.probes, b.summed_along);
    }
};

/// How a graph treats the robot's clock.
enum class Clocking : std::uint8_t {
    ignored,   ///< The commands alone.
    relaxed,   ///< It may shift at any time, for free: costs are lower bounds.
    unrolled,  ///< Exact, without weights: mode = robot's mode x period + ticks since the last strike.
};

/// What a graph needs to know of a map.
struct MapTraits {
    unsigned bit_layers = 0;
    unsigned weight_layers = 0;  ///< Those that may hold a finite weight above 1.
    double max_weight = 1;
    bool whole_weights = true;

    explicit MapTraits(const Map& map);
    friend bool operator==(const MapTraits&, const MapTraits&) = default;
};

/// A robot as the searches see it: the state lattice's edges from one cell.
class Graph {
public:
    Graph(const Robot& robot, const Timing& timing, const MapTraits& traits, Way way, Clocking clocking);
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    int modes() const { return modes_; }
    /// How many of its modes stand for each of the robot's: the clock's period if that is unrolled, or else 1.
    int phases() const { return phases_; }
    const MapTraits& traits() const { return traits_; }
    /// Sorted by `from`, then in the order of the robot's commands.
    std::span<const Edge> edges() const { return edges_; }
    std::span<const Edge> edges_from(int mode) const {
        return edges().subspan(first_edge_[mode], first_edge_[mode + 1] - first_edge_[mode]);
    }
    std::span<const Edge* const> edges_into(int mode) const { return incoming_[mode]; }

    const Stencils& stencils() const { return stencils_; }
    /// What the robot needs to stand in one of its own modes.
    int body_stencil(int mode) const { return body_stencils_[mode]; }
    /// For 1, 2, 4, ... repeats of an edge along a row, while they are shorter than a block: what they need, from
    /// the cell where they end.
    const int* doubled_stencils(const Edge& edge) const { return &doubled_stencils_[edge.doubling]; }
    /// Holds every cell that one edge needs.
    Box reach() const { return reach_; }
    std::span<const Weighing> weighings() const { return weighings_; }
    /// Holds every offset at which a weight is read.
    Box weight_extent() const { return weight_extent_; }

    /// Of one edge, at the map's largest weight.
    Ticks max_cost() const { return max_cost_; }
    /// The most that a sweep adds to a cost before it compares: one edge, or one edge repeated across a tile.
    Ticks headroom() const { return headroom_; }

private:
    void add_clock(const Robot& robot, Ticks every, Clocking clocking);
    void add_doubled_stencils(Edge& edge, std::vector<Probe> needs);
    void index_edges();

    int modes_;
    int phases_ = 1;
    MapTraits traits_;
    std::vector<Edge> edges_;
    std::vector<std::size_t> first_edge_;
    std::vector<std::vector<const Edge*>> incoming_;
    Stencils stencils_{5};
    std::vector<int> body_stencils_;
    std::vector<int> doubled_stencils_;
    Box reach_;
    std::vector<Weighing> weighings_;
    Box weight_extent_;
    Ticks max_cost_ = 1;
    Ticks headroom_ = 1;
};

}  // namespace gridhelm
