#pragma once

#include <span>

#include "draw/body.hpp"
#include "draw/chart.hpp"

/// The signs for starts, stops and goals, with their keys.
namespace gridhelm::drawing {

/// The radius of a sign, in pixels.
double marker_size(const Chart& chart);

void add_starts(Chart& chart, const Body& body, std::span<const Pose> starts);
/// Numbered in order.
void add_stops(Chart& chart, const Body& body, std::span<const Pose> stops);
void add_goals(Chart& chart, const Body& body, std::span<const Pose> goals);

}  // namespace gridhelm::drawing
