#include "search/sweep/trace.hpp"

#include <stdexcept>

namespace gridhelm {

Route trace_route(const EdgeMasks& masks, const TileStore& costs, std::span<const Seed> seeds, State end) {
    Route route{.start = end, .hops = {}};
    State& at = route.start;
    Ticks cost = costs.at(end);
    const auto step_back = [&](const Edge* edge) {
        const State before{at.cell - edge->move, edge->from};
        const Ticks earlier = costs.at(before);
        if (earlier > cost - edge->cost || !masks.allows(*edge, before.cell)) return false;
        if (earlier + masks.cost(*edge, before.cell) != cost) return false;
        route.hops.push_back({edge->command, at, cost - earlier});
        at = before;
        cost = earlier;
        return true;
    };
    const auto is_here = [&](const Seed& seed) { return seed.cost == cost && seed.state == at; };

    for (const Edge* last = nullptr; std::ranges::none_of(seeds, is_here);) {
        if (last != nullptr && last->to == at.mode && step_back(last)) continue;
        const auto edges = masks.graph().edges_into(at.mode);
        const auto found = std::ranges::find_if(edges, step_back);
        if (found == edges.end()) throw std::logic_error("the sweep left a cost that no command explains");
        last = *found;
    }
    std::ranges::reverse(route.hops);
    return route;
}

}  // namespace gridhelm
