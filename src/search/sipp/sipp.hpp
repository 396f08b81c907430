#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/sipp/visited_intervals.hpp"
#include "search/sweep/timed_heuristic.hpp"

namespace gridhelm {

/// Safe interval path planning (SIPP; Phillips and Likhachev, 2011), for any robot, clock and timetable: A* over a
/// state and an interval of ticks in which the robot can be in it. An interval reaches as far as the robot can wait.
/// Unlike the paper's, it stays exact for a robot that cannot wait, whose intervals are only when it can arrive. No
/// interval spans a strike of the clock. With a clock or closures, cost must be time.
class Sipp {
public:
    /// Told each new arrival after the last stop; true ends the search. Without a heuristic, they come in order of
    /// time.
    using Visitor = std::function<bool(State state, Ticks time)>;

    /// `heuristic` may be null. If no arrival that ends the search is before `not_before`, all keys below that tie, and
    /// the search dives for the goal: quick where an arrival at that time exists, and wasteful where not.
    Sipp(const EdgeMasks& masks, const Robot& robot, const Request& request, const TimedHeuristic* heuristic,
         Ticks not_before);

    /// `ok` if the visitor ended it; else `no_route`, or after `most_steps`, `search_limit`.
    Status run(const Visitor& visitor, std::int64_t most_steps, JobControl& control);
    /// Runs until the request is answered.
    Result find_route(std::int64_t most_steps, JobControl& control);
    std::size_t work() const { return steps_; }

private:
    static constexpr std::uint32_t no_node = ~std::uint32_t{0};
    static constexpr int wait_for_strike = -1;

    struct Node {
        State state;
        std::uint32_t leg = 0;
        std::uint32_t parent = no_node;
        int edge = wait_for_strike;  // Into the graph's edges.
        Ticks arrival = 0;           // The earliest.
        Ticks last_departure = 0;
    };
    /// To leave a node by an edge, at `departure` or as soon after as closures allow. They are looked up only when the
    /// departure's turn comes, which for most it never does.
    struct Departure {
        Ticks key = 0;
        Ticks rest = 0;  // The heuristic at the far end: of equal keys, the nearest to the goal comes first.
        Ticks departure = 0;
        std::uint32_t node = 0;
        int edge = wait_for_strike;
    };
    struct Window {
        Ticks first = 0;
        Ticks last = 0;
    };
    struct Action;

    Route route() const;
    static std::uint64_t key_of(State state, std::uint32_t leg);
    Action action(const Node& node, int edge) const;
    State end_of(const Action& taken, Ticks departure) const;
    std::uint32_t leg_after(std::uint32_t leg, State state) const;
    Ticks last_tick_before_strike(Ticks tick) const;
    Ticks last_tick_of_wait(State state, Ticks from) const;
    bool is_near_closures(Cell cell) const;
    /// The departures from `from` on that closures allow without a break; if `from` is not one, a later one to try.
    Window open_window(const Node& node, const Action& taken, Ticks from);

    void schedule(std::uint32_t index, int edge, Ticks departure);
    bool try_to_leave(const Departure& next, const Visitor& visitor);
    /// True if the visitor ended the search. `last` grows by as long as the robot can wait.
    bool arrive(Node node, Ticks& last, const Visitor& visitor);

    const EdgeMasks& masks_;
    const Robot& robot_;
    Ticks every_;
    const Request& request_;
    const TimedHeuristic* heuristic_;
    Ticks not_before_;
    CommandTransfers transfers_{robot_};
    VisitedIntervals visited_;
    std::vector<Node> nodes_;
    std::vector<Departure> queue_;
    std::int64_t steps_ = 0;
    bool ran_off_the_clock_ = false;
};

/// Visits, in order of time, all that a robot reaches from `starts` at time 0. Throws at the search's limit.
void visit_arrivals(const EdgeMasks& masks, const Robot& robot, Ticks every, std::span<const Seed> starts,
                    const Sipp::Visitor& visitor, JobControl& control);

}  // namespace gridhelm
