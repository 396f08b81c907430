#include <fmt/format.h>

#include <atomic>
#include <cstring>

#include "gridhelm/limits.hpp"
#include "model/memory.hpp"
#include "planner/field_data.hpp"
#include "planner/parallel.hpp"
#include "planner/resolve.hpp"
#include "search/core/lanes.hpp"
#include "search/sipp/sipp.hpp"
#include "search/sweep/tile_scans.hpp"

namespace gridhelm {
namespace {

std::size_t field_size(const Engine& engine) {
    const std::size_t size = index_in_field(engine.map(), {{}, engine.robot().mode_count()});
    require_memory(static_cast<double>(size) * sizeof(std::uint16_t), "the field");
    return size;
}

/// In the order of a field.
template <class Each>
void for_each_state(const Engine& engine, const Each& each) {
    for (int mode = 0; mode < engine.robot().mode_count(); ++mode) {
        for (int y = 0; y < engine.map().height(); ++y) {
            for (int x = 0; x < engine.map().width(); ++x) each(State{{x, y}, mode});
        }
    }
}

Ticks limit_in_ticks(const Engine& engine, double seconds) {
    if (!(seconds >= 0)) throw InputError(fmt::format("the limit is {}, expected 0 or more seconds", seconds));
    const double ticks = seconds * static_cast<double>(engine.timing().costs().per_second());
    return ticks < limits::ticks ? round_down(ticks) : forever;
}

TickBuffer field_by_sweep(const Engine& engine, const EdgeMasks& masks, std::span<const Seed> seeds, Ticks limit,
                          Sweep& sweep, JobControl& control) {
    const std::size_t size = field_size(engine);
    sweep.run({.masks = &masks, .seeds = seeds, .limit = limit}, control);
    control.record("sweep", sweep.work());

    const TileStore& costs = sweep.costs();
    const int bytes_each = costs.layout().lane_bytes == 2 ? 2 : TickBuffer::bytes_for(largest_cost(costs));
    TickBuffer field(size, bytes_each, engine.timing().costs().per_second());
    // An unrolled field shows departures at the first tick of the clock's period.
    write_field(costs, masks.graph().phases(), bytes_each, field.as<void>());
    return field;
}

/// The earliest arrival at each state, laid out as a field.
std::vector<Ticks> earliest_arrivals(const Engine& engine, Method method, Way way, std::span<const Seed> seeds,
                                     Ticks limit, Workspace& workspace, JobControl& control) {
    require_memory(static_cast<double>(field_size(engine)) * sizeof(Ticks), "the field");
    std::vector<Ticks> earliest(field_size(engine), forever);
    const auto note = [&](State state, Ticks time) {
        Ticks& known = earliest[index_in_field(engine.map(), state)];
        if (time <= limit) known = std::min(known, time);
        return time > limit;
    };
    if (method == Method::sipp) {
        visit_arrivals(engine.masks(way), engine.robot(), engine.timing().every(), seeds, note, control);
        return earliest;
    }
    Bfs& bfs = engine.bfs(way, workspace);
    bfs.set_targets({});
    bfs.run({.starts = seeds,
             .until = Until::exhausted,
             .every = engine.timing().every(),
             .last_step = limit,
             .notes_arrivals = true},
            control);
    control.record("bfs", bfs.work());
    for_each_state(engine, [&](State state) { note(state, bfs.board().program().cost_of(bfs.arrivals().at(state))); });
    return earliest;
}

TickBuffer packed(const Engine& engine, std::span<const Ticks> earliest) {
    Ticks largest = 0;
    for (const Ticks time : earliest) largest = std::max(largest, time == forever ? 0 : time);
    TickBuffer field(earliest.size(), TickBuffer::bytes_for(largest), engine.timing().costs().per_second());
    with_lane_type(field.array().bytes_each, [&]<class T>(T) {
        std::ranges::transform(earliest, field.as<T>(), [](Ticks t) {
            return t == forever ? std::numeric_limits<T>::max() : static_cast<T>(t);
        });
    });
    return field;
}

TickBuffer make_field(const Engine& engine, Way way, std::span<const Pose> poses, Ticks limit, JobControl& control) {
    const auto job = way == Way::forward ? Traits::Job::field_from : Traits::Job::field_to;
    // None of these gives up without throwing.
    const Method method = choose_searches(engine.traits(job, control.run())).front().method;
    const EdgeMasks& masks = method == Method::unrolled_sweep ? engine.unrolled(way) : engine.masks(way);
    std::vector<Seed> seeds;
    for (const Pose& pose : poses)
        masks.add_seeds((way == Way::forward ? start_state : goal_state)(engine.robot(), pose), seeds);

    const auto workspace = engine.workspace();
    if (method == Method::sweep || method == Method::unrolled_sweep)
        return field_by_sweep(engine, masks, seeds, limit, workspace->sweep, control);
    return packed(engine, earliest_arrivals(engine, method, way, seeds, limit, *workspace, control));
}

/// Fills the set's ticks in numbers of `bytes_each`, and returns the width that its largest cost needs.
int fill_set(FieldSetData& set, std::span<const Pose> goals, std::span<const std::size_t> states, int bytes_each,
             JobControl& control) {
    const Engine& engine = *set.engine;
    set.ticks = {};
    set.ticks = TickBuffer(goals.size() * states.size(), bytes_each, engine.timing().costs().per_second());
    std::atomic<int> needed = bytes_each;
    for_each_item(goals.size(), control, [&]() -> Worker {
        return [&](std::size_t goal) {
            if (needed > bytes_each) return;
            const TickBuffer field = make_field(engine, Way::backward, goals.subspan(goal, 1), forever, control);
            if (field.array().bytes_each > bytes_each) {
                needed = field.array().bytes_each;
                return;
            }
            with_lane_type(bytes_each, [&]<class Out>(Out) {
                with_lane_type(field.array().bytes_each, [&]<class T>(T) {
                    std::ranges::transform(states, set.ticks.as<Out>() + goal * states.size(),
                                           [values = field.as<T>()](std::size_t state) {
                                               const T value = values[state];
                                               return value == std::numeric_limits<T>::max()
                                                          ? std::numeric_limits<Out>::max()
                                                          : static_cast<Out>(value);
                                           });
                });
            });
        };
    });
    return needed;
}

}  // namespace

Field Planner::field_to(std::span<const Pose> goals, double limit, const Run& run) const {
    if (goals.empty()) throw InputError("the field has no goal");
    JobControl control(run);
    TickBuffer ticks = make_field(*engine_, Way::backward, goals, limit_in_ticks(*engine_, limit), control);
    control.report();
    return Field(std::make_shared<const FieldData>(FieldData{*this, std::move(ticks), {goals.begin(), goals.end()}}));
}

Field Planner::field_from(std::span<const Pose> starts, double limit, const Run& run) const {
    if (starts.empty()) throw InputError("the field has no start");
    JobControl control(run);
    TickBuffer ticks = make_field(*engine_, Way::forward, starts, limit_in_ticks(*engine_, limit), control);
    control.report();
    return Field(std::make_shared<const FieldData>(FieldData{*this, std::move(ticks), {}}));
}

FieldSet Planner::fields_to(std::span<const Pose> goals, const Run& run) const {
    const std::size_t size = field_size(*engine_);
    if (size > std::numeric_limits<std::int32_t>::max()) throw LimitError("a set of fields holds at most 2^31 states");
    require_memory(static_cast<double>(size) * (sizeof(std::int32_t) + sizeof(std::size_t)), "the fields' index");
    auto set = std::make_shared<FieldSetData>();
    set->engine = engine_;
    set->columns.assign(size, -1);

    const EdgeMasks& masks = engine_->masks(Way::backward);
    std::vector<std::size_t> states;
    for_each_state(*engine_, [&](State state) {
        if (!masks.fits(state)) return;
        states.push_back(index_in_field(map(), state));
        set->columns[states.back()] = static_cast<std::int32_t>(states.size() - 1);
    });
    set->goal_count = goals.size();
    set->state_count = states.size();
    JobControl control(run);
    for (int tried = 0, needed = 2; needed > tried;) {
        tried = needed;
        needed = fill_set(*set, goals, states, tried, control);
    }
    control.report();
    return FieldSet(std::move(set));
}

}  // namespace gridhelm
