#pragma once

#include "planner/engine.hpp"

namespace gridhelm {

/// Answers a request without closures, leg by leg. `masks` are forward, and unrolled if the robot has a clock. A search
/// on an overlay may give up.
Result search_static_tour(const Engine& engine, const EdgeMasks& masks, StaticSearch& search, const Request& request,
                          bool wants_route, Workspace& workspace, JobControl& control);

}  // namespace gridhelm
