// A `rover` query among 1,000 reserved plans, against textbook safe-interval A* with a Manhattan bound. Both follow
// the default rule (no two robots hold one cell at once, and a robot that has arrived stays). Usage: reservations MAP

#include <queue>

#include "support.hpp"

namespace {

using namespace bench;
using namespace gridhelm;

constexpr int no_end = 1 << 29;

/// Whole seconds at which a robot may stand on a cell, both ends included; it may also be there between them.
struct Safe {
    int first = 0;
    int last = no_end;
};

class SafeIntervals {
public:
    explicit SafeIntervals(const Map& map)
        : map_(map), safe_(static_cast<std::size_t>(map.width()) * map.height(), {Safe{}}) {}

    void reserve(const Plan& plan) {
        Cell at = plan.start.cell();
        int entering = -1;
        int now = 0;
        for (const Step& step : plan.steps) {
            if (Cell{step.x, step.y} != at) {
                hold(at, entering, static_cast<int>(step.time));
                entering = now;
                at = {step.x, step.y};
            }
            now = static_cast<int>(step.time);
        }
        hold(at, entering, no_end + 1);
    }

    /// Gives each (cell, safe interval, heading) its place in flat arrays.
    void index() {
        first_.assign(1, 0);
        for (const std::vector<Safe>& intervals : safe_)
            first_.push_back(first_.back() + static_cast<int>(intervals.size()));
        arrival_.assign(4 * static_cast<std::size_t>(first_.back()), no_end);
    }

    double earliest(Cell start, int heading, Cell goal) {
        for (const int state : touched_) arrival_[state] = no_end;
        touched_.clear();
        std::priority_queue<Open> open;
        const auto reach = [&](Cell cell, int interval, int facing, int time) {
            const int state = 4 * (first_[index_of(cell)] + interval) + facing;
            if (time >= arrival_[state]) return;
            arrival_[state] = time;
            touched_.push_back(state);
            open.push({time + std::abs(cell.x - goal.x) + std::abs(cell.y - goal.y), time, state, cell});
        };
        if (safe_[index_of(goal)].empty() || safe_[index_of(goal)].back().last != no_end) return never;
        if (!safe_[index_of(start)].empty() && safe_[index_of(start)][0].first == 0) reach(start, 0, heading, 0);
        while (!open.empty()) {
            const auto [key, time, state, cell] = open.top();
            open.pop();
            if (time > arrival_[state]) continue;
            const int facing = state % 4;
            const int interval = state / 4 - first_[index_of(cell)];
            const Safe here = safe_[index_of(cell)][interval];
            if (cell == goal && here.last == no_end) return time;
            if (time == here.last) continue;
            for (const int turn : {1, 3}) reach(cell, interval, (facing + turn) % 4, time + 1);
            const Cell next = cell + ahead[facing];
            if (map_.blocked(next)) continue;
            const std::vector<Safe>& there = safe_[index_of(next)];
            for (int i = 0; i < std::ssize(there) && there[i].first < here.last; ++i) {
                // A move holds both cells for its whole second.
                const int arrival = std::max(time, there[i].first) + 1;
                if (arrival <= there[i].last) reach(next, i, facing, arrival);
            }
        }
        return never;
    }

private:
    struct Open {
        int key;
        int time;
        int state;
        Cell cell;

        bool operator<(const Open& other) const { return key != other.key ? key > other.key : time < other.time; }
    };

    std::size_t index_of(Cell cell) const { return static_cast<std::size_t>(cell.y) * map_.width() + cell.x; }

    /// Closes the cell strictly between two times.
    void hold(Cell cell, int after, int before) {
        std::vector<Safe> left;
        for (const Safe safe : safe_[index_of(cell)]) {
            if (safe.first <= after) left.push_back({safe.first, std::min(safe.last, after)});
            if (safe.last >= before) left.push_back({std::max(safe.first, before), safe.last});
        }
        safe_[index_of(cell)] = left;
    }

    const Map& map_;
    std::vector<std::vector<Safe>> safe_;
    std::vector<int> first_;
    std::vector<int> arrival_;
    std::vector<int> touched_;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    constexpr std::size_t reserved = 1000;
    constexpr std::size_t asked = 200;
    const Planner planner(load_map(argv[1]), Robot::builtin("rover"));
    const std::vector<Cell> cells = random_free_cells(planner.map(), 4 * (reserved + asked));
    Schedule schedule = planner.schedule();
    SafeIntervals textbook(planner.map());

    std::size_t next = 0;
    const auto next_query = [&] {
        const Cell from = cells.at(next++);
        const Cell to = cells.at(next++);
        const Pose start{from.x, from.y, "east"};
        return Query{.from = start, .to = {{to.x, to.y}}, .stay = true, .schedule = &schedule};
    };
    for (std::size_t count = 0; count < reserved;) {
        const Plan plan = planner.plan(next_query());
        if (!plan) continue;
        schedule.reserve(planner.trail(plan));
        textbook.reserve(plan);
        ++count;
    }
    textbook.index();

    double theirs = 0;
    double ours = 0;
    for (std::size_t i = 0; i < asked; ++i) {
        const Query query = next_query();
        double time = 0;
        Plan plan;
        theirs += cpu_ms([&] { time = textbook.earliest(query.from.cell(), 0, query.to[0].cell()); });
        ours += cpu_ms([&] { plan = planner.plan(query); });
        require_same(plan.time == time, "reservations");
    }
    report("query among 1,000 reserved plans", "safe-interval A*", theirs / asked, ours / asked);

    const Schedule empty = planner.schedule();
    std::vector<Query> queries(asked);
    for (Query& query : queries) query = next_query();
    const auto time_with = [&](const Schedule* with) {
        for (Query& query : queries) query.schedule = with;
        return best_cpu_ms(9, [&] { planner.batch(queries, {.threads = 1}); }) / asked;
    };
    report("query with an empty schedule", "the same with none", time_with(nullptr), time_with(&empty));
}
