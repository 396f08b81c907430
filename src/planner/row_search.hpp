#pragma once

#include <functional>
#include <span>

#include "planner/engine.hpp"

namespace gridhelm {

/// The costs from some seeds to a fixed list of targets, of which the first `skipped` are not wanted. They last until
/// its next call. One per thread.
using RowSearch = std::function<std::span<const Ticks>(std::span<const Seed> seeds, std::size_t skipped)>;

/// By a sweep, a BFS or SIPP. The robot fits at all the `targets`, which must outlive it.
RowSearch make_row_search(const Engine& engine, Method method, Way way, std::span<const State> targets,
                          JobControl& control);

}  // namespace gridhelm
