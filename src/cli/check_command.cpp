#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/idle_flags.hpp"
#include "cli/scene.hpp"
#include "cli/verdict_text.hpp"
#include "formats/plans/command_list.hpp"
#include "formats/plans/plan_json.hpp"
#include "model/names.hpp"

namespace gridhelm::cli {
namespace {

bool differs(std::optional<double> stated, double seconds) {
    return stated && std::abs(*stated - seconds) > 1e-6 + 1e-12 * seconds;
}

bool matches(const Pose& stated, const Pose& pose) {
    return stated.cell() == pose.cell() && (stated.mode.empty() || pose.mode.empty() || stated.mode == pose.mode);
}

void overrule(Verdict& verdict, std::optional<std::size_t> step, std::string reason) {
    verdict.legal = verdict.fastest = false;
    verdict.step = step;
    verdict.reason = std::move(reason);
    verdict.cell.reset();
}

/// The verdict on a plan that is wrong before its first step.
Verdict refusal(const Query& query, std::string reason) {
    Verdict verdict;
    verdict.reason = std::move(reason);
    verdict.replayed = {{}, query.from, {}, query.to, query.via, query.depart, query.stay};
    return verdict;
}

/// Holds what the file states against what the replay found.
void compare_claims(const Scene& scene, const PlanFile& file, Verdict& verdict) {
    const Plan& truth = verdict.replayed;
    for (std::size_t i = 0; i < std::min(file.steps.size(), truth.steps.size()); ++i) {
        const PlanFile::Entry& stated = file.steps[i];
        const Step& step = truth.steps[i];
        if (stated.end && !matches(*stated.end, step.pose())) {
            return overrule(
                verdict, i,
                fmt::format("it ends at {}, not at {}", scene.text_of(step.pose()), scene.text_of(*stated.end)));
        }
        if (differs(stated.time, step.time)) {
            return overrule(
                verdict, i,
                fmt::format("it ends at {}, not at {}", seconds_text(step.time), seconds_text(*stated.time)));
        }
    }
    if (verdict.legal && differs(file.time, truth.time)) {
        overrule(verdict, {},
                 fmt::format("its time is {}, not {}", seconds_text(truth.time), seconds_text(*file.time)));
    }
    if (verdict.legal && differs(file.cost, truth.cost)) {
        note(fmt::format("its cost is {}, not {}; was it planned with other weights?", truth.cost, *file.cost));
    }
}

std::vector<Instruction> instructions_of(const PlanFile& file) {
    std::vector<Instruction> commands;
    std::optional<double> began = file.depart;
    for (const PlanFile::Entry& step : file.steps) {
        const bool is_timed_wait = same_name(step.command, "wait") && began && step.time;
        commands.push_back({step.command, is_timed_wait ? std::optional(*step.time - *began) : std::nullopt});
        began = step.time;
    }
    return commands;
}

/// Flags come first, then what the file says, then the map's own marks.
Checked check_json(const Arguments& arguments, const Scene& scene, Source source, const Run& run) {
    PlanFile file = read_plan_json(source, &scene.places());
    Query query = scene.blank_query();
    const Pose asked_start = arguments.from.empty() && file.start ? *file.start : scene.start();
    query.from = file.start.value_or(asked_start);
    if (query.from.mode.empty()) query.from.mode = asked_start.mode;
    file.start = query.from;
    const bool has_own_goals = arguments.to.empty() && !arguments.tolerance && !file.goals.empty();
    const Goals goals = has_own_goals ? Goals{file.goals} : scene.goals();
    file.goals = goals.poses;
    if (!arguments.via.empty()) file.via = scene.poses("--via", arguments.via);
    query.to = file.goals;
    query.via = file.via;
    query.depart = file.depart = arguments.depart.value_or(file.depart);
    query.stay = file.stay = arguments.stay.value_or(query.stay || file.stay);

    Checked checked{.commands = instructions_of(file)};
    Verdict& verdict = checked.verdict;
    if (file.status != Status::ok) {
        verdict = refusal(query, fmt::format("the file holds no plan, since its status is {}", to_string(file.status)));
    } else if (!matches(asked_start, query.from)) {
        verdict = refusal(
            query, fmt::format("it starts at {}, not at {}", scene.text_of(query.from), scene.text_of(asked_start)));
    } else if (goals.missed) {
        verdict = refusal(query, goals.missed->message);
    } else {
        const std::optional<Plan> plan = file.whole_plan();
        verdict = plan ? scene.planner().check(*plan, query.schedule, run)
                       : scene.planner().check(checked.commands, query, run);
        compare_claims(scene, file, verdict);
    }
    return checked;
}

Checked check_typed(const Arguments& arguments, const Scene& scene, std::vector<Instruction> commands, const Run& run) {
    Query query = scene.blank_query();
    query.from = scene.start();
    query.via = scene.poses("--via", arguments.via);
    const Goals goals = scene.goals();
    query.to = goals.poses;
    Verdict verdict =
        goals.missed ? refusal(query, goals.missed->message) : scene.planner().check(commands, query, run);
    return {std::move(commands), std::move(verdict)};
}

Checked check_input(const Arguments& arguments, const Scene& scene, const Run& run) {
    const std::string& input = arguments.input;
    const bool looks_like_a_path =
        input.find_first_of("./") != std::string::npos && input.find_first_of(" ,") == std::string::npos;
    const bool is_file = input == "-" || looks_like_a_path || access(input.c_str(), F_OK) == 0;
    LineReader lines =
        is_file ? LineReader(input) : LineReader(Source{"PLAN (no such file, so read as commands)", input});
    const std::string_view text = trimmed(lines.rest());
    if (text.starts_with('{') || extension_of(lines.name()) == ".json") {
        return check_json(arguments, scene, {lines.name(), lines.rest()}, run);
    }
    return check_typed(arguments, scene, read_command_list(lines, scene.robot()), run);
}

}  // namespace

int check_command(const Arguments& arguments) {
    const Scene scene(arguments);
    note_single_thread(arguments);
    Progress progress(arguments);
    const Checked checked = check_input(arguments, scene, progress.run());
    const std::string text = verdict_text(scene, checked);
    scene.save_picture(checked.verdict, std::string(trimmed(text)));
    print(arguments.json ? verdict_json(scene, checked) : text);
    return checked.verdict.legal ? exit_answered : exit_no_plan;
}

}  // namespace gridhelm::cli
