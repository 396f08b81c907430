#pragma once

#include <span>
#include <stdexcept>
#include <utility>

#include "search/core/edge_masks.hpp"

namespace gridhelm {

/// Reads a cheapest route off a forward search's costs, from its end back to a seed. Of equally cheap edges it repeats
/// the last where it can, and otherwise takes the first. So all searches that settle their ties give the same route.
///
/// `has_cost(state, cost)` says whether the search reached a state at just that cost.
class RouteTracer {
public:
    template <class HasCost>
    RouteTracer(const EdgeMasks& masks, std::span<const Seed> seeds, State end, Ticks cost, const HasCost& has_cost)
        : masks_(masks), seeds_(seeds), at_(end), cost_(cost) {
        hops_.reserve(16);
        for (int mode = 0; at_.mode == any_mode; ++mode) {
            assert(mode < masks.graph().modes());
            if (has_cost({end.cell, mode}, cost)) at_.mode = mode;
        }
    }

    bool is_done() const {
        return cost_ <= dearest_seed_ &&
               std::ranges::any_of(seeds_, [&](const Seed& seed) { return seed.cost == cost_ && seed.state == at_; });
    }

    State at() const { return at_; }
    Ticks cost() const { return cost_; }
    /// The edge by which the route leaves at(); null at its end.
    const Edge* last() const { return last_; }

    /// Goes back along one edge. It is inlined so that a kernel's `has_cost`, which is compiled for its SIMD target,
    /// can be.
    template <class HasCost>
    [[gnu::always_inline]] void step_back(const HasCost& has_cost) {
        const std::span<const Edge* const> edges = masks_.graph().edges_into(at_.mode);
        const Edge* const last = last_;
        for (int i = last != nullptr && last->to == at_.mode ? -1 : 0; i < std::ssize(edges); ++i) {
            const Edge& edge = i < 0 ? *last : *edges[i];
            const State before{at_.cell - edge.move, edge.from};
            if (!masks_.map().contains(before.cell) || !allows(edge, before.cell)) continue;
            const Ticks own = masks_.cost(edge, before.cell);
            if (own > cost_ || !has_cost(before, cost_ - own)) continue;
            return add_hop(edge, own, 1);
        }
        throw std::logic_error("the search left a cost that no command explains");
    }

    /// Goes back along an edge `count` times, where step_back() would.
    void take(const Edge& edge, int count) {
        if (edge.weighing == Edge::unweighted) return add_hop(edge, edge.cost, count);
        for (; count > 0; --count) add_hop(edge, masks_.cost(edge, at_.cell - edge.move), 1);
    }

    Route finish() {
        assert(is_done());
        std::ranges::reverse(hops_);
        return {at_, std::move(hops_)};
    }

private:
    /// As EdgeMasks::allows(), but quick for one cell after another in a block.
    [[gnu::always_inline]] bool allows(const Edge& edge, Cell at) {
        if (edge.stencil == Stencils::none) return true;
        const Cell corner{at.x & -block_width, at.y & -block_height};
        if (std::exchange(corner_, corner) != corner) block_masks_ = masks_.of_block(block_of(at));
        return EdgeMasks::is_clear(block_masks_, edge.stencil, at);
    }

    [[gnu::always_inline]] void add_hop(const Edge& edge, Ticks own, int count) {
        assert(count > 0 && edge.to == at_.mode && own * count <= cost_);
        if (&edge == last_ && hops_.back().cost == own) {
            hops_.back().count += count;
        } else {
            hops_.push_back({edge.command, at_, own, count});
        }
        at_ = {{at_.cell.x - count * edge.move.x, at_.cell.y - count * edge.move.y}, edge.from};
        cost_ -= own * count;
        last_ = &edge;
    }

    const EdgeMasks& masks_;
    std::span<const Seed> seeds_;
    Ticks dearest_seed_ = std::ranges::max(seeds_, {}, &Seed::cost).cost;
    State at_;
    Ticks cost_;
    const Edge* last_ = nullptr;
    Cell corner_{-1, -1};
    const std::uint32_t* block_masks_ = nullptr;  // Of the block at that corner.
    std::vector<Hop> hops_;                       // From the end backwards.
};

}  // namespace gridhelm
