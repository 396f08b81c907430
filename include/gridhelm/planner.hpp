#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridhelm/check.hpp"
#include "gridhelm/field.hpp"
#include "gridhelm/map.hpp"
#include "gridhelm/plan.hpp"
#include "gridhelm/robot.hpp"
#include "gridhelm/schedule.hpp"

namespace gridhelm {

struct PlannerOptions {
    /// Weights and penalties are real slowness, so time equals cost. Needed to combine them with a clock or a schedule.
    bool slowdown = false;
};

/// How a job is run; never what it answers.
struct Run {
    int threads = 0;  ///< 0: all cores. Single queries and single fields use one.
    /// Called on the calling thread about 20 times a second. Returning false stops the job with Cancelled.
    std::function<bool(std::size_t done, std::size_t total)> progress{};
};

/// What to change in one cell; unset members stay as they are.
struct CellChange {
    Cell cell;
    std::optional<bool> blocked{};
    std::optional<double> weight{};
};

class Engine;

/// A map and a robot, prepared for searching. It never changes, threads may share it, and copies are cheap.
class Planner {
public:
    /// A body in metres is turned into cells here, at the map's resolution.
    Planner(Map map, const Robot& robot, PlannerOptions options = {});

    const Map& map() const;
    /// With its body in cells.
    const Robot& robot() const;
    PlannerOptions options() const;
    /// Costs are whole ticks.
    std::int64_t ticks_per_second() const;

    /// Whether the robot can stand at `pose`; with no mode, in any mode.
    bool fits(const Pose& pose) const;

    /// The cheapest plan. Among equally cheap ones it is always the same.
    Plan plan(const Pose& from, const Pose& to) const;
    /// A template only so that `plan({0, 0, "east"}, {7, 0})`, which could also be a Query and a Run, is two poses.
    template <class = void>
    Plan plan(const Query& query, const Run& run = {}) const {
        return plan_for(query, run);
    }

    /// The same without the steps, which is quicker.
    Answer answer(const Query& query, const Run& run = {}) const;
    /// In the order of `queries`.
    std::vector<Answer> batch(std::span<const Query> queries, const Run& run = {}) const;

    Table table(std::span<const Pose> from, std::span<const Pose> to, const Run& run = {}) const;

    /// Costs above `limit` seconds count as unreachable. Poses where the robot does not fit are left out.
    Field field_to(std::span<const Pose> goals, double limit = never, const Run& run = {}) const;
    Field field_from(std::span<const Pose> starts, double limit = never, const Run& run = {}) const;
    FieldSet fields_to(std::span<const Pose> goals, const Run& run = {}) const;

    /// A planner for the changed map. It shares all that the changes do not touch with this one.
    Planner changed(std::span<const CellChange> changes) const;

    /// An empty schedule on this planner's map.
    Schedule schedule() const;
    /// The floor that one of this planner's plans uses, and when: what Schedule::reserve() takes.
    Trail trail(const Plan& plan) const;

    /// Replays a plan with code that the searches do not share, and compares it with the optimum.
    Verdict check(const Plan& plan, const Schedule& schedule = {}, const Run& run = {}) const;
    /// The same for bare commands. The query may have no goal.
    Verdict check(std::span<const Instruction> commands, const Query& query, const Run& run = {}) const;

private:
    explicit Planner(std::shared_ptr<const Engine> engine) : engine_(std::move(engine)) {}

    Plan plan_for(const Query& query, const Run& run) const;

    std::shared_ptr<const Engine> engine_;
};

}  // namespace gridhelm
