#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridhelm/check.hpp"
#include "gridhelm/field.hpp"
#include "gridhelm/map.hpp"
#include "gridhelm/plan.hpp"
#include "gridhelm/robot.hpp"
#include "gridhelm/run.hpp"
#include "gridhelm/schedule.hpp"

namespace gridhelm {

struct PlannerOptions {
    /// Weights and penalties are real slowness, so time equals cost. Needed to combine them with a clock or a schedule.
    bool slowdown = false;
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

    /// Does now the preprocessing that many queries would otherwise spread among them. It changes no answer.
    void prepare(const Run& run = {}) const;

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
    /// A batch with steps: for each query, just what plan() gives.
    std::vector<Plan> plans(std::span<const Query> queries, const Run& run = {}) const;

    Table table(std::span<const Pose> from, std::span<const Pose> to, const Run& run = {}) const;

    /// Costs above `limit` seconds count as unreachable. Poses where the robot does not fit are left out.
    Field field_to(std::span<const Pose> goals, double limit = never, const Run& run = {}) const;
    Field field_from(std::span<const Pose> starts, double limit = never, const Run& run = {}) const;
    FieldSet fields_to(std::span<const Pose> goals, const Run& run = {}) const;

    /// A planner for the changed map. It keeps what the changes leave valid of this one's preprocessing.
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
    friend const Engine& engine_of(const Planner& planner);

    explicit Planner(std::shared_ptr<const Engine> engine) : engine_(std::move(engine)) {}

    Plan plan_for(const Query& query, const Run& run) const;

    std::shared_ptr<const Engine> engine_;
};

}  // namespace gridhelm
