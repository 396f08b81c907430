#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/flag_groups.hpp"
#include "model/names.hpp"

namespace gridhelm::cli {
namespace {

using Kind = Flag::Kind;
using Groups = std::vector<FlagGroup>;

/// The flags of a command that works on a map with a robot.
Groups on_a_map(Arguments& arguments, std::vector<Flag> own, bool takes_time) {
    own.insert(own.begin(),
               {{"MAP", "FILE", "A MovingAI map, a text grid, a maze, a ROS .yaml or an SBPL .cfg",
                 store(arguments.map), Kind::required},
                {"--robot", "R", "A name from 'gridhelm robots', a robot file, an SBPL .mprim or a Nav2 .json",
                 store(arguments.robot), Kind::required}});
    own.push_back(threads_flag(arguments));
    own.push_back(search_flag(arguments));
    own.push_back({"--stats", "", "Say on stderr which searches ran, and their work", store(arguments.stats)});
    Groups groups;
    groups.push_back({"Options", std::move(own)});
    if (takes_time) groups.push_back(time_flags(arguments));
    groups.push_back(map_flags(arguments));
    groups.push_back(robot_flags(arguments));
    return groups;
}

std::vector<Flag> with_query(Arguments& arguments, std::vector<Flag> own) {
    own.insert(own.begin(),
               {{"--from", "X,Y[,MODE]", "The start; on a ROS or SBPL map X,Y[,YAW] in metres and radians",
                 store(arguments.from)},
                {"--to", "X,Y[,MODE]", "The goal; several mean the nearest", store(arguments.to), Kind::repeated},
                {"--via", "X,Y[,MODE] ...", "Stops on the way, in order", store(arguments.via), Kind::list},
                tolerance_flag(arguments),
                {"--json", "", "Print JSON", store(arguments.json)},
                picture_flag(arguments)});
    return own;
}

Groups plan_flags(Arguments& arguments) {
    const Flag nav_path{"--nav-path", "FILE", "Save the poses as a ROS nav_msgs/Path; - prints them",
                        store(arguments.nav_path)};
    return on_a_map(arguments, with_query(arguments, {nav_path}), true);
}

Groups check_flags(Arguments& arguments) {
    const Flag plan{"PLAN", "FILE", "JSON from 'plan --json', or commands such as 'forward x3, left'; - reads stdin",
                    store(arguments.input), Kind::required};
    return on_a_map(arguments, with_query(arguments, {plan}), true);
}

Groups batch_flags(Arguments& arguments) {
    const Flag queries{"QUERIES", "FILE",
                       "CSV of from_x,from_y,from_mode,to_x,to_y[,to_mode][,depart], or a .scen; - reads stdin",
                       store(arguments.input), Kind::required};
    const Flag commands{"--commands", "", "Add each plan's commands, as a list that 'check' reads",
                        store(arguments.commands)};
    return on_a_map(arguments, {queries, commands, tolerance_flag(arguments)}, true);
}

Groups table_flags(Arguments& arguments) {
    const Flag points{"POINTS", "FILE", "CSV of x,y[,mode][,name]; - reads stdin", store(arguments.input),
                      Kind::required};
    return on_a_map(arguments, {points}, false);
}

Groups field_flags(Arguments& arguments) {
    return on_a_map(
        arguments,
        {{"--to", "X,Y[,MODE]", "Costs to the nearest of these goals", store(arguments.to), Kind::repeated},
         {"--from", "X,Y[,MODE]", "Costs from the nearest of these starts", store(arguments.from), Kind::repeated},
         tolerance_flag(arguments),
         {"--limit", "SECONDS", "Costs above this count as unreachable",
          [&](const std::string& text) { arguments.limit = amount_in(text, "seconds", never); }},
         {"-o,--output", "FILE.npy", "Save float64 [mode, y, x], with inf for unreachable", store(arguments.output)},
         picture_flag(arguments),
         {"--mode", "MODE", "Print or draw this mode (each cell's least cost)", store(arguments.mode)}},
        false);
}

Groups judge_flags(Arguments& arguments) {
    const auto chosen_case = [&](const std::string& text) {
        arguments.chosen_case = count_in(text, 1, std::numeric_limits<int>::max());
    };
    return {{"Options",
             {{"PROBLEM", "NAME", "zoj3865, uva314 or p1126", store(arguments.problem), Kind::required},
              {"FILE", "FILE", "The judge's input (stdin)", store(arguments.input)},
              {"--explain", "", "Show each case's commands, second by second", store(arguments.explain)},
              picture_flag(arguments),
              {"--case", "N", "The case to explain (all) or to draw (1)", chosen_case},
              threads_flag(arguments)}}};
}

Groups robots_flags(Arguments& arguments) {
    return {{"Options", {{"NAME", "R", "The robot to print; all that --robot takes", store(arguments.robot)}}},
            robot_flags(arguments)};
}

struct Subcommand {
    std::string_view name;
    std::string_view summary;
    Groups (*flags)(Arguments&);
    int (*run)(const Arguments&);
};

constexpr std::array<Subcommand, 7> subcommands{{
    {"plan", "Find the fastest plan from a start to a goal", plan_flags, plan_command},
    {"batch", "Answer a file of queries, as CSV", batch_flags, batch_command},
    {"table", "Print the costs between all pairs of some points, as CSV", table_flags, table_command},
    {"field", "Find the cost to some goals, or from some starts, for every cell and mode", field_flags, field_command},
    {"check", "Replay a plan, and say whether it is legal and the fastest", check_flags, check_command},
    {"judge", "Solve the contest problems ZOJ 3865, UVa 314 and Luogu P1126", judge_flags, judge_command},
    {"robots", "List the built-in robots, or print one as a robot file", robots_flags, robots_command},
}};

std::string overview() {
    std::string text = "Exact fastest plans for robots on grids\nUsage: gridhelm COMMAND ...\n\nCommands:\n";
    for (const Subcommand& command : subcommands) text += fmt::format("  {:8}{}\n", command.name, command.summary);
    return text +
           "\nExample: gridhelm plan warehouse.map --robot rover --from 1,1,east --to 20,9\n"
           "'gridhelm COMMAND --help' lists a command's flags.\n"
           "Exit status: 0 answered, 1 no plan or an illegal plan, 2 bad input.\n";
}

}  // namespace

Arguments parse_arguments(int argc, char** argv) {
    if (argc < 2) throw InputError("a command is missing\n\n" + overview());
    Arguments arguments;
    const std::string_view name = argv[1];
    if (name == "--help" || name == "-h" || name == "help" || name == "--version") {
        print(name == "--version" ? "gridhelm " GRIDHELM_VERSION "\n" : overview());
        return arguments;
    }
    // Only the named command's flags are set up, since that is a good part of a small plan's time.
    std::vector<std::string> names;
    for (const Subcommand& command : subcommands) {
        names.emplace_back(command.name);
        if (command.name != name) continue;
        if (parse_flags(name, command.summary, command.flags(arguments), {argv + 2, argv + argc})) {
            arguments.command = command.run;
        }
        return arguments;
    }
    throw InputError(unknown_name("command", name, names));
}

}  // namespace gridhelm::cli
