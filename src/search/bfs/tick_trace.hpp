#pragma once

#include <functional>

#include "search/core/edge_masks.hpp"
#include "search/core/request.hpp"

namespace gridhelm {

/// Whether a BFS held a state after some steps. The state is on the map.
using Held = std::function<bool(Ticks steps, State state)>;

/// Whether a resource is closed at a moment, in half ticks. Empty where nothing closes.
using IsClosed = std::function<bool(Resource resource, Moment moment)>;

/// Reads a route off a BFS of one-tick commands, back from the `goal` that it held after `steps`. Of equally fast
/// routes, it takes one that moves early and waits late.
Route trace_ticks(const EdgeMasks& masks, const Robot& robot, const Request& request, State goal, Ticks steps,
                  const Held& held, const IsClosed& is_closed);

}  // namespace gridhelm
