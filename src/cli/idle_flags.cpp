#include "cli/idle_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "formats/text/number_text.hpp"
#include "model/geometry.hpp"

namespace gridhelm::cli {
namespace {

/// The least distance, in cells, from the reference point to the side of an obstacle that the body does not hit,
/// measured as with_weights_near_obstacles() does.
double least_gap(const Robot& robot) {
    double least = never;
    for (int mode = 0; mode < robot.mode_count(); ++mode) {
        std::vector<Cell> body(robot.body(mode).begin(), robot.body(mode).end());
        body.emplace_back();  // The reference point's own cell gets no weight from being blocked.
        sort_unique(body);
        for (const Cell part : body) {
            for (const Direction side : all_directions) {
                const Cell beside = part + step_of(side);
                if (!std::ranges::binary_search(body, beside)) least = std::min(least, std::hypot(beside.x, beside.y));
            }
        }
    }
    return least - 0.5;
}

void report_idle_clearance(Clearance clear, const Planner& planner) {
    if (clear.distance == 0 || clear.weight == 1)
        return note_if(true, "--keep-clear", "a distance of 0 or a weight of 1 makes nothing dearer");
    const std::optional<Frame>& frame = planner.map().frame;
    const double gap = least_gap(planner.robot()) * (frame ? frame->resolution : 1);
    if (clear.distance <= gap) {
        throw InputError(fmt::format(
            "--keep-clear: {0} {1} lies inside the body: it counts from the robot's reference point, which is never "
            "nearer to an obstacle than {2} {1}; to keep the body that far off, give {3}",
            number_text(clear.distance), frame ? "m" : "cells", number_text(rounded(gap, 3)),
            number_text(rounded(gap + clear.distance, 3))));
    }
    note_if(!planner.map().has_weights(), "--keep-clear",
            "the map has no blocked cell, and its walls and edge do not count");
}

}  // namespace

void note_if(bool is_idle, std::string_view flag, std::string_view since) {
    if (is_idle) note(fmt::format("{} has no effect: {}", flag, since));
}

void report_idle_flags(const Arguments& arguments, const Planner& planner) {
    const Map& map = planner.map();
    const Robot& robot = planner.robot();
    if (arguments.tolerance && !map.frame) {
        throw InputError("--tolerance needs a map in metres; on this one, give --to once for each cell that will do");
    }
    if (arguments.keep_clear) report_idle_clearance(*arguments.keep_clear, planner);

    const auto has_penalty = [](const Command& command) { return command.penalty != 1; };
    const auto has_path = [](const Command& command) { return !command.path.empty(); };
    note_if(arguments.cells && !map.frame, "--cells", "this map's poses are cells already, with y from the top");
    note_if(arguments.map_options.unknown_free && !map.hints.true_to_scale, "--unknown free",
            "only a ROS map has unknown space");
    note_if(arguments.slowdown && map.max_weight() == 1 && std::ranges::none_of(robot.commands(), has_penalty),
            "--slowdown", "there are no weights or penalties");
    note_if(arguments.robot_options.resolution && !map.frame && !robot.spec().outline &&
                std::ranges::none_of(robot.commands(), has_path),
            "--resolution", "the robot's body and commands are in cells, and so are the poses");
    note_if(arguments.conflicts != Conflicts::swept && arguments.avoid.empty(), "--conflicts",
            "there is no other robot without --avoid");
}

void note_single_thread(const Arguments& arguments) {
    note_if(arguments.threads > 1, "--threads", "a single search uses one; batch, table and judge use more");
}

}  // namespace gridhelm::cli
