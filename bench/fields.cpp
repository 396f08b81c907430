// One `rover` field to a goal: against Boost.Graph's BFS, and with weights against a bucket-queue Dijkstra.
// Usage: fields MAP

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdint>

#include "support.hpp"

namespace {

using namespace bench;
using gridhelm::Map;

constexpr std::uint32_t unseen = ~std::uint32_t{0};
constexpr std::size_t goal_count = 50;

/// State = 4 x cell + heading, on the map with a blocked rim.
struct Layout {
    explicit Layout(const Map& map) : stride(map.width() + 2), states(4 * stride * (map.height() + 2)) {}
    int state(Cell cell, int heading) const { return 4 * ((cell.y + 1) * stride + cell.x + 1) + heading; }

    int stride;
    int states;
};

template <class Each>
void for_free_cells(const Map& map, const Each& each) {
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            if (!map.blocked({x, y})) each(Cell{x, y});
        }
    }
}

/// `peer` fills the costs to one goal.
template <class Peer>
void compare(const char* work, const char* peer_name, const Map& map, const Peer& peer) {
    const Layout layout(map);
    const gridhelm::Planner planner(map, gridhelm::Robot::builtin("rover"));
    const std::vector<Cell> goals = random_free_cells(map, goal_count);
    const auto field_to = [&](Cell goal) { return planner.field_to(std::array{gridhelm::Pose{goal.x, goal.y}}); };
    std::vector<std::uint32_t> costs;
    const double theirs = best_cpu_ms(3, [&] {
        for (const Cell goal : goals) peer(goal, costs);
    });
    const double ours = best_cpu_ms(3, [&] {
        for (const Cell goal : goals) field_to(goal);
    });
    const gridhelm::Field field = field_to(goals.back());
    for_free_cells(map, [&](Cell cell) {
        for (int heading = 0; heading < 4; ++heading) {
            const std::uint32_t cost = costs[layout.state(cell, heading)];
            require_same(field.cost({cell.x, cell.y, headings[heading]}) == (cost == unseen ? gridhelm::never : cost),
                         work);
        }
    });
    report(work, peer_name, theirs / goal_count, ours / goal_count);
}

void against_boost(const Map& map) {
    const Layout layout(map);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> reversed;
    for_free_cells(map, [&](Cell cell) {
        for (int heading = 0; heading < 4; ++heading) {
            const int state = layout.state(cell, heading);
            for (const int turn : {1, 3}) reversed.emplace_back(state, layout.state(cell, (heading + turn) % 4));
            if (!map.blocked(cell - ahead[heading]))
                reversed.emplace_back(state, layout.state(cell - ahead[heading], heading));
        }
    });
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                     boost::no_property, std::uint32_t, std::uint32_t>;
    const Graph graph(boost::edges_are_sorted, reversed.begin(), reversed.end(), layout.states);
    std::vector<boost::default_color_type> colours;
    compare("field", "Boost.Graph BFS", map, [&](Cell goal, std::vector<std::uint32_t>& costs) {
        costs.assign(layout.states, unseen);
        colours.assign(layout.states, boost::white_color);
        std::array<std::uint32_t, 4> sources{};
        for (int heading = 0; heading < 4; ++heading) costs[sources[heading] = layout.state(goal, heading)] = 0;
        boost::queue<std::uint32_t> queue;
        boost::breadth_first_visit(
            graph, sources.begin(), sources.end(), queue,
            boost::make_bfs_visitor(boost::record_distances(costs.data(), boost::on_tree_edge())), colours.data());
    });
}

/// Dial's algorithm, written for the rover: flat arrays, no edge lists, and a ring of buckets.
void against_dijkstra(const char* work, const Map& map) {
    const Layout layout(map);
    // By the state that a command ends in; 0 where there is none.
    std::vector<std::uint8_t> forward_cost(layout.states);
    std::vector<std::uint8_t> turn_cost(layout.states / 4);
    for_free_cells(map, [&](Cell cell) {
        turn_cost[layout.state(cell, 0) / 4] = static_cast<std::uint8_t>(map.weight(cell));
        for (int heading = 0; heading < 4; ++heading) {
            const Cell before = cell - ahead[heading];
            const double weight = std::max(
                {map.weight(cell), map.weight(before), map.weight(before, static_cast<gridhelm::Direction>(heading))});
            if (!map.blocked(before)) forward_cost[layout.state(cell, heading)] = static_cast<std::uint8_t>(weight);
        }
    });
    const std::array behind{-4, -4 * layout.stride, 4, 4 * layout.stride};
    constexpr std::uint32_t ring = 16;
    std::array<std::vector<std::uint32_t>, ring> buckets;
    compare(work, "bucket-queue Dijkstra", map, [&](Cell goal, std::vector<std::uint32_t>& costs) {
        costs.assign(layout.states, unseen);
        std::size_t waiting = 0;
        const auto reach = [&](std::uint32_t state, std::uint32_t cost) {
            if (cost >= costs[state]) return;
            costs[state] = cost;
            buckets[cost % ring].push_back(state);
            ++waiting;
        };
        for (int heading = 0; heading < 4; ++heading) reach(layout.state(goal, heading), 0);
        for (std::uint32_t now = 0; waiting > 0; ++now) {
            std::vector<std::uint32_t>& bucket = buckets[now % ring];
            for (const std::uint32_t state : bucket) {
                if (costs[state] != now) continue;
                if (forward_cost[state] != 0) reach(state + behind[state % 4], now + forward_cost[state]);
                reach((state & ~3U) | (state + 1) % 4, now + turn_cost[state / 4]);
                reach((state & ~3U) | (state + 3) % 4, now + turn_cost[state / 4]);
            }
            waiting -= bucket.size();
            bucket.clear();
        }
    });
}

/// Rows and columns take turns at preferring one way, as fleet planners lay them out; the other way costs 5.
Map with_lanes(Map map) {
    using gridhelm::Direction;
    for_free_cells(Map(map), [&](Cell cell) {
        map.set_weight(cell, 5, cell.y % 2 == 0 ? Direction::west : Direction::east);
        map.set_weight(cell, 5, cell.x % 2 == 0 ? Direction::north : Direction::south);
    });
    return map;
}

Map with_noise(Map map) {
    std::mt19937 random(2);
    for_free_cells(Map(map), [&](Cell cell) { map.set_weight(cell, static_cast<double>(1 + random() % 5)); });
    return map;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const Map map = gridhelm::load_map(argv[1]);
    against_boost(map);
    against_dijkstra("field, weighted lanes", with_lanes(map));
    against_dijkstra("field, random cell weights 1 to 5", with_noise(map));
}
