#pragma once

#include <span>
#include <vector>

#include "search/overlay/bucket_queue.hpp"
#include "search/overlay/overlay.hpp"

namespace gridhelm {

/// The rows of a table, a vector of sources at a time: each source has a lane, and all step from door to door
/// together. Sources that lie close together reach a door by the same ways, so each door is passed only a few times.
/// It is prepared for a list of targets, and threads share it.
struct OverlayTable {
    /// The last part of a way to a target: from a door's state, inside the target's tile.
    struct Approach {
        std::uint32_t door = 0;
        std::uint32_t lane = 0;
        std::uint32_t cost = 0;
    };

    /// A thread's memory.
    struct Scratch {
        struct Progress {
            const Door* door = nullptr;
            void* times = nullptr;  ///< A vector of sources for each of the door's states.
            std::uint32_t key = 0;
            std::uint32_t fallen = 0;  ///< The states in which a time fell since the door was last passed.
        };

        std::vector<Progress> progress;
        DoorPlaces places;
        BucketQueue queue;
        RoomScratch room;
        Arena arena{"the table's search"};
        std::vector<Ticks> costs;
    };

    /// `opposite` is for the same edges, reversed. The robot fits at all `targets`, which must outlive the table.
    OverlayTable(const Overlay& portals, const Overlay& opposite, std::span<const State> targets, JobControl& control);

    std::size_t most_sources() const { return portals.tile_width(); }
    /// Shaped [source, target], and in `scratch`. Empty if a cost does not fit the lanes.
    std::span<const Ticks> rows(std::span<const State> sources, Scratch& scratch, JobControl& control) const;

    const Overlay& portals;
    std::span<const State> targets;
    std::vector<std::vector<Approach>> approaches;  ///< By target.
};

}  // namespace gridhelm
