#include "diagnose/diagnose_leg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "diagnose/diagnose_pose.hpp"
#include "diagnose/floor.hpp"
#include "model/geometry.hpp"
#include "model/motion.hpp"

namespace gridhelm {
namespace {

/// Whether some command's cells fall apart, so that it can cross what no chain of free cells does.
bool can_jump(const Robot& robot) {
    return std::ranges::any_of(motions_of(robot), [](const Motion& motion) {
        std::vector<bool> seen(motion.swept.size());
        std::vector<Cell> joined{motion.swept.front()};
        seen.front() = true;
        for (std::size_t i = 0; i < joined.size(); ++i) {
            for (const Direction side : all_directions) {
                const Cell next = joined[i] + step_of(side);
                const auto found = std::ranges::lower_bound(motion.swept, next);
                if (found == motion.swept.end() || *found != next || seen[found - motion.swept.begin()]) continue;
                seen[found - motion.swept.begin()] = true;
                joined.push_back(next);
            }
        }
        return joined.size() < motion.swept.size();
    });
}

bool is_point(const Robot& robot) {
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        if (robot.body(mode).size() > 1) return false;
    }
    return true;
}

std::vector<Pose> in_any_mode(const std::vector<Pose>& poses) {
    std::vector<Cell> cells;
    for (const Pose& pose : poses) cells.push_back(pose.cell());
    sort_unique(cells);
    std::vector<Pose> bare;
    for (const Cell cell : cells) bare.push_back({cell.x, cell.y});
    return bare;
}

class LegDiagnoser {
public:
    LegDiagnoser(const Planner& planner, Query query, std::string_view role, Coordinates coordinates, const Run& run)
        : planner_(planner), map_(planner.map()), poses_(planner, coordinates), query_(std::move(query)), run_(run) {
        // A goal at which the robot cannot stand says nothing about the way there.
        const auto unfit = [&](const Pose& goal) { return !planner.fits(goal); };
        if (!std::ranges::all_of(query_.to, unfit)) std::erase_if(query_.to, unfit);
        goal_ = fmt::format("the {} {}", role, poses_.text(query_.to.front()));
        if (query_.to.size() > 1) goal_ += " (and every other)";
    }

    /// The cheap and the most telling causes come first.
    Diagnosis diagnose() const {
        const std::optional<Diagnosis> walls = walled_off();
        if (walls && !can_jump(planner_.robot())) return *walls;
        if (auto heading = final_heading()) return *heading;
        if (walls) return *walls;

        const Plan point_route = route_of_point();
        if (!point_route) return closed_off();
        if (!is_point(planner_.robot())) {
            if (auto gap = narrow_gap(point_route)) return *gap;
            if (point_with_same_commands_passes()) {
                return result(Cause::too_narrow,
                              "a point would reach " + goal_ +
                                  ", but this body does not: it has no room for the turns on the way");
            }
        }
        return result(Cause::commands,
                      "free cells lead to " + goal_ +
                          ", but no sequence of the robot's commands does; it may lack the room to turn");
    }

private:
    Diagnosis result(Cause cause, std::string message, std::vector<Cell> cells = {}) const {
        return {.cause = cause, .pose = query_.to.front(), .cells = std::move(cells), .message = std::move(message)};
    }

    const Pose& leg_start() const { return query_.via.empty() ? query_.from : query_.via.back(); }

    /// A cell under the body for each pose and each mode in which it fits; a body need not cover its reference point.
    std::vector<Cell> footholds(std::span<const Pose> poses) const {
        const Robot& robot = planner_.robot();
        std::vector<Cell> cells;
        for (const Pose& pose : poses) {
            if (!pose.mode.empty()) {
                cells.push_back(pose.cell() + robot.body(robot.mode_index(pose.mode)).front());
                continue;
            }
            for (int mode = 0; mode < robot.mode_count(); ++mode) {
                if (planner_.fits({pose.x, pose.y, robot.modes()[mode]}))
                    cells.push_back(pose.cell() + robot.body(mode).front());
            }
        }
        return cells;
    }

    std::optional<Diagnosis> walled_off() const {
        const std::vector<Cell> goals = footholds(query_.to);
        const std::vector<Cell> starts = footholds({&leg_start(), 1});
        const Region round_start(map_, free_cells(map_), starts);
        if (std::ranges::any_of(goals, [&](Cell goal) { return round_start.contains(goal); })) return std::nullopt;
        const Region round_goal(map_, free_cells(map_), goals);
        const bool start_is_shut_in = round_start.size() < round_goal.size();
        const Region& smaller = start_is_shut_in ? round_start : round_goal;
        return result(Cause::walled_off,
                      fmt::format("{} is walled off from {}: {} lies in a closed area of {} free cell{}", goal_,
                                  poses_.text(leg_start()), start_is_shut_in ? "the robot" : "it", smaller.size(),
                                  smaller.size() == 1 ? "" : "s"),
                      smaller.rim(start_is_shut_in ? goals : starts));
    }

    std::optional<Diagnosis> final_heading() const {
        const bool names_mode = std::ranges::any_of(query_.to, [](const Pose& goal) { return !goal.mode.empty(); });
        if (!names_mode || planner_.robot().mode_count() == 1) return std::nullopt;
        Query relaxed = query_;
        relaxed.to = in_any_mode(query_.to);
        const Plan plan = planner_.plan(relaxed, run_);
        if (!plan) return std::nullopt;
        const Pose reached = plan.steps.empty() ? plan.start : plan.steps.back().pose();
        Diagnosis found =
            result(Cause::final_heading,
                   fmt::format("only the final {} of {} is out of reach: the robot can arrive as {}",
                               planner_.robot().angle(0) ? "heading" : "mode", goal_, poses_.text(reached)));
        found.nearest = reached;
        return found;
    }

    Planner bodiless_planner(RobotSpec spec) const {
        Map map = map_;
        map.hints.true_to_scale = false;
        return {std::move(map), Robot(std::move(spec)), planner_.options()};
    }

    Plan route_of_point() const {
        RobotSpec point{.modes = {"any"}};
        for (const Direction side : all_directions) point.commands.push_back({.name = "step", .move = step_of(side)});
        return bodiless_planner(std::move(point)).plan({{leg_start().x, leg_start().y}, in_any_mode(query_.to)}, run_);
    }

    Diagnosis closed_off() const {
        const std::string& closed_by = map_.hints.closed_by;
        if (map_.hints.inflated) {
            return result(Cause::too_narrow, "a point would reach " + goal_ +
                                                 ", but every way there is narrower than " + closed_by + " allows");
        }
        return result(Cause::one_way, "every way to " + goal_ +
                                          " runs against a one-way lane or through a closed cell" +
                                          (closed_by.empty() ? "" : ", such as " + closed_by));
    }

    /// Where the point's route leaves, for the last time, the floor on which the body can get about.
    std::optional<Diagnosis> narrow_gap(const Plan& point_route) const {
        const RowBits room = standing_room(map_, planner_.robot());
        const Region roomy(map_, room, {{leg_start().cell()}});
        const auto is_roomy = [&](const auto& place) { return roomy.contains({place.x, place.y}); };
        if (std::ranges::any_of(query_.to, is_roomy) || point_route.steps.empty()) return std::nullopt;

        const std::vector<Step>& steps = point_route.steps;
        const auto enters = std::find_if(steps.rbegin(), steps.rend(), is_roomy).base();
        const auto leaves =
            std::find_if(enters, steps.end(), [&](const Step& step) { return (room(step.x, step.y) & 1) != 0; });
        if (enters == leaves) return std::nullopt;
        // The route may hug a wall on its way to the gap, but in the gap itself there is least room to either side.
        Cell gap;
        int narrowest = std::numeric_limits<int>::max();
        for (auto step = enters; step != leaves; ++step) {
            const Cell cell{step->x, step->y};
            const int width = std::min(free_span(cell, {1, 0}), free_span(cell, {0, 1}));
            if (width >= narrowest) continue;
            narrowest = width;
            gap = cell;
        }
        return result(
            Cause::too_narrow,
            fmt::format(
                "a point would reach {}, but this body does not: every way is too narrow, such as the gap at {}", goal_,
                poses_.text(gap)),
            poses_.hits({gap.x, gap.y}));
    }

    /// The number of free cells in line through `cell`.
    int free_span(Cell cell, Cell step) const {
        int count = 0;
        for (Cell ahead = cell; !map_.blocked(ahead); ahead = ahead + step) ++count;
        for (Cell behind = cell - step; !map_.blocked(behind); behind = behind - step) ++count;
        return count;
    }

    bool point_with_same_commands_passes() const {
        RobotSpec spec = planner_.robot().spec();
        spec.body.clear();
        if (spec.outline) {
            for (Command& command : spec.commands) command.through.reset();
        }
        return static_cast<bool>(bodiless_planner(std::move(spec)).answer(query_, run_));
    }

    const Planner& planner_;
    const Map& map_;
    PoseDiagnoser poses_;
    Query query_;
    const Run& run_;
    std::string goal_;  // As sentences name it.
};

}  // namespace

Diagnosis diagnose_last_leg(const Planner& planner, const Query& query, std::string_view role, Coordinates coordinates,
                            const Run& run) {
    return LegDiagnoser(planner, query, role, coordinates, run).diagnose();
}

}  // namespace gridhelm
