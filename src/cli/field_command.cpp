#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/idle_flags.hpp"
#include "cli/scene.hpp"
#include "formats/plans/costs_csv.hpp"
#include "formats/plans/field_rows.hpp"

namespace gridhelm::cli {
namespace {

/// A field to goals has no start, and pictures leave out one that is off the map.
const Pose no_start{-1, -1};

int report_no_field(const Scene& scene, const Plan& failed, const Diagnosis& diagnosis) {
    scene.save_picture(failed, diagnosis);
    note(fmt::format("no field ({}): {}", to_string(failed.status), diagnosis.message));
    return exit_no_plan;
}

/// Says why the robot fits at none of `poses`.
int report_misfit(const Scene& scene, const std::vector<Pose>& poses, bool are_goals) {
    const Pose& pose = poses.front();
    const bool is_inside = scene.map().contains(pose.cell());
    const Status status = are_goals ? (is_inside ? Status::goal_blocked : Status::goal_outside)
                                    : (is_inside ? Status::start_blocked : Status::start_outside);
    const Query query{.from = pose, .to = {pose}};
    return report_no_field(scene,
                           {{status}, are_goals ? no_start : pose, {}, are_goals ? poses : std::vector<Pose>{}, {}},
                           diagnose(scene.planner(), query, status, scene.places().coordinates()));
}

/// A line for each row of the map.
void print_costs(const Scene& scene, const Field& field, const std::string& mode) {
    const int only_mode = mode.empty() ? -1 : scene.robot().mode_index(mode);
    std::string text;
    std::vector<double> costs(field.width());
    std::vector<double> least;
    for (int row = 0; row < field.height(); ++row) {
        least.assign(costs.size(), never);
        for (int plane = 0; plane < field.mode_count(); ++plane) {
            if (only_mode >= 0 && plane != only_mode) continue;
            read_field_row(field, plane, row, scene.places().coordinates(), costs);
            for (std::size_t x = 0; x < costs.size(); ++x) least[x] = std::min(least[x], costs[x]);
        }
        append_costs(text, least);
        print_if_long(text);
    }
    print(text);
}

}  // namespace

int field_command(const Arguments& arguments) {
    if (!arguments.from.empty() && !arguments.to.empty()) throw InputError("a field takes --to or --from, not both");
    if (arguments.tolerance && !arguments.from.empty())
        throw InputError("--tolerance is for goals, and a field with --from has none");
    if (!arguments.mode.empty() && !arguments.output.empty() && arguments.picture.empty())
        throw InputError("--mode chooses what is printed or drawn, and -o saves every mode; leave one of them out");
    const Scene scene(arguments);
    note_single_thread(arguments);
    const std::string mode = at_line("--mode", 0, [&] { return scene.places().mode_named(arguments.mode); });
    const bool to_goals = arguments.from.empty();
    const Goals given = to_goals ? scene.goals() : Goals{scene.poses("--from", arguments.from)};
    if (given.missed) return report_no_field(scene, {{}, no_start, {}, {}, {}}, *given.missed);
    const std::vector<Pose>& poses = given.poses;
    if (poses.empty()) throw InputError("--to X,Y[,MODE] or --from X,Y[,MODE] is missing, and the map marks no goal");

    const auto fits = [&](const Pose& pose) { return scene.planner().fits(pose); };
    if (std::ranges::none_of(poses, fits)) return report_misfit(scene, poses, to_goals);
    for (const Pose& pose : poses) {
        if (!arguments.tolerance && !fits(pose))
            note(scene.text_of(pose) + " is left out: the robot does not fit there");
    }

    Progress progress(arguments);
    const Field field = to_goals ? scene.planner().field_to(poses, arguments.limit, progress.run())
                                 : scene.planner().field_from(poses, arguments.limit, progress.run());
    if (!arguments.picture.empty()) {
        PictureOptions options{.mode = mode};
        (to_goals ? options.goals : options.starts) = poses;
        save(arguments.picture, draw(scene.planner(), field, picture_format(arguments.picture), options));
    }
    if (!arguments.output.empty()) {
        without_interruption([&] { save_field(arguments.output, field, scene.places().coordinates()); });
    }
    if (arguments.picture.empty() && arguments.output.empty()) print_costs(scene, field, mode);
    return exit_answered;
}

}  // namespace gridhelm::cli
