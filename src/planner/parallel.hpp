#pragma once

#include <cstddef>
#include <functional>

#include "search/core/job_control.hpp"

namespace gridhelm {

/// Does one item of a job.
using Worker = std::function<void(std::size_t item)>;

/// Does items 0 to `count` - 1 on the threads that the job allows. Each thread calls `make_worker` once, so a worker
/// can own scratch memory. The first exception stops them all, and is passed on.
void for_each_item(std::size_t count, JobControl& control, const std::function<Worker()>& make_worker);

/// Does the items from `first` up to `end`.
using GroupWorker = std::function<void(std::size_t first, std::size_t end)>;

/// The same, in groups of `size` items; the last may have fewer.
void for_each_group(std::size_t count, std::size_t size, JobControl& control,
                    const std::function<GroupWorker()>& make_worker);

}  // namespace gridhelm
