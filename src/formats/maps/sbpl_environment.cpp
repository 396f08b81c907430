#include "formats/maps/sbpl_environment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "formats/maps/byte_map.hpp"
#include "formats/text/sbpl_tokens.hpp"
#include "gridhelm/limits.hpp"
#include "gridhelm/plan.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm {
namespace {

struct Header {
    int width = 0;
    int height = 0;
    int headings = 16;
    int obstacle = 0;
    int inscribed = 0;
    double resolution = 0;
    MapHints hints{.inflated = true, .closed_by = "the map's cost_inscribed_thresh"};
    Pose start;
    Pose goal;
};

/// The pose, as SBPL takes it with evenly spaced headings, and its angle.
std::pair<Pose, double> read_pose(SbplTokens& tokens, std::string_view label, const Header& header) {
    tokens.expect_any_label(label);
    const auto cell = [&](std::string_view what) {
        return static_cast<int>(std::clamp(std::floor(tokens.number(what) / header.resolution), -1e9, 1e9));
    };
    const int x = cell("the pose's x");
    const int y = cell("the pose's y");
    const double angle = tokens.number("the pose's angle");
    const int heading = static_cast<int>(std::floor(wrapped(angle) / full_turn * header.headings + 0.5));
    return {{x, header.height - 1 - y, std::to_string((heading + header.headings) % header.headings)}, angle};
}

Header read_header(SbplTokens& tokens) {
    Header header;
    tokens.expect_label("discretization(cells):");
    header.width = tokens.integer("the width", 1, limits::map_side);
    header.height = tokens.integer("the height", 1, limits::map_side);
    if (tokens.take_label("NumThetaDirs:")) header.headings = tokens.integer("NumThetaDirs", 1, limits::modes);
    tokens.expect_label("obsthresh:");
    header.obstacle = tokens.integer("obsthresh", 1, 255);
    if (tokens.take_label("start(cells):"))
        tokens.fail("this is one of SBPL's nav2d environments, expected an xytheta one");
    tokens.expect_label("cost_inscribed_thresh:");
    header.inscribed = tokens.integer("cost_inscribed_thresh", 0, 255);
    tokens.expect_label("cost_possibly_circumscribed_thresh:");
    tokens.number("cost_possibly_circumscribed_thresh");  // Lets SBPL skip the body's cells; we never do.
    tokens.expect_label("cellsize(meters):");
    header.resolution = tokens.positive("cellsize");
    tokens.expect_label("nominalvel(mpersecs):");
    header.hints.speed = tokens.positive("nominalvel");
    tokens.expect_label("timetoturn45degsinplace(secs):");
    const double turn_time = tokens.number("timetoturn45degsinplace");
    if (turn_time < 0) tokens.fail(fmt::format("timetoturn45degsinplace is {}, expected 0 or more", turn_time));
    header.hints.turn_rate = turn_time > 0 ? half_turn / 4 / turn_time : never;
    std::tie(header.start, header.hints.start_angle) = read_pose(tokens, "start(meters,rads):", header);
    std::tie(header.goal, header.hints.goal_angle) = read_pose(tokens, "end(meters,rads):", header);
    tokens.expect_any_label("environment:");
    return header;
}

/// Top row first; the file has it last.
std::vector<std::uint8_t> read_cells(SbplTokens& tokens, const Header& header) {
    const std::size_t width = header.width;
    const std::size_t count = width * header.height;
    const std::string expected = fmt::format("{} cells ({} x {})", count, header.width, header.height);
    // A header cannot make us allocate more than its file could fill.
    std::vector<std::uint8_t> cells(std::min(count, tokens.bytes_left()));
    if (const std::size_t found = tokens.bytes(cells, "a cell"); found < count) {
        tokens.fail(fmt::format("the file ends after {} cells, expected {}", found, expected));
    }
    tokens.expect_end(expected);
    for (std::size_t low = 0, high = count - width; low < high; low += width, high -= width) {
        std::swap_ranges(cells.data() + low, cells.data() + low + width, cells.data() + high);
    }
    return cells;
}

}  // namespace

Map parse_sbpl_environment(std::string_view text, const std::string& name) {
    SbplTokens tokens({name, text});
    const Header header = read_header(tokens);
    std::vector<std::uint8_t> cells = read_cells(tokens, header);

    ByteMeanings meanings;
    for (int value = 0; value < std::ssize(meanings); ++value) {
        meanings[value] = value >= header.obstacle ? blocked_cell : value >= header.inscribed ? never : 1 + value;
    }
    Map map = at_line(name, 0, [&] { return map_from_bytes(header.width, header.height, cells, meanings); });
    map.frame = {.resolution = header.resolution};
    map.hints = header.hints;
    map.start = header.start;
    map.goals = {header.goal};
    return map;
}

}  // namespace gridhelm
