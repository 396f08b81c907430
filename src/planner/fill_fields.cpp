#include <fmt/format.h>

#include <atomic>
#include <cstring>

#include "gridhelm/limits.hpp"
#include "model/memory.hpp"
#include "planner/clocked_wave.hpp"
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

Ticks limit_in_ticks(const Engine& engine, double seconds) {
    if (!(seconds >= 0)) throw InputError(fmt::format("the limit is {}, expected 0 or more seconds", seconds));
    const double ticks = seconds * static_cast<double>(engine.timing().costs().per_second());
    return ticks < limits::ticks ? round_down(ticks) : forever;
}

TickBuffer field_by_sweep(const Engine& engine, Sweep& sweep, Way way, std::span<const Pose> poses, Ticks limit,
                          JobControl& control) {
    const std::size_t size = field_size(engine);
    const EdgeMasks& masks = engine.clocked() ? engine.unrolled() : engine.masks(way);
    std::vector<Seed> seeds;
    for (const Pose& pose : poses) {
        const State state = way == Way::forward ? start_state(engine.robot(), pose) : goal_state(engine.robot(), pose);
        add_seeds(masks, engine.robot(), state, seeds);
    }
    // An unrolled goal counts at each tick of the clock's period; the field shows departures at the first.
    const int phases = masks.graph().modes() / engine.robot().mode_count();
    seeds = unrolled_seeds(seeds, phases);
    sweep.run(masks, {.seeds = seeds, .limit = limit}, control);

    const TileStore& times = sweep.costs();
    const int bytes_each = times.layout().lane_bytes == 2 ? 2 : TickBuffer::bytes_for(largest_cost(times));
    TickBuffer field(size, bytes_each, engine.timing().costs().per_second());
    write_field(times, phases, bytes_each, field.as<void>());
    return field;
}

/// The earliest arrival at each state of a robot with a clock, laid out as a field.
std::vector<Ticks> earliest_arrivals(const Engine& engine, std::span<const Pose> starts, Ticks limit,
                                     JobControl& control) {
    const EdgeMasks& masks = engine.masks(Way::forward);
    require_memory(static_cast<double>(field_size(engine)) * sizeof(Ticks), "the field");
    std::vector<Ticks> earliest(field_size(engine), forever);
    std::vector<Seed> seeds;
    for (const Pose& start : starts) add_seeds(masks, engine.robot(), start_state(engine.robot(), start), seeds);

    const auto workspace = engine.workspace();
    if (Bfs* wave = clocked_wave(engine, *workspace)) {
        wave->set_targets({});
        wave->run({.starts = seeds,
                   .until = BfsJob::Until::exhausted,
                   .every = engine.timing().every(),
                   .last_step = limit,
                   .notes_arrivals = true},
                  control);
        auto out = earliest.begin();
        for (int mode = 0; mode < engine.robot().mode_count(); ++mode) {
            for (int y = 0; y < engine.map().height(); ++y) {
                for (int x = 0; x < engine.map().width(); ++x) *out++ = wave->arrivals().at({{x, y}, mode});
            }
        }
        return earliest;
    }
    const auto note = [&](State state, Ticks time) {
        Ticks& known = earliest[index_in_field(engine.map(), state)];
        if (time <= limit) known = std::min(known, time);
        return time > limit;
    };
    visit_arrivals(masks, engine.robot(), engine.timing().every(), seeds, note, control);
    return earliest;
}

TickBuffer field_with_clock(const Engine& engine, std::span<const Pose> starts, Ticks limit, JobControl& control) {
    const std::vector<Ticks> earliest = earliest_arrivals(engine, starts, limit, control);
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

/// Fills the set's ticks in numbers of `bytes_each`, and returns the width that its largest cost needs.
int fill_set(FieldSet::Data& set, std::span<const Pose> goals, std::span<const std::size_t> states, int bytes_each,
             const Run& run) {
    const Engine& engine = *set.engine;
    set.ticks = {};
    set.ticks = TickBuffer(goals.size() * states.size(), bytes_each, engine.timing().costs().per_second());
    std::atomic<int> needed = bytes_each;
    for_each_item(goals.size(), run, [&](JobControl& control) -> Worker {
        return [&, workspace = std::shared_ptr(engine.workspace())](std::size_t goal) {
            if (needed > bytes_each) return;
            const TickBuffer field =
                field_by_sweep(engine, workspace->sweep(), Way::backward, goals.subspan(goal, 1), forever, control);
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
    JobControl control(run.progress, 1);
    TickBuffer ticks = field_by_sweep(*engine_, engine_->workspace()->sweep(), Way::backward, goals,
                                      limit_in_ticks(*engine_, limit), control);
    return Field(std::make_shared<const Field::Data>(
        Field::Data{*this, engine_, std::move(ticks), {goals.begin(), goals.end()}}));
}

Field Planner::field_from(std::span<const Pose> starts, double limit, const Run& run) const {
    if (starts.empty()) throw InputError("the field has no start");
    JobControl control(run.progress, 1);
    const Ticks last = limit_in_ticks(*engine_, limit);
    TickBuffer ticks = engine_->clocked() ? field_with_clock(*engine_, starts, last, control)
                                          : field_by_sweep(*engine_, engine_->workspace()->sweep(), Way::forward,
                                                           starts, last, control);
    return Field(std::make_shared<const Field::Data>(Field::Data{*this, engine_, std::move(ticks), {}}));
}

FieldSet Planner::fields_to(std::span<const Pose> goals, const Run& run) const {
    const std::size_t size = field_size(*engine_);
    if (size > std::numeric_limits<std::int32_t>::max()) throw LimitError("a set of fields holds at most 2^31 states");
    require_memory(static_cast<double>(size) * (sizeof(std::int32_t) + sizeof(std::size_t)), "the fields' index");
    auto set = std::make_shared<FieldSet::Data>();
    set->engine = engine_;
    set->columns.assign(size, -1);

    const EdgeMasks& masks = engine_->masks(Way::backward);
    std::vector<std::size_t> states;
    for (int mode = 0; mode < robot().mode_count(); ++mode) {
        for (int y = 0; y < map().height(); ++y) {
            for (int x = 0; x < map().width(); ++x) {
                if (!masks.fits({{x, y}, mode})) continue;
                states.push_back(index_in_field(map(), {{x, y}, mode}));
                set->columns[states.back()] = static_cast<std::int32_t>(states.size() - 1);
            }
        }
    }
    set->goal_count = goals.size();
    set->state_count = states.size();
    for (int tried = 0, needed = 2; needed > tried;) {
        tried = needed;
        needed = fill_set(*set, goals, states, tried, run);
    }
    return FieldSet(std::move(set));
}

}  // namespace gridhelm
