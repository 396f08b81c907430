#include "cli/flag_groups.hpp"

#include <fmt/format.h>

#include "formats/text/number_text.hpp"
#include "formats/text/text.hpp"
#include "gridhelm/draw.hpp"
#include "gridhelm/limits.hpp"
#include "model/names.hpp"

namespace gridhelm::cli {
namespace {

using Kind = Flag::Kind;

auto store_amount(std::optional<double>& target, std::string_view meaning) {
    return [&target, meaning](const std::string& text) { target = amount_in(text, meaning); };
}

/// "A" or "A,B".
std::pair<std::string, std::optional<std::string>> one_or_two(const std::string& text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) return {text, std::nullopt};
    return {text.substr(0, comma), text.substr(comma + 1)};
}

bool is_second_of(const std::string& text, const char* first, const char* second) {
    if (same_name(text, first) || same_name(text, second)) return same_name(text, second);
    throw InputError(unknown_name("value", text, std::vector<std::string>{first, second}));
}

}  // namespace

double amount_in(const std::string& text, std::string_view meaning, double most) {
    const double value = parse_number(trimmed(text)).value_or(-1);
    if (value >= 0 && value <= most) return value;
    throw InputError(fmt::format("found {}, expected {}: a number from 0{}", in_quotes(text), meaning,
                                 most == never ? "" : " to " + number_text(most)));
}

int count_in(const std::string& text, int least, int most) {
    const std::optional<int> value = parse_int(trimmed(text));
    if (value && *value >= least && *value <= most) return *value;
    throw InputError(fmt::format("found {}, expected a whole number from {} to {}", in_quotes(text), least, most));
}

FlagGroup robot_flags(Arguments& arguments) {
    RobotOptions& options = arguments.robot_options;
    return {"The robot",
            {{"--period", "SECONDS", "The period of the robot's clock", store_amount(options.period, "seconds")},
             {"--radius", "M", "A round body; 0 is a point", store_amount(options.radius, "metres")},
             {"--footprint", "'[[X, Y], ...]'", "The body's corners, in metres forward and to the left",
              [&](const std::string& text) { options.footprint = parse_footprint(text); }},
             {"--speed", "M_PER_S", "For a lattice", store_amount(options.speed, "metres per second")},
             {"--turn-rate", "RAD_PER_S", "For a lattice", store_amount(options.turn_rate, "radians per second")},
             {"--turning-radius", "M", "For car and diff-drive", store_amount(options.turning_radius, "metres")},
             {"--reverse", "", "A lattice may also drive backwards", store(options.reverse)},
             {"--resolution", "M", "Metres per cell, where the map does not say",
              store_amount(options.resolution, "metres")}}};
}

FlagGroup map_flags(Arguments& arguments) {
    const auto keep_clear = [&](const std::string& text) {
        const auto [distance, weight] = one_or_two(text);
        arguments.keep_clear = Clearance{.distance = amount_in(distance, "a distance")};
        if (weight) arguments.keep_clear->weight = amount_in(*weight, "a weight", limits::factor);
    };
    return {
        "The map",
        {{"--weights", "FILE", "Slow or one-way cells, as .npy or CSV; may be repeated", store(arguments.weights),
          Kind::repeated},
         {"--keep-clear", "M[,WEIGHT]",
          "Make it dearer for the robot's centre to pass this near an obstacle (weight 5)", keep_clear},
         {"--slowdown", "", "Weights and penalties are real slowness, so time equals cost", store(arguments.slowdown)},
         {"--unknown", "blocked|free", "Unknown space on a ROS map (blocked)",
          [&](const std::string& text) { arguments.map_options.unknown_free = is_second_of(text, "blocked", "free"); }},
         {"--cells", "", "On a ROS or SBPL map, poses are indices with y up, not metres", store(arguments.cells)}}};
}

FlagGroup time_flags(Arguments& arguments) {
    const auto store_stay = [&](bool stay) {
        return [&arguments, stay](const std::string& /*text*/) {
            if (arguments.stay == !stay) throw InputError("give either this or --stay");
            arguments.stay = stay;
        };
    };
    const auto conflicts = [&](const std::string& text) {
        arguments.conflicts = is_second_of(text, "swept", "lorr") ? Conflicts::lorr : Conflicts::swept;
    };
    return {"Time",
            {{"--closed", "FILE.csv", "Closures, as x,y,from,to[,every]; may be repeated", store(arguments.closed),
              Kind::repeated},
             {"--avoid", "PLAN.json ...", "Other robots' plans; implies --stay", store(arguments.avoid), Kind::list},
             {"--conflicts", "swept|lorr",
              "lorr is the League of Robot Runners' 2024 rule: no shared cell and no swap, for every cell of both "
              "bodies (swept)",
              conflicts},
             {"--depart", "T", "The clock at the start, in seconds (0)", store_amount(arguments.depart, "seconds")},
             {"--stay", "", "Arrive only when the robot can then remain for ever", store_stay(true)},
             {"--no-stay", "", "Do not, even with --avoid", store_stay(false)}}};
}

Flag tolerance_flag(Arguments& arguments) {
    return {"--tolerance", "M[,RAD]", "End this near a goal (without RAD, in the nearest heading)",
            [&](const std::string& text) {
                const auto [distance, turn] = one_or_two(text);
                arguments.tolerance = {amount_in(distance, "metres"),
                                       turn ? std::optional(amount_in(*turn, "radians")) : std::nullopt};
            }};
}

Flag threads_flag(Arguments& arguments) {
    constexpr int most_threads = 4096;
    return {"--threads", "N", "Use at most N threads (all cores)",
            [&](const std::string& text) { arguments.threads = count_in(text, 0, most_threads); }};
}

Flag search_flag(Arguments& arguments) {
    return {"--search", "sweep|overlay|bfs|sipp", "Force one search (the quickest that serves)",
            [&](const std::string& text) {
                const std::vector<std::string> names{"automatic", "sweep", "overlay", "bfs", "sipp"};
                const auto name =
                    std::ranges::find_if(names, [&](const std::string& known) { return same_name(known, text); });
                if (name == names.end()) throw InputError(unknown_name("search", text, names));
                arguments.search = static_cast<Search>(name - names.begin());
            }};
}

Flag picture_flag(Arguments& arguments) {
    return {"--picture", "FILE", "Draw it, as .svg, .png or .html", [&](const std::string& path) {
                picture_format(path);
                arguments.picture = path;
            }};
}

}  // namespace gridhelm::cli
