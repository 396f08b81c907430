#include "cli/plan_text.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/console.hpp"
#include "formats/plans/command_list.hpp"
#include "formats/text/number_text.hpp"

namespace gridhelm::cli {

std::string plan_text(const Scene& scene, const Plan& plan) {
    constexpr std::size_t line_length = 86;
    std::string text;
    const auto add = [&](std::string_view label, const std::string& value) {
        text += fmt::format("{:10}{}\n", label, value);
    };
    add("time:", seconds_text(plan.time));
    if (plan.cost != plan.time) add("cost:", number_text(rounded(plan.cost, 6)));
    if (plan.depart != 0) add("depart:", seconds_text(plan.depart));
    add("from:", scene.text_of(plan.start));
    for (const Pose& stop : plan.via) add("via:", scene.text_of(stop));
    add("to:", scene.text_of(plan.steps.empty() ? plan.start : plan.steps.back().pose()));

    std::string_view label = "commands:";
    std::string line;
    for (const std::string& command : folded_commands(plan)) {
        if (!line.empty() && line.size() + command.size() > line_length) {
            add(std::exchange(label, ""), std::exchange(line, "") + ",");
        }
        line += (line.empty() ? "" : ", ") + command;
    }
    add(label, line.empty() ? "none" : line);

    const std::string sketch = route_sketch(scene.map(), scene.robot(), plan);
    return sketch.empty() ? text : text + "\n" + sketch;
}

}  // namespace gridhelm::cli
