#include "cli/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "cli/idle_flags.hpp"
#include "formats/plans/plan_json.hpp"
#include "formats/text/file_io.hpp"
#include "formats/text/number_text.hpp"
#include "gridhelm/limits.hpp"

namespace gridhelm::cli {
namespace {

std::optional<Coordinates> coordinates_of(const Arguments& arguments, const Map& map) {
    return arguments.cells && map.frame ? std::optional(Coordinates::indices) : std::nullopt;
}

Planner make_planner(const Arguments& arguments) {
    Map map = load_map(arguments.map, arguments.map_options);
    for (const std::string& line : map.notes) note(line);
    const Robot robot = load_robot(arguments.robot, arguments.robot_options);
    for (const std::string& path : arguments.weights) map = load_weights(path, map, coordinates_of(arguments, map));
    if (const std::optional<Clearance>& clear = arguments.keep_clear) {
        map = at_line("--keep-clear", 0,
                      [&] { return with_weights_near_obstacles(map, clear->distance, clear->weight); });
    }
    return {std::move(map), robot, {.slowdown = arguments.slowdown}};
}

bool is_noticeable(Snapping moved) { return moved.distance >= 5e-5 || moved.turn >= 5e-5; }

std::string amounts_text(Snapping moved) {
    return fmt::format("{} m and {} rad", number_text(rounded(moved.distance, 4)), number_text(rounded(moved.turn, 4)));
}

}  // namespace

Scene::Scene(const Arguments& arguments)
    : arguments_(arguments),
      planner_(make_planner(arguments)),
      places_(map(), coordinates_of(arguments, map()), robot()) {
    report_idle_flags(arguments, planner_);
    if (arguments.closed.empty() && arguments.avoid.empty()) return;
    schedule_ = planner_.schedule();
    const bool is_pictured = !arguments.picture.empty();
    for (const std::string& path : arguments.closed) {
        const std::vector<Closure> closures = load_closures(path, map(), places_.coordinates());
        at_line(path, 0, [&] { schedule_->close(closures); });
        if (is_pictured) scenery_.closures.insert(scenery_.closures.end(), closures.begin(), closures.end());
    }
    for (const std::string& path : arguments.avoid) {
        Trail trail = trail_in(path);
        at_line(path, 0, [&] { schedule_->reserve(trail, arguments.conflicts); });
        if (is_pictured) scenery_.others.push_back(std::move(trail));
    }
}

Trail Scene::trail_in(const std::string& path) const {
    const std::string text = read_file(path);
    const Places any_robot(map(), places_.coordinates());
    PlanFile file = read_plan_json({path, text}, &any_robot);
    if (file.status != Status::ok) {
        fail_at(path, 0, fmt::format("the status is {}, expected a plan to avoid", to_string(file.status)));
    }
    if (file.trail) return std::move(*file.trail);

    constexpr std::string_view no_trail = "it has no 'trail' that matches its steps";
    if (!file.robot.empty() && file.robot != robot().spec().name) {
        fail_at(path, 0,
                fmt::format("{}, and is for another robot, {}; plan it again", no_trail, in_quotes(file.robot)));
    }
    const std::optional<Plan> plan = read_plan_json({path, text}, &places_).whole_plan();
    if (!plan) fail_at(path, 0, "expected a 'start', and 'x', 'y', 'mode' and 'time' in every step");
    note(located(path, 0, fmt::format("{}, so its robot is taken to be {}", no_trail, robot().spec().name)));
    return at_line(path, 0, [&] { return trail_of(*plan, robot()); });
}

Snapping Scene::snapping_of(const GivenPose& given) const {
    if (!given.asked) return {};
    const Snap moved = snap(map(), robot(), *given.asked);
    return {moved.distance, moved.turn};
}

GivenPose Scene::given_pose(std::string_view flag, const std::string& text) const {
    GivenPose given = at_line(flag, 0, [&] { return parse_pose(text, places_); });
    if (const Snapping moved = snapping_of(given); is_noticeable(moved) && map().contains(given.pose.cell())) {
        note(fmt::format("{} {} snapped to {}, by {}", flag, text, text_of(given.pose), amounts_text(moved)));
    }
    return given;
}

std::vector<Pose> Scene::poses(std::string_view flag, const std::vector<std::string>& texts) const {
    std::vector<Pose> poses;
    for (const std::string& text : texts) poses.push_back(given_pose(flag, text).pose);
    return poses;
}

void Scene::add_goal(const GivenPose& goal, std::vector<Pose>& goals) const {
    if (!arguments_.tolerance) return goals.push_back(goal.pose);
    const MetricPose snapped = to_metres(map(), robot(), goal.pose);
    MetricPose centre = goal.asked.value_or(snapped);
    if (!centre.yaw) centre.yaw = snapped.yaw;  // The heading was given as a mode's name.
    for (Pose& near : goals_within(map(), robot(), centre, *arguments_.tolerance)) {
        if (near.mode.empty()) near.mode = goal.pose.mode;  // A mode that is no heading has no tolerance.
        goals.push_back(std::move(near));
    }
}

Goals Scene::goals() const {
    std::vector<GivenPose> given;
    for (const std::string& text : arguments_.to) given.push_back(given_pose("--to", text));
    if (given.empty()) {
        for (const Pose& marked : marked_goals(map(), robot())) given.push_back({marked});
    }
    if (given.empty() && arguments_.tolerance)
        throw InputError("--tolerance counts from a goal, and --to X,Y[,YAW] is missing");
    const auto is_any_way = [](const GivenPose& goal) { return goal.pose.mode.empty(); };
    note_if(arguments_.tolerance && arguments_.tolerance->turn && std::ranges::all_of(given, is_any_way),
            "the RAD of --tolerance", "the goal has no heading, so any will do");

    Goals goals;
    for (const GivenPose& goal : given) add_goal(goal, goals.poses);
    if (given.empty() || !goals.poses.empty()) return goals;
    const Pose& nearest = given.front().pose;
    goals.missed = Diagnosis{
        .cause = Cause::tolerance,
        .nearest = nearest,
        .message = fmt::format("no pose lies within the tolerance, since plans end at the centres of cells and in the "
                               "robot's headings; the nearest is {}, which is {} from the goal",
                               text_of(nearest), amounts_text(snapping_of(given.front())))};
    return goals;
}

Pose Scene::start() const {
    if (!arguments_.from.empty()) return given_pose("--from", arguments_.from.front()).pose;
    if (std::optional<Pose> marked = marked_start(map(), robot())) return std::move(*marked);
    throw InputError("--from X,Y[,MODE] is missing, and the map marks no start");
}

Query Scene::blank_query() const {
    return {.from = {},
            .to = {},
            .depart = arguments_.depart.value_or(0),
            .stay = arguments_.stay.value_or(!arguments_.avoid.empty()),
            .schedule = schedule_ ? &*schedule_ : nullptr};
}

std::string Scene::text_of(const Pose& pose) const { return pose_text(map(), robot(), pose, places_.coordinates()); }

void Scene::save_picture(const Plan& plan, const std::optional<Diagnosis>& diagnosis) const {
    if (arguments_.picture.empty()) return;
    PictureOptions options = scenery_;
    options.diagnosis = diagnosis;
    save(arguments_.picture, draw(planner_, plan, picture_format(arguments_.picture), options));
}

void Scene::save_picture(const Verdict& verdict, std::string caption) const {
    if (arguments_.picture.empty()) return;
    PictureOptions options = scenery_;
    options.caption = std::move(caption);
    save(arguments_.picture, draw(planner_, verdict, picture_format(arguments_.picture), options));
}

void SnapSummary::add(const Scene& scene, const GivenPose& given) {
    if (!given.asked || !scene.map().contains(given.pose.cell())) return;
    const Snapping moved = scene.snapping_of(given);
    most_ = {std::max(most_.distance, moved.distance), std::max(most_.turn, moved.turn)};
}

void SnapSummary::report() const {
    if (is_noticeable(most_)) note("poses were snapped to cells and headings, by up to " + amounts_text(most_));
}

void require_verdict(Status status) {
    if (status != Status::search_limit) return;
    throw LimitError(
        fmt::format("the search gave up (search_limit), as SIPP does at the limit of {} steps; a route may exist",
                    limits::timed_search_steps));
}

}  // namespace gridhelm::cli
