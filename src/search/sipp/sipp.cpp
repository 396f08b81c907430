#include "search/sipp/sipp.hpp"

#include <tuple>

#include "gridhelm/limits.hpp"
#include "model/memory.hpp"

namespace gridhelm {
namespace {

/// A total order, so that the route does not depend on how a heap breaks ties.
constexpr auto comes_later = [](const auto& a, const auto& b) {
    if (a.key != b.key) return a.key > b.key;
    return std::tie(a.rest, a.departure, a.node, a.edge) > std::tie(b.rest, b.departure, b.node, b.edge);
};

VisitedIntervals visited_intervals_for(const Request& request) {
    const Ticks period =
        common_period(request.closures ? request.closures->period() : 1, std::max<Ticks>(request.every, 1));
    return {request.closures ? request.closures->horizon() : 0, period};
}

}  // namespace

/// An edge, or a wait of one tick, from one node.
struct Sipp::Action {
    State end;  // Before the clock's shifts.
    Ticks duration = 1;
    std::span<const Cell> swept;
    int command = Hop::wait;
};

Sipp::Sipp(const EdgeMasks& masks, const Robot& robot, const Request& request, const TimedHeuristic* heuristic,
           Ticks not_before)
    : masks_(masks),
      robot_(robot),
      every_(request.every),
      request_(request),
      heuristic_(heuristic),
      not_before_(not_before),
      visited_(visited_intervals_for(request)) {}

std::uint64_t Sipp::key_of(State state, std::uint32_t leg) {
    static_assert(limits::map_side <= 1 << 15 && limits::modes <= 1 << 10 && limits::stops < 1 << 20);
    return ((std::uint64_t{leg} << 10 | state.mode) << 15 | state.cell.y) << 15 | state.cell.x;
}

Sipp::Action Sipp::action(const Node& node, int edge) const {
    if (edge == wait_for_strike) return {node.state, 1, robot_.body(node.state.mode)};
    const Edge& taken = masks_.graph().edges()[edge];
    const Motion& motion = motions_of(robot_)[taken.command];
    return {{node.state.cell + taken.move, taken.to},
            request_.scaled(masks_.cost(taken, node.state.cell)),
            motion.swept,
            taken.command};
}

State Sipp::end_of(const Action& taken, Ticks departure) const {
    if (every_ == 0) return taken.end;
    return {taken.end.cell, robot_.shifted(taken.end.mode, (departure + taken.duration) / every_ - departure / every_)};
}

std::uint32_t Sipp::leg_after(std::uint32_t leg, State state) const {
    while (leg < request_.via.size() && request_.via[leg].covers(state)) ++leg;
    return leg;
}

Ticks Sipp::last_tick_before_strike(Ticks tick) const {
    return every_ == 0 ? forever : (tick / every_ + 1) * every_ - 1;
}

bool Sipp::is_near_closures(Cell cell) const {
    if (!request_.closures) return false;
    const Box reach = masks_.graph().reach();
    const bool few_cells = reach.high.x - reach.low.x <= 4 && reach.high.y - reach.low.y <= 4;
    return few_cells || request_.closures->timetable().may_close(cell + reach.low, cell + reach.high);
}

Ticks Sipp::last_tick_of_wait(State state, Ticks from) const {
    Ticks last = last_tick_before_strike(from);
    if (!is_near_closures(state.cell)) return last;
    for (const Cell offset : robot_.body(state.mode)) {
        const Moment closes = request_.closures->next_closed({state.cell + offset}, 2 * from + 1).first;
        if (closes < forever) last = std::min(last, (closes - 1) / 2);
    }
    return std::max(last, from);
}

Sipp::Window Sipp::open_window(const Node& node, const Action& taken, Ticks from) {
    Window window{from, node.last_departure};
    if (!is_near_closures(node.state.cell)) return window;
    const Closures& closures = *request_.closures;
    // A resource is needed from just after the departure until `span` half ticks after it.
    const auto narrow = [&](Resource resource, Moment span) {
        const Interval closed = closures.next_closed(resource, 2 * window.first + 1);
        if (closed.first > 2 * window.first + span) {
            if (closed.first < forever) window.last = std::min(window.last, (closed.first - span - 1) / 2);
            return true;
        }
        window = {closed.last >= forever ? forever + 1 : (closed.last + 1) / 2, node.last_departure};
        return false;
    };
    const std::span<const Cell> last_body = robot_.body(taken.end.mode);
    const Cell move = taken.end.cell - node.state.cell;
    const auto cell_is_open = [&](Cell offset) {
        const bool is_held_at_end = std::ranges::binary_search(last_body, offset - move);
        return narrow({node.state.cell + offset}, 2 * taken.duration - (is_held_at_end ? 0 : 1));
    };
    for (const Cell offset : taken.swept) {
        if (!cell_is_open(offset)) return window;
    }
    if (taken.command == Hop::wait || !closures.timetable().closes_transfers()) return window;
    for (const Resource transfer : transfers_.of(taken.command)) {
        if (!narrow(transfer.moved(node.state.cell), 2 * taken.duration - 1)) break;
    }
    return window;
}

void Sipp::schedule(std::uint32_t index, int edge, Ticks departure) {
    const Node& node = nodes_[index];
    const Action taken = action(node, edge);
    // Each turn looks at the departures that arrive between two strikes, and so in one state.
    while (departure <= node.last_departure) {
        const Ticks arrival = departure + taken.duration;
        if (arrival > request_.latest) {
            ran_off_the_clock_ = true;
            return;
        }
        const State end = end_of(taken, departure);
        const std::uint32_t leg = leg_after(node.leg, end);
        const Ticks last = std::min(node.last_departure + taken.duration, last_tick_before_strike(arrival));
        const Ticks rest = heuristic_ == nullptr ? 0 : request_.scaled(heuristic_->rest(leg, end));
        const Ticks fresh = rest >= forever ? last + 1 : visited_.first_new(key_of(end, leg), arrival, last);
        if (fresh <= last) {
            queue_.push_back({std::max(fresh + rest, not_before_), rest, fresh - taken.duration, index, edge});
            std::ranges::push_heap(queue_, comes_later);
            return;
        }
        if (last >= forever) return;
        departure = last + 1 - taken.duration;
    }
}

bool Sipp::arrive(Node node, Ticks& last, const Visitor& visitor) {
    const bool waits = robot_.can_wait(node.state.mode);
    if (waits && last <= request_.latest) last = last_tick_of_wait(node.state, last);
    node.leg = leg_after(node.leg, node.state);
    const std::uint64_t key = key_of(node.state, node.leg);
    const Ticks first = visited_.first_new(key, node.arrival, last);
    if (first > last) return false;

    visited_.add(key, first, last);
    node.last_departure = std::min(last, visited_.last_worth_trying(first));
    assert(node.arrival <= first && first <= node.last_departure);
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
    if (first == node.arrival && node.leg == request_.via.size() && visitor(node.state, first)) return true;

    const Graph& graph = masks_.graph();
    for (const Edge& edge : graph.edges_from(node.state.mode)) {
        if (masks_.allows(edge, node.state.cell))
            schedule(index, static_cast<int>(&edge - graph.edges().data()), first);
    }
    if (waits && every_ > 0 && node.last_departure == last_tick_before_strike(first))
        schedule(index, wait_for_strike, node.last_departure);
    return false;
}

bool Sipp::try_to_leave(const Departure& next, const Visitor& visitor) {
    const Node from = nodes_[next.node];
    const Action taken = action(from, next.edge);
    const Window window = open_window(from, taken, next.departure);
    if (window.first > next.departure) {
        schedule(next.node, next.edge, window.first);
        return false;
    }
    const Ticks arrival = next.departure + taken.duration;
    Ticks last = std::min({window.last + taken.duration, last_tick_before_strike(arrival), forever});
    if (arrive({end_of(taken, next.departure), from.leg, next.node, next.edge, arrival}, last, visitor)) return true;
    if (last < forever) schedule(next.node, next.edge, last + 1 - taken.duration);
    return false;
}

Status Sipp::run(const Visitor& visitor, std::int64_t most_steps, JobControl& control) {
    for (const Seed& start : request_.starts) {
        Ticks last = request_.depart;
        if (arrive({.state = start.state, .arrival = request_.depart}, last, visitor)) return Status::ok;
    }
    while (!queue_.empty()) {
        if (++steps_ > most_steps) return Status::search_limit;
        if (steps_ % 4096 == 0) control.poll();
        if (steps_ % (1 << 18) == 0) {
            // A node also has its visited interval, and each vector may be about to double.
            const std::size_t bytes = 3 * (nodes_.size() * 3 * sizeof(Node) + queue_.size() * sizeof(Departure));
            require_memory(static_cast<double>(bytes), "the search through time");
        }
        std::ranges::pop_heap(queue_, comes_later);
        const Departure next = queue_.back();
        queue_.pop_back();
        if (try_to_leave(next, visitor)) return Status::ok;
    }
    return ran_off_the_clock_ ? Status::search_limit : Status::no_route;
}

Result Sipp::find_route(std::int64_t most_steps, JobControl& control) {
    const Status status =
        run([&](State state, Ticks time) { return request_.ends_at(robot_, state, time); }, most_steps, control);
    if (status != Status::ok) return {.status = status, .work = work()};
    return {Status::ok, nodes_.back().arrival - request_.depart, route(), work()};
}

Route Sipp::route() const {
    Route route;
    Ticks leaves = nodes_.back().arrival;
    for (const Node* node = &nodes_.back();; node = &nodes_[node->parent]) {
        // A robot that cannot wait here arrives just when it is to leave.
        const Ticks arrives = robot_.can_wait(node->state.mode) ? node->arrival : leaves;
        if (leaves > arrives) route.hops.push_back({Hop::wait, node->state, leaves - arrives});
        route.start = node->state;
        if (node->parent == no_node) break;
        const Ticks duration = action(nodes_[node->parent], node->edge).duration;
        const int command = node->edge == wait_for_strike ? Hop::wait : masks_.graph().edges()[node->edge].command;
        route.hops.push_back({command, node->state, duration});
        leaves = arrives - duration;
    }
    std::ranges::reverse(route.hops);
    return route;
}

void visit_arrivals(const EdgeMasks& masks, const Robot& robot, Ticks every, std::span<const Seed> starts,
                    const Sipp::Visitor& visitor, JobControl& control) {
    Request request;
    request.every = every;
    request.starts.assign(starts.begin(), starts.end());
    Sipp sipp(masks, robot, request, nullptr, 0);
    const Status status = sipp.run(visitor, limits::timed_search_steps, control);
    control.record("sipp", sipp.work());
    if (status != Status::search_limit) return;
    throw LimitError("the search through time passed its limit of " + std::to_string(limits::timed_search_steps) +
                     " steps");
}

}  // namespace gridhelm
