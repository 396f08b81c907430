#pragma once

#include <map>
#include <string>

#include "gridhelm/run.hpp"
#include "search/overlay/overlay.hpp"
#include "search/sweep/sweep.hpp"

namespace gridhelm::testing {

/// What the searches of one job did.
class SearchLog {
public:
    /// Forgets the job before.
    Run run(Search search = Search::automatic) {
        stats_.clear();
        return {
            .threads = 1, .search = search, .stats = [this](const SearchStats& stats) { stats_[stats.name] = stats; }};
    }
    SearchStats operator[](const std::string& name) { return stats_.contains(name) ? stats_[name] : SearchStats{name}; }
    /// Those of the four searches that ran, parted by spaces.
    std::string searches() const {
        std::string names;
        for (const char* name : {"bfs", "overlay", "sipp", "sweep"}) {
            if (stats_.contains(name)) names.append(names.empty() ? "" : " ").append(name);
        }
        return names;
    }

private:
    std::map<std::string, SearchStats> stats_;
};

/// Scalar code has none.
inline bool target_has_overlay() { return tile_width_for(4) >= Overlay::least_tile_width; }

}  // namespace gridhelm::testing
