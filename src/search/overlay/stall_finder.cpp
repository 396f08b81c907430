#include "search/overlay/stall_finder.hpp"

namespace gridhelm {

StallFinder::StallFinder(const Graph& graph) : modes_(graph.modes()), turning_(modes_ * modes_, too_far) {
    for (int mode = 0; mode < modes_; ++mode) turning_[mode * modes_ + mode] = 0;
    for (bool gained = true; std::exchange(gained, false);) {
        for (const Edge& edge : graph.edges()) {
            for (int first = 0; edge.stencil == Stencils::none && first < modes_; ++first) {
                if (turning(first, edge.from) + edge.cost >= turning(first, edge.to)) continue;
                turning_[first * modes_ + edge.to] = turning(first, edge.from) + edge.cost;
                gained = true;
            }
        }
    }
}

Ticks StallFinder::witness(const EdgeMasks& masks, State from, State to) const {
    if (from.cell == to.cell) return turning(from.mode, to.mode);
    Ticks least = forever;
    for (const Edge& edge : masks.graph().edges()) {
        if (from.cell + edge.move != to.cell || !masks.allows(edge, from.cell)) continue;
        const Ticks turns = turning(from.mode, edge.from) + turning(edge.to, to.mode);
        if (turns < too_far) least = std::min(least, turns + edge.cost);
    }
    return least;
}

Stalls StallFinder::find(const Overlay& overlay, const Boundary& boundary, const OverlayTile& behind) const {
    Stalls stalls;
    if (overlay.masks().weights(block_of(behind.origin), overlay.lane_bytes()) != nullptr) return stalls;
    const int width = overlay.tile_width();
    const int width_bits = std::countr_zero(static_cast<unsigned>(width));
    const auto source_of = [&](const OverlayTile::ExitEdge& edge) {
        const int row = edge.source >> width_bits;
        return State{behind.origin + Cell{edge.source & (width - 1), row % block_height}, row / block_height};
    };
    std::array<std::int8_t, block_cells> state_on;  // By cell. Of two states on one, the second is found by `next_on`.
    std::array<std::int8_t, block_width> next_on{};
    state_on.fill(-1);
    for (int i = 0; i < boundary.count; ++i)
        next_on[i] = std::exchange(state_on[boundary.states[i] % block_cells], static_cast<std::int8_t>(i));

    // The edges come in the order of their exits.
    const Boundary* out = behind.boundaries.data();
    for (auto first = behind.exit_edges.begin(), end = first; first != behind.exit_edges.end(); first = end) {
        end = std::find_if(first, behind.exit_edges.end(), [&](const auto& edge) { return edge.exit != first->exit; });
        if (first->exit == out->first_exit + out->count) ++out;
        for (const OverlayTile::ExitEdge& near : std::span(first, end)) {
            for (int i = state_on[index_in_block({source_of(near).cell, 0})]; i >= 0; i = next_on[i]) {
                // The exit may have been reached by any of its edges.
                Ticks extra = 0;
                for (const OverlayTile::ExitEdge& edge : std::span(first, end)) {
                    const Ticks way = witness(overlay.masks(), source_of(edge), boundary.state(i));
                    extra = std::max(extra, way < too_far ? way - edge.cost : too_far);
                }
                if (extra >= ((stalls.states >> i & 1) != 0 ? stalls.extra[i] : too_far)) continue;
                stalls.states |= 1U << i;
                stalls.exit[i] = static_cast<std::uint16_t>((out - behind.boundaries.data()) * width + first->exit -
                                                            out->first_exit);
                stalls.extra[i] = static_cast<std::uint16_t>(extra);
            }
        }
    }
    return stalls;
}

}  // namespace gridhelm
