#include <fmt/format.h>

#include <map>

#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace gridhelm::cli {

int robots_command(const Arguments& arguments) {
    if (!arguments.robot.empty()) {
        print(robot_to_yaml(load_robot(arguments.robot, arguments.robot_options)));
        return exit_answered;
    }
    const RobotOptions& options = arguments.robot_options;
    if (options.period || options.radius || !options.footprint.empty() || options.speed || options.turn_rate ||
        options.turning_radius || options.resolution || options.reverse) {
        throw InputError("the flags describe a robot to print, and its NAME is missing (see gridhelm robots --help)");
    }
    std::map<std::string, std::string_view> summaries{
        {"rover", "forward, left and right, a second each"},
        {"uva314", "UVa 314's robot: 2 x 2 cells, goes 1 to 3 cells or turns in a second"},
        {"superbot", "ZOJ 3865's robot: a cursor on a panel of buttons that shifts each --period"},
        {"octile", "MovingAI's eight moves, with no heading and no cut corners"},
        {"mouse", "a micromouse: speeds up on straights, and brakes for turns"},
        {"diff-drive", "16 headings, arcs and turns on the spot, from --speed and --turn-rate"},
        {"car", "16 headings and arcs, from --speed and --turning-radius"}};
    std::string text;
    for (const std::string& name : Robot::builtin_names()) text += fmt::format("{:12}{}\n", name, summaries[name]);
    print(text);
    return exit_answered;
}

}  // namespace gridhelm::cli
