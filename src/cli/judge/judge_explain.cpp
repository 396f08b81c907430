#include "cli/judge/judge_explain.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gridhelm/diagnose.hpp"

namespace gridhelm::cli {
namespace {

Robot robot_for(const Judge& judge, const JudgeCase& one) {
    const Robot robot = Robot::builtin(judge.robot);
    return robot.spec().clock ? Robot::builtin(judge.robot, {.period = one.period}) : robot;
}

/// A clocked robot's modes as a panel of buttons after `shifts` shifts, with the cursor on `mode`.
std::string panel_text(const Robot& robot, int mode, std::int64_t shifts) {
    std::string text;
    for (int place = 0; place < robot.mode_count(); ++place) {
        const int button = robot.shifted(place, shifts);
        text += fmt::format("{:8}", button == mode ? "[" + robot.modes()[button] + "]" : " " + robot.modes()[button]);
    }
    return text;
}

}  // namespace

PlannedCase::PlannedCase(const Judge& judge, const JudgeCases& cases, const JudgeCase& one)
    : asked(one),
      planner(cases.map_of(one), robot_for(judge, one)),
      query{{one.start.x, one.start.y, planner.robot().modes()[one.mode]}, {{one.goal.x, one.goal.y}}},
      plan(planner.plan(query)) {}

std::string PlannedCase::explanation(std::size_t number) const {
    const Robot& robot = planner.robot();
    const bool has_panel = robot.spec().clock.has_value();
    std::string text = fmt::format("  case {}, line {}: from row {}, column {} to row {}, column {}{}\n", number,
                                   asked.line, asked.start.y, asked.start.x, asked.goal.y, asked.goal.x,
                                   has_panel ? fmt::format(", P = {}", asked.period) : "");
    if (!plan) {
        return text + fmt::format("  no plan ({}), with cells as column,row: {}\n\n", to_string(plan.status),
                                  diagnose(planner, query, plan.status).message);
    }

    text += fmt::format("  second  command        row  column  {}\n",
                        has_panel ? "panel after it, with the [cursor]" : "heading");
    const auto add_line = [&](std::int64_t second, std::string_view command, Cell cell, int mode) {
        std::string state = has_panel ? panel_text(robot, mode, second / asked.period) : robot.modes()[mode];
        if (has_panel && second > 0 && second % asked.period == 0) state += "shifted";
        text += fmt::format("  {:6}  {:13} {:4} {:7}  {}\n", second, command, cell.y, cell.x,
                            state.substr(0, state.find_last_not_of(' ') + 1));
    };
    int mode = robot.mode_index(plan.start.mode);
    std::int64_t second = 0;
    add_line(second, "start", plan.start.cell(), mode);
    for (const Step& step : plan.steps) {
        while (++second < std::llround(step.time)) {  // Only a wait takes more than a second.
            if (has_panel && second % asked.period == 0) mode = robot.shifted(mode);
            add_line(second, step.command, {step.x, step.y}, mode);
        }
        mode = robot.mode_index(step.mode);
        add_line(second, step.command, {step.x, step.y}, mode);
    }
    return text + "\n";
}

}  // namespace gridhelm::cli
