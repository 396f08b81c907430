#include "cli/verdict_text.hpp"

#include <fmt/format.h>

#include "cli/console.hpp"
#include "formats/text/document.hpp"
#include "formats/text/number_text.hpp"

namespace gridhelm::cli {
namespace {

std::string reason_of(const Scene& scene, const Verdict& verdict) {
    constexpr std::string_view placeholder = "the cell";
    std::string reason = verdict.reason;
    if (const std::size_t at = reason.find(placeholder); verdict.cell && at != std::string::npos) {
        reason.replace(at, placeholder.size(), "cell " + scene.text_of({verdict.cell->x, verdict.cell->y}));
    }
    return reason;
}

std::string figures_of(const Answer& answer) {
    const std::string time = "takes " + seconds_text(answer.time);
    return answer.cost == answer.time ? time : time + " and costs " + number_text(rounded(answer.cost, 6));
}

}  // namespace

std::string verdict_text(const Scene& scene, const Checked& checked) {
    const Verdict& verdict = checked.verdict;
    const Plan& plan = verdict.replayed;
    const Pose reached = plan.steps.empty() ? plan.start : plan.steps.back().pose();
    if (verdict.step) {
        return fmt::format("illegal: step {} of {}, {}: {}\n", *verdict.step + 1, checked.commands.size(),
                           in_quotes(checked.commands[*verdict.step].command), reason_of(scene, verdict));
    }
    if (!verdict.legal) return fmt::format("illegal: {}\n", reason_of(scene, verdict));

    const std::string outcome = fmt::format("it {}, and ends at {}", figures_of(plan), scene.text_of(reached));
    if (verdict.fastest) return fmt::format("legal, and the fastest: {}\n", outcome);
    if (!verdict.best) return fmt::format("legal: {}; the search for the best plan passed its limit\n", outcome);
    return fmt::format("legal, but not the fastest: {}; the best plan {}\n", outcome, figures_of(verdict.best));
}

std::string verdict_json(const Scene& scene, const Checked& checked) {
    const Verdict& verdict = checked.verdict;
    const auto number = [](bool is_known, double value) { return is_known ? number_text(value) : "null"; };
    const bool has_best = verdict.best.status == Status::ok;
    return fmt::format(
        R"({{"legal": {}, "fastest": {}, "step": {}, "reason": {}, "time": {}, "cost": {}, "best_time": {}, "best_cost": {}}})"
        "\n",
        verdict.legal, verdict.fastest, verdict.step ? std::to_string(*verdict.step + 1) : "null",
        verdict.legal ? "null" : json_string(reason_of(scene, verdict)), number(verdict.legal, verdict.replayed.time),
        number(verdict.legal, verdict.replayed.cost), number(has_best, verdict.best.time),
        number(has_best, verdict.best.cost));
}

}  // namespace gridhelm::cli
