#pragma once

#include <vector>

#include "search/overlay/overlay.hpp"

namespace gridhelm {

/// Finds a boundary's Stalls. The witness that an entry is near an exit is some turns on the spot and at most one move.
class StallFinder {
public:
    explicit StallFinder(const Graph& graph);

    Stalls find(const Overlay& overlay, const Boundary& boundary, const OverlayTile& behind) const;

private:
    static constexpr Ticks too_far = 0xffff;

    Ticks turning(int from, int to) const { return turning_[from * modes_ + to]; }
    Ticks witness(const EdgeMasks& masks, State from, State to) const;

    int modes_;
    std::vector<Ticks> turning_;  // [from][to], by edges that go nowhere and need nothing.
};

}  // namespace gridhelm
