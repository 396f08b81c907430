#pragma once

#include <cstddef>
#include <functional>

#include "gridhelm/planner.hpp"
#include "search/core/job_control.hpp"

namespace gridhelm {

/// Does one item of a job.
using Worker = std::function<void(std::size_t item)>;

/// Does items 0 to `count` - 1 on the threads that `run` allows. Each thread calls `make_worker` once, so a worker
/// can own scratch memory. The first exception stops them all, and is passed on.
void for_each_item(std::size_t count, const Run& run, const std::function<Worker(JobControl&)>& make_worker);

/// Does the items from `first` up to `end`.
using GroupWorker = std::function<void(std::size_t first, std::size_t end)>;

/// The same, in groups of `size` items; the last may have fewer.
void for_each_group(std::size_t count, std::size_t size, const Run& run,
                    const std::function<GroupWorker(JobControl&)>& make_worker);

}  // namespace gridhelm
