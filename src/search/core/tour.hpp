#pragma once

#include <vector>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "search/core/state.hpp"

namespace gridhelm {

/// Searches a tour one leg after another. The mode at a stop matters to the next leg, so each leg begins from all the
/// states in which the one before ended. Their costs count from the cheapest, which keeps lanes narrow.
///
/// `search_leg(leg, seeds, spent)` replaces the seeds by the leg's ends, at `forever` if they are out of reach; `spent`
/// is what was taken off the seeds. Returns the cost of the whole tour, or `forever`.
template <class SearchLeg>
Ticks chain_legs(std::size_t legs, std::vector<Seed>& seeds, const SearchLeg& search_leg) {
    Ticks spent = 0;
    for (std::size_t leg = 0; leg < legs; ++leg) {
        search_leg(leg, seeds, spent);
        std::erase_if(seeds, [](const Seed& seed) { return seed.cost == forever; });
        if (seeds.empty()) return forever;
        const Ticks least = std::ranges::min(seeds, {}, &Seed::cost).cost;
        for (Seed& seed : seeds) seed.cost -= least;
        spent += least;
        if (spent > limits::ticks) throw LimitError("the tour's cost is past the limit of 2^52 ticks");
    }
    return spent;
}

}  // namespace gridhelm
