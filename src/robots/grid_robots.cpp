#include "robots/grid_robots.hpp"

#include <array>

#include "model/geometry.hpp"

namespace gridhelm::grid_robots {

RobotSpec rover() {
    return rotate_to_four_headings(
        {.name = "rover",
         .commands = {
             {.name = "forward", .move = {1, 0}}, {.name = "left", .to = "north"}, {.name = "right", .to = "south"}}});
}

RobotSpec uva314() {
    RobotSpec spec = rotate_to_four_headings({.name = "uva314",
                                              .commands = {{.name = "GO 1", .move = {1, 0}},
                                                           {.name = "GO 2", .move = {2, 0}},
                                                           {.name = "GO 3", .move = {3, 0}},
                                                           {.name = "TURN LEFT", .to = "north"},
                                                           {.name = "TURN RIGHT", .to = "south"}}});
    // Its centre is the north-west corner of its cell, so the body does not turn with the heading.
    for (const std::string& mode : spec.modes) spec.body[mode] = {{-1, -1}, {0, -1}, {-1, 0}, {0, 0}};
    return spec;
}

RobotSpec superbot() {
    RobotSpec spec{.name = "superbot", .modes = {"left", "right", "up", "down"}, .start = "left"};
    constexpr std::array<Cell, 4> moves{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    Clock clock{.every = 5};
    for (std::size_t button = 0; button < moves.size(); ++button) {
        const std::string& mode = spec.modes[button];
        const std::string& to_its_left = spec.modes[(button + 3) % 4];
        spec.commands.push_back({.name = "press", .from = mode, .move = moves[button]});
        spec.commands.push_back({.name = "cursor left", .from = mode, .to = to_its_left});
        spec.commands.push_back({.name = "cursor right", .from = mode, .to = spec.modes[(button + 1) % 4]});
        clock.shift[mode] = to_its_left;  // The buttons move right under a cursor that stays.
    }
    spec.clock = clock;
    return spec;
}

RobotSpec octile() {
    constexpr std::int64_t straight = 13'860;
    constexpr double diagonal = 19'601.0 / straight;  // Root 2, to 2 parts in a billion.
    return {.name = "octile",
            .modes = {"any"},
            .commands = {{.name = "east", .move = {1, 0}},
                         {.name = "south", .move = {0, 1}},
                         {.name = "west", .move = {-1, 0}},
                         {.name = "north", .move = {0, -1}},
                         {.name = "south-east", .move = {1, 1}, .time = diagonal},
                         {.name = "south-west", .move = {-1, 1}, .time = diagonal},
                         {.name = "north-west", .move = {-1, -1}, .time = diagonal},
                         {.name = "north-east", .move = {1, -1}, .time = diagonal}},
            .ticks_per_second = straight};
}

RobotSpec mouse() {
    // Cells of 0.18 m and an acceleration of 4 m/s^2: speed level n is reached after n cells, at 1.2 * sqrt(n) m/s.
    constexpr std::array change_time{0.30, 0.12, 0.10};        // Seconds per cell between levels n and n + 1.
    constexpr std::array cruise_time{0.42, 0.15, 0.11, 0.09};  // At level 0, from rest to rest.
    constexpr double quarter_turn_time = 0.25;

    RobotSpec spec{.name = "mouse", .start = "north", .waits = std::vector<std::string>{}};
    const auto mode = [](std::size_t heading, std::size_t level) {
        return std::string(compass_names[heading % 4]) + (level == 0 ? "" : "-" + std::to_string(level));
    };
    for (std::size_t level = 0; level < cruise_time.size(); ++level) {
        for (std::size_t heading = 0; heading < 4; ++heading) {
            const std::string from = mode(heading, level);
            const Cell ahead = step_of(all_directions[heading]);
            const auto add = [&](const char* name, const std::string& to, Cell move, double time) {
                spec.commands.push_back({.name = name, .from = from, .to = to, .move = move, .time = time});
            };
            spec.modes.push_back(from);
            add(level == 0 ? "step" : "cruise", from, ahead, cruise_time[level]);
            if (level < change_time.size()) add("accelerate", mode(heading, level + 1), ahead, change_time[level]);
            if (level > 0) {
                add("brake", mode(heading, level - 1), ahead, change_time[level - 1]);
                spec.angles[from] = static_cast<double>((4 - heading) % 4 * 90);
            } else {
                add("left", mode(heading + 3, 0), {}, quarter_turn_time);
                add("right", mode(heading + 1, 0), {}, quarter_turn_time);
                spec.waits->push_back(from);
            }
        }
    }
    return spec;
}

}  // namespace gridhelm::grid_robots
