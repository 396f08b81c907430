#include <fmt/format.h>

#include "check/replay.hpp"
#include "check/stopwatch.hpp"
#include "planner/resolve.hpp"

namespace gridhelm {
namespace {

Verdict judge(const Planner& planner, const Engine& engine, Query query, std::span<const Claim> claims,
              const Run& run) {
    timetable_of(engine, query.schedule);
    Verdict verdict = replay(engine.map(), engine.robot(), engine.timing(), query, claims);
    if (query.to.empty() && verdict.legal) {
        const Plan& plan = verdict.replayed;
        const Pose end = plan.steps.empty() ? plan.start : plan.steps.back().pose();
        query.to = {{end.x, end.y}};
    }
    if (!query.to.empty()) verdict.best = planner.answer(query, run);
    verdict.fastest = verdict.legal && verdict.best && verdict.replayed.cost <= verdict.best.cost * (1 + 1e-15);
    return verdict;
}

}  // namespace

Verdict Planner::check(const Plan& plan, const Schedule& schedule, const Run& run) const {
    std::vector<Claim> claims;
    for (const Step& step : plan.steps) {
        // No step can end at time 0, so that stands for a step without a stamp.
        claims.push_back({step.command, step.pose(), step.time == 0 ? std::nullopt : std::optional(step.time)});
    }
    Verdict verdict =
        judge(*this, *engine_, {plan.start, plan.goals, plan.via, plan.depart, plan.stay, schedule}, claims, run);
    const double time = verdict.replayed.time;
    if (verdict.legal && plan.time != never && !is_same_time(plan.time, time)) {
        verdict.legal = verdict.fastest = false;
        verdict.reason = fmt::format("its steps end at {} s, not at {} s", time, plan.time);
    }
    return verdict;
}

Verdict Planner::check(std::span<const Instruction> commands, const Query& query, const Run& run) const {
    std::vector<Claim> claims;
    for (const Instruction& instruction : commands)
        claims.push_back({.command = instruction.command, .wait = instruction.wait});
    return judge(*this, *engine_, query, claims, run);
}

}  // namespace gridhelm
