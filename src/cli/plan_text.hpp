#pragma once

#include <string>

#include "cli/scene.hpp"

namespace gridhelm::cli {

/// A plan for a person: its time, its commands with repeats folded, and on a small map the route.
std::string plan_text(const Scene& scene, const Plan& plan);

/// The map with the route on it. Empty if that would not fit a terminal.
std::string route_sketch(const Map& map, const Robot& robot, const Plan& plan);

}  // namespace gridhelm::cli
