#pragma once

#include "search/bfs/bfs.hpp"
#include "search/core/edge_masks.hpp"
#include "search/core/request.hpp"

namespace gridhelm {

/// Answers a request without closures or stops by a growing BFS that has read the map. A clocked robot that can hold
/// its state loses nothing by arriving early, so the first arrival at each state is all there is to know.
/// It gives up on reading off a route of more than `most_steps`.
Result route_by_bfs(Bfs& bfs, const EdgeMasks& masks, const Robot& robot, const Request& request, bool wants_route,
                    Ticks most_steps, JobControl& control);

}  // namespace gridhelm
