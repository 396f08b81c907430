#pragma once

#include <array>
#include <optional>
#include <vector>

#include "search/overlay/bucket_queue.hpp"
#include "search/overlay/overlay.hpp"

namespace gridhelm {

/// A thread's memory for searches from door to door.
struct DoorScratch {
    struct alignas(Buffer::alignment) Lanes {
        std::array<std::byte, 64> times;
        std::array<std::byte, 64> bounds;
    };
    struct Progress {
        const Door* door = nullptr;
        std::uint32_t key = 0;
        std::uint32_t fallen = 0;  ///< The lanes whose times fell since the door was last passed.
    };

    /// Both in the order in which this search met the doors, which keeps them in the cache.
    std::vector<Lanes> lanes;
    std::vector<Progress> progress;
    DoorPlaces places;
    BucketQueue queue;
    RoomScratch room;
};

struct DoorOutcome {
    Ticks best = forever;
    std::size_t work = 0;  ///< As in Sweep::work().
};

/// The cost to the nearest of the job's targets, from seeds on one cell. Unset if a time does not fit the lanes.
std::optional<DoorOutcome> search_doors(const Overlay& portals, const SweepJob& job, DoorScratch& scratch,
                                        JobControl& control);

}  // namespace gridhelm
