#pragma once

#include <span>

#include "draw/body.hpp"
#include "draw/chart.hpp"

namespace gridhelm::drawing {

/// The line that the robot follows.
void add_route(Chart& chart, std::span<const Keyframe> track);
/// For a picture that stands still: the body and heading at intervals, the waits, and on a small map the times.
void add_snapshots(Chart& chart, const Body& body, const Plan& plan, std::span<const Keyframe> track);
/// The other robots' routes, and where they end.
void add_trails(Chart& chart, std::span<const Trail> trails);

}  // namespace gridhelm::drawing
