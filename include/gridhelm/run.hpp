#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace gridhelm {

/// docs/how-it-works.md says which jobs each serves.
enum class Search : std::uint8_t { automatic, sweep, overlay, bfs, sipp };

/// What one search did for a job.
struct SearchStats {
    std::string name;  ///< That of a Search, or of what prepares for one: heuristic, landmarks, reachability.
    std::int64_t runs = 0;
    std::int64_t gave_up = 0;  ///< Runs that passed a budget, and left the work to the next search.
    std::int64_t work = 0;     ///< Planes relaxed and boundaries passed; for bfs and sipp, steps.
};

/// How a job is run. No setting changes a cost.
struct Run {
    int threads = 0;  ///< 0: all cores. Single queries and single fields use one.
    /// Called on the calling thread about 20 times a second. Returning false stops the job with Cancelled.
    std::function<bool(std::size_t done, std::size_t total)> progress{};
    /// Forces one search, which may pick another of equally cheap plans. One that cannot serve the job throws
    /// InputError, and one that gives up answers `search_limit`.
    Search search = Search::automatic;
    /// Called on the calling thread at the end of the job, once for each search that ran.
    std::function<void(const SearchStats&)> stats{};
};

}  // namespace gridhelm
