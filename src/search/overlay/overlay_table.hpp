#pragma once

#include <span>
#include <vector>

#include "search/overlay/overlay_front.hpp"

namespace gridhelm {

/// The rows of a table on an overlay, a vector of sources at a time: each source has a lane, as in the batched searches
/// of Delling, Goldberg and Werneck (2011). Sources that lie close together reach a boundary by the same ways, so each
/// is passed only a few times. It is prepared for a list of targets, and threads share it.
struct OverlayTable {
    /// The last part of a way to a target: from a boundary state, inside the target's tile.
    struct Approach {
        Cell tile;  ///< The origin of the tile that the boundary leads out of.
        std::uint16_t boundary = 0;
        std::uint16_t state = 0;
        std::uint32_t cost = 0;
    };
    struct Rows {
        std::vector<Ticks> costs;  ///< Shaped [source, target]. Empty if a cost does not fit the lanes.
        std::size_t work = 0;      ///< Boundaries passed.
    };

    /// `opposite` is for the same edges, reversed. The robot fits at all `targets`, which must outlive the table.
    OverlayTable(const Overlay& overlay, const Overlay& opposite, std::span<const State> targets, JobControl& control);

    std::size_t most_sources() const { return overlay.tile_width(); }
    void find_rows(std::span<const State> sources, OverlayScratch& scratch, Rows& rows, JobControl& control) const;

    const Overlay& overlay;
    std::span<const State> targets;
    std::vector<std::vector<Approach>> approaches;  ///< By target.
};

}  // namespace gridhelm
