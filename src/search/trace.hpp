#pragma once

#include "search/terrain.hpp"
#include "search/tile_store.hpp"

namespace gridhelm {

/// Reads the route to `end` off the times of a forward sweep that settled its ties, back to one of its `seeds`.
/// Of equally cheap edges it repeats the last where it can, and otherwise takes the first.
Route trace_route(const Terrain& terrain, const TileStore& times, std::span<const Seed> seeds, State end);

}  // namespace gridhelm
