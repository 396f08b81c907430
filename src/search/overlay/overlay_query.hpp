#pragma once

#include <string>
#include <vector>

#include "model/flat_map.hpp"
#include "search/overlay/overlay_front.hpp"

namespace gridhelm {

/// A* on an overlay, from seeds on one cell. A route is unpacked by sweeping just the tiles that it passes. It gives up
/// where a cost does not fit the overlay's lanes. One per thread.
class OverlayQuery final : public StaticSearch {
public:
    /// How much work a job may put into the cliques that it lacks. Past that, it sweeps those tiles.
    struct Allowance {
        std::size_t fixed = 0;
        std::size_t per_own_work = 0;
    };

    /// For the jobs to come, which are on its masks.
    void use(const Overlay& overlay, Allowance allowance) {
        if (state_.overlay != &overlay) state_.unpacked = {};
        state_.overlay = &overlay;
        state_.allowance = allowance;
    }
    /// Call it before an overlay that it used may be destroyed and another made.
    void forget_overlay() { state_.overlay = nullptr; }
    void start(const StaticJob& job) override {
        assert(job.masks == &state_.overlay->masks() && job.directed && job.until != Until::exhausted);
        state_.job = job;
        state_.target_costs.clear();
        state_.work = state_.building_work = 0;
    }
    Ending advance(std::size_t most_work, JobControl& control) override;
    /// Without what went into cliques.
    std::size_t work() const override { return state_.work; }
    Ticks cost_of(std::size_t target) const override { return state_.target_costs[target]; }
    Route route_to(std::size_t target) override;

    /// One edge, repeated.
    struct Stretch {
        const Edge* edge = nullptr;
        int count = 0;
    };
    /// Ways across tiles, backwards, each with all that decides it as bytes.
    struct Unpacked {
        std::vector<std::pair<std::string, std::vector<Stretch>>> ways;
        FlatMap by_hash;
    };
    struct KernelState {
        const Overlay* overlay = nullptr;
        Allowance allowance;
        StaticJob job;
        std::vector<Ticks> target_costs;  ///< Empty until the search has begun.
        std::size_t work = 0;
        std::size_t building_work = 0;
        OverlayScratch scratch;
        std::vector<Heuristic::Detours> detours;
        Unpacked unpacked;
    };

private:
    KernelState state_;
};

/// Builds the cliques of the boundaries out of one tile.
void build_cliques(const Overlay& overlay, Cell origin, OverlayScratch& scratch);

}  // namespace gridhelm
