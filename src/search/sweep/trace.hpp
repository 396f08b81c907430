#pragma once

#include "search/core/edge_masks.hpp"
#include "search/sweep/tile_store.hpp"

namespace gridhelm {

/// Reads the route to `end` off the costs of a forward sweep that settled its ties, back to one of its `seeds`.
/// Of equally cheap edges it repeats the last where it can, and otherwise takes the first.
Route trace_route(const EdgeMasks& masks, const TileStore& costs, std::span<const Seed> seeds, State end);

}  // namespace gridhelm
