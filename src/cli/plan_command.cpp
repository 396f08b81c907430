#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/idle_flags.hpp"
#include "cli/plan_text.hpp"
#include "formats/plans/plan_json.hpp"

namespace gridhelm::cli {

int plan_command(const Arguments& arguments) {
    const bool prints_path = arguments.nav_path == "-";
    if (prints_path && arguments.json)
        throw InputError("--json and --nav-path - would both print; give --nav-path a file");
    const Scene scene(arguments);
    note_single_thread(arguments);
    if (!arguments.nav_path.empty() && !scene.map().frame) throw InputError("--nav-path needs a map in metres");

    Query query = scene.blank_query();
    query.from = scene.start();
    query.via = scene.poses("--via", arguments.via);
    Goals goals = scene.goals();
    query.to = std::move(goals.poses);
    if (query.to.empty() && !goals.missed) throw InputError("--to X,Y[,MODE] is missing, and the map marks no goal");

    Progress progress(arguments);
    const Plan plan = goals.missed ? Plan{{}, query.from, {}, {}, query.via, query.depart, query.stay}
                                   : scene.planner().plan(query, progress.run());
    require_verdict(plan.status);
    if (!plan) {
        const Diagnosis diagnosis =
            goals.missed ? *goals.missed
                         : diagnose(scene.planner(), query, plan.status, scene.places().coordinates(), progress.run());
        scene.save_picture(plan, diagnosis);
        const std::string outcome = fmt::format("no plan ({}): {}\n", to_string(plan.status), diagnosis.message);
        if (arguments.json) print(write_plan_json(plan, scene.places(), scene.robot(), &diagnosis));
        arguments.json || prints_path ? note(outcome) : print(outcome);
        return exit_no_plan;
    }

    scene.save_picture(plan);
    if (!arguments.nav_path.empty()) {
        const std::string path = write_nav_path(plan, scene.map(), scene.robot());
        prints_path ? print(path) : save(arguments.nav_path, path);
    }
    if (!prints_path)
        print(arguments.json ? write_plan_json(plan, scene.places(), scene.robot()) : plan_text(scene, plan));
    return exit_answered;
}

}  // namespace gridhelm::cli
