// A valley of blizzards that wrap round (the rules of Advent of Code 2022, day 24), given only as periodic closures,
// against a time-expanded BFS. Both sides read the closures into their own tables before the clock starts.

#include <numeric>

#include "support.hpp"

namespace {

using namespace bench;
using namespace gridhelm;

constexpr int width = 120;
constexpr int height = 25;
constexpr int period = std::lcm(width, height);
/// The valley lies in rows 1 to 25, with one gap in the wall above it and one in the wall below.
constexpr Cell entrance{0, 0};
constexpr Cell way_out{width - 1, height + 1};

std::vector<Closure> blizzards(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Closure> closures;
    for (int i = 0; i < width * height; ++i) {
        const Cell first{i % width, i / width};
        const Cell wind = ahead[random() % 4];
        const bool would_leave = wind.y != 0 && (first.x == entrance.x || first.x == way_out.x);
        if (random() % 10 == 0 || would_leave) continue;
        const int every = wind.x != 0 ? width : height;
        for (int t = 0; t < every; ++t) {
            const Cell cell{(first.x + wind.x * t + width) % width, 1 + (first.y + wind.y * t + period) % height};
            closures.push_back({cell, static_cast<double>(t), static_cast<double>(t), every});
        }
    }
    return closures;
}

class TimeExpanded {
public:
    TimeExpanded(const Map& map, const std::vector<Closure>& closures) : closed_(std::size_t{period} * cells) {
        for (int i = 0; i < cells; ++i) {
            for (int t = 0; map.blocked({i % stride - 1, i / stride - 1}) && t < period; ++t)
                closed_[t * cells + i] = 1;
        }
        for (const Closure& closure : closures) {
            for (auto t = static_cast<int>(closure.from); t < period;
                 t += static_cast<int>(closure.every.value_or(period))) {
                closed_[t * cells + index_of(closure.cell)] = 1;
            }
        }
    }

    double earliest(Cell from, Cell to) const {
        std::vector<int> reached_at(cells, -1);
        std::vector<int> layer{index_of(from)};
        std::vector<int> next;
        for (int now = 1; !layer.empty() && now < 100 * period; ++now, layer.swap(next), next.clear()) {
            const std::uint8_t* closed = &closed_[static_cast<std::size_t>(now % period) * cells];
            for (const int cell : layer) {
                for (const int target : {cell, cell + 1, cell - 1, cell + stride, cell - stride}) {
                    if (closed[target] != 0 || reached_at[target] == now) continue;
                    if (target == index_of(to)) return now;
                    reached_at[target] = now;
                    next.push_back(target);
                }
            }
        }
        return never;
    }

private:
    static constexpr int stride = width + 2;
    static constexpr int cells = stride * (height + 4);
    static int index_of(Cell cell) { return (cell.y + 1) * stride + cell.x + 1; }

    std::vector<std::uint8_t> closed_;  // [time % period][cell]
};

}  // namespace

int main() {
    Map map(width, height + 2);
    for (int x = 0; x < width; ++x) {
        map.set_blocked({x, entrance.y}, x != entrance.x);
        map.set_blocked({x, way_out.y}, x != way_out.x);
    }
    RobotSpec walker{.modes = {"any"}};
    for (int i = 0; i < 4; ++i) walker.commands.push_back({.name = headings[i], .move = ahead[i]});
    const Planner planner(map, Robot(walker));

    constexpr int valleys = 10;
    double theirs = 0;
    double ours = 0;
    double their_reading = 0;
    double our_reading = 0;
    for (unsigned seed = 1; seed <= valleys; ++seed) {
        const std::vector<Closure> closures = blizzards(seed);
        std::optional<TimeExpanded> plain;
        Schedule schedule = planner.schedule();
        their_reading += cpu_ms([&] { plain.emplace(map, closures); });
        our_reading += cpu_ms([&] { schedule.close(closures); });

        const Pose start{entrance.x, entrance.y};
        const Query query{.from = start, .to = {{way_out.x, way_out.y}}, .schedule = &schedule};
        double time = 0;
        Plan plan;
        theirs += best_cpu_ms(5, [&] { time = plain->earliest(entrance, way_out); });
        ours += best_cpu_ms(5, [&] { plan = planner.plan(query); });
        require_same(plan.time == time && planner.check(plan, &schedule).legal, "blizzards");
    }
    report("blizzards, 120 x 25: the search", "time-expanded BFS", theirs / valleys, ours / valleys);
    report("blizzards: reading the closures in", "its table of closed cells", their_reading / valleys,
           our_reading / valleys);
}
