#pragma once

#include <span>

#include "draw/body.hpp"
#include "draw/chart.hpp"

/// The signs for starts, stops, goals and faults, with their keys.
namespace gridhelm::drawing {

/// The radius of a sign, in pixels.
double marker_size(const Chart& chart);

void add_starts(Chart& chart, const Body& body, std::span<const Pose> starts);
/// Numbered in order.
void add_stops(Chart& chart, const Body& body, std::span<const Pose> stops);
void add_goals(Chart& chart, const Body& body, std::span<const Pose> goals);
/// A cross on the cell, or at the chart's edge if the cell lies beyond that.
void add_fault(Chart& chart, Cell cell);

}  // namespace gridhelm::drawing
