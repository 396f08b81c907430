#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>

#include "search/core/block_cache.hpp"
#include "search/core/block_weights.hpp"
#include "search/core/buffer.hpp"
#include "search/core/graph.hpp"
#include "search/core/heuristic.hpp"
#include "search/sweep/sweep_program.hpp"

namespace gridhelm {

/// A graph on a map: for each edge, a bit mask of the cells where it is allowed, and what it costs there. Blocks are
/// prepared when a search first reaches them, and are then shared by all threads.
class EdgeMasks {
public:
    /// The map must outlive it.
    EdgeMasks(const Map& map, const Robot& robot, const Timing& timing, Way way, Clocking clocking);
    /// For a map with the same traits that differs from the other's only in the `changed` cells.
    EdgeMasks(const Map& map, const EdgeMasks& other, std::span<const Cell> changed);

    /// The blocks whose masks or weights read any of `cells`; sorted.
    std::vector<Cell> blocks_reading(std::span<const Cell> cells) const;

    const Map& map() const { return map_; }
    const Graph& graph() const { return fixed_->graph; }
    const Heuristic& heuristic() const { return fixed_->heuristic; }
    const SweepProgram& program(int tile_width) const;

    /// [stencil][row]: bit x is set where the stencil is clear.
    const std::uint32_t* of_block(Cell block) const {
        return masks_.get(block, [&] { return build_masks(block); }).as<std::uint32_t>();
    }

    /// Whether weights() gives a WeightWindow, and not cost planes, to lanes of this size.
    bool uses_weight_window(int lane_bytes) const { return fixed_->window_serves && lane_bytes <= 4; }
    /// Null where all weights that the block's edges read are 1. See block_weights.hpp.
    const void* weights(Cell block, int lane_bytes) const;

    static bool is_clear(const std::uint32_t* of_its_block, int stencil, Cell at) {
        return stencil == Stencils::none ||
               (of_its_block[stencil * block_height + (at.y & (block_height - 1))] >> (at.x & (block_width - 1)) & 1) !=
                   0;
    }
    bool is_clear(int stencil, Cell at) const {
        assert(map_.contains(at));
        return stencil == Stencils::none || is_clear(of_block(block_of(at)), stencil, at);
    }
    /// In one of the robot's own modes; for `any_mode`, in some mode.
    bool fits(State state) const;
    /// Adds a seed for each of the graph's states that stands for `state`, and in which the robot fits.
    void add_seeds(State state, std::vector<Seed>& seeds) const;
    /// The robot must fit at `at` in the edge's first mode.
    bool allows(const Edge& edge, Cell at) const { return is_clear(edge.stencil, at); }
    Ticks cost(const Edge& edge, Cell at) const {
        return edge.weighing == Edge::unweighted ? edge.cost : weighed(graph().weighings()[edge.weighing], at);
    }

private:
    /// What no change of a cell touches.
    struct Fixed {
        Fixed(const Map& map, const Robot& robot, const Timing& timing, Way way, Clocking clocking);

        Graph graph;
        Heuristic heuristic{graph};
        LazyArray<SweepProgram> programs{std::bit_width(unsigned{block_width})};
        bool window_serves = weight_window_serves(graph);
    };

    EdgeMasks(const Map& map, const EdgeMasks& other, const std::vector<Cell>& stale_blocks, int /*tag*/);

    std::shared_ptr<const Buffer> build_masks(Cell block) const;
    Ticks weighed(const Weighing& weighing, Cell at) const;

    const Map& map_;
    std::shared_ptr<const Fixed> fixed_;
    BlockCache<Buffer> masks_;
    std::array<BlockCache<Buffer>, 3> weights_;  // By lane size; a window is kept in the first.
};

}  // namespace gridhelm
