#include "search/core/heuristic.hpp"

#include <cmath>
#include <queue>
#include <tuple>

namespace gridhelm {
namespace {

constexpr std::size_t most_slopes = 8;

/// Cells per tick along each axis.
struct Velocity {
    double x = 0;
    double y = 0;
};

/// The corners of the convex hull that face away from the origin, from the y axis to the x axis.
std::vector<Velocity> outer_hull(std::vector<Velocity> points) {
    Velocity top;
    for (const Velocity point : points) top = {std::max(top.x, point.x), std::max(top.y, point.y)};
    points.push_back({0, top.y});
    points.push_back({top.x, 0});
    std::ranges::sort(points, {}, [](Velocity v) { return std::pair(v.x, -v.y); });
    std::vector<Velocity> hull;
    for (const Velocity next : points) {
        if (next.x == 0 && !hull.empty()) continue;
        while (hull.size() >= 2) {
            const Velocity a = hull[hull.size() - 2];
            const Velocity b = hull.back();
            if ((b.x - a.x) * (next.y - a.y) < (b.y - a.y) * (next.x - a.x) - 1e-12 * top.x * top.y) break;
            hull.pop_back();
        }
        hull.push_back(next);
    }
    return hull;
}

std::vector<Heuristic::Slope> slopes_under(const std::vector<Velocity>& velocities) {
    std::vector<Heuristic::Slope> slopes;
    // Scaling a direction against every velocity makes it safe, whatever rounding did to the hull.
    const auto add = [&](double x, double y) {
        double fastest = 0;
        for (const Velocity v : velocities) fastest = std::max(fastest, x * v.x + y * v.y);
        if (fastest > 0) slopes.push_back({x / fastest, y / fastest});
    };
    const std::vector<Velocity> hull = outer_hull(velocities);
    const std::size_t stride = (hull.size() - 1) / most_slopes + 1;
    for (std::size_t i = 1; i < hull.size(); i += stride) add(hull[i - 1].y - hull[i].y, hull[i].x - hull[i - 1].x);
    if (slopes.empty()) add(1, 1);
    return slopes;
}

Heuristic::Rate rate_of(double slope) {
    const auto fixed = static_cast<Ticks>(std::ceil(std::min(slope, 1e11) * 65536 - 1e-6));
    Heuristic::Rate rate{fixed >> 16, static_cast<std::uint16_t>(fixed)};
    for (const int lane_bytes : {2, 4, 8}) {
        const Ticks cells = Heuristic::largest_in(lane_bytes) / (rate.whole + 1);
        rate.most_cells[lane_bytes / 4] = static_cast<int>(std::min<Ticks>(cells, limits::map_side - 1));
    }
    return rate;
}

}  // namespace

Heuristic::Heuristic(const Graph& graph) : graph_(graph), detours_(graph.modes() + 1) {
    std::vector<Velocity> velocities;
    for (const Edge& edge : graph.edges()) {
        if (edge.move == Cell{}) continue;
        const auto cost = static_cast<double>(edge.cost);
        const Velocity velocity{std::abs(edge.move.x) / cost, std::abs(edge.move.y) / cost};
        const double pace = 1 / std::max(velocity.x, velocity.y);
        pace_ = velocities.empty() ? pace : std::min(pace_, pace);
        velocities.push_back(velocity);
    }
    slopes_ = slopes_under(velocities);
    for (const Slope slope : slopes_) rates_.push_back({rate_of(slope.x), rate_of(slope.y)});
}

double Heuristic::norm(Cell offset) const {
    double length = 0;
    for (const Slope slope : slopes_)
        length = std::max(length, slope.x * std::abs(offset.x) + slope.y * std::abs(offset.y));
    return length;
}

Ticks Heuristic::distance(Cell offset) const {
    constexpr double rounding = 0.01;  // Costs are whole, so a bound may be rounded up.
    return static_cast<Ticks>(std::min(norm(offset) + rounding, static_cast<double>(largest)));
}

const std::vector<Heuristic::Detours>& Heuristic::detours(int goal_mode) const {
    return detours_.get(goal_mode + 1,
                        [&] { return std::make_shared<const std::vector<Detours>>(find_detours(goal_mode)); });
}

std::vector<Heuristic::Detours> Heuristic::find_detours(int goal_mode) const {
    constexpr int nowhere = sign_class(0);
    constexpr std::array<Ticks, 3> unknown{largest, largest, largest};
    std::vector<Detours> detours(graph_.modes(), Detours{unknown, unknown, unknown});

    // Dijkstra backwards, over a mode and the signs along which the route has yet to move.
    using Entry = std::tuple<Ticks, int, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto reach = [&](Ticks slack, int mode, int y, int x) {
        if (slack >= detours[mode][y][x]) return;
        detours[mode][y][x] = slack;
        queue.emplace(slack, mode, y, x);
    };
    for (int mode = 0; mode < graph_.modes(); ++mode) {
        if (goal_mode == any_mode || goal_mode == mode) reach(0, mode, nowhere, nowhere);
    }
    while (!queue.empty()) {
        const auto [slack, mode, y, x] = queue.top();
        queue.pop();
        if (slack > detours[mode][y][x]) continue;
        for (const Edge* edge : graph_.edges_into(mode)) {
            const double own = static_cast<double>(edge->cost) - norm(edge->move);
            const Ticks total = slack + (edge->cost < 1'000'000'000 ? static_cast<Ticks>(own + 1e-6) : 0);
            for (const int before_y : {y, y == nowhere ? sign_class(edge->move.y) : y}) {
                for (const int before_x : {x, x == nowhere ? sign_class(edge->move.x) : x}) {
                    reach(total, edge->from, before_y, before_x);
                }
            }
        }
    }
    return detours;
}

}  // namespace gridhelm
