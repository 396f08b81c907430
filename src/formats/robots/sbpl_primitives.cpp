#include "formats/robots/sbpl_primitives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "formats/text/sbpl_tokens.hpp"
#include "gridhelm/limits.hpp"
#include "robots/lattice.hpp"
#include "robots/options.hpp"
#include "robots/waypoints.hpp"

// Lengths, turns and centre cells repeat SBPL's arithmetic step by step: it rounds up without a tolerance, so the last
// bit of a quotient can decide a millisecond.
namespace gridhelm {
namespace {

/// What a command's time and SBPL's cells for it follow from.
struct Measures {
    double length = 0;  // Metres.
    double turn = 0;    // Radians.
    std::vector<Cell> centre_cells;
};

struct Primitives {
    RobotSpec spec;                  // Without times.
    std::vector<Measures> measures;  // By command.
};

int cell_of(double offset, double resolution) {
    const double from_corner = offset + resolution / 2;
    return static_cast<int>(from_corner / resolution) - (from_corner < 0 ? 1 : 0);
}

std::vector<double> read_headings(SbplTokens& tokens, bool is_uniform) {
    tokens.expect_label("numberofangles:");
    const int count = tokens.integer("numberofangles", 1, limits::modes);
    std::vector<double> headings;
    for (int i = 0; i < count; ++i) {
        if (is_uniform) {
            headings.push_back(i * (full_turn / count));
            continue;
        }
        tokens.expect_label("angle:");
        tokens.integer("the angle's index", i, i);
        const double angle = tokens.number("the angle");
        if (angle < 0 || angle >= full_turn || (i > 0 && angle <= headings.back())) {
            tokens.fail(fmt::format("angle {} is {}, expected radians that rise from 0 to below 2 pi", i, angle));
        }
        headings.push_back(angle);
    }
    return headings;
}

void read_poses(SbplTokens& tokens, double resolution, Command& command, Measures& measures) {
    tokens.expect_label("intermediateposes:");
    const int count = tokens.integer("intermediateposes", 1, 1'000'000);
    double last_x = 0;
    double last_y = 0;
    for (int i = 0; i < count; ++i) {
        const double x = tokens.number("a pose's x");
        const double y = tokens.number("a pose's y");
        const double angle = tokens.number("a pose's angle");
        if (std::max(std::abs(x), std::abs(y)) / resolution > limits::offset - 1) {
            tokens.fail(
                fmt::format("the pose {} {} is past the limit of {} cells from the start", x, y, limits::offset));
        }
        if (i > 0) measures.length += std::sqrt((x - last_x) * (x - last_x) + (y - last_y) * (y - last_y));
        last_x = x;
        last_y = y;
        command.path.push_back({x / resolution, -y / resolution, angle});
        const Cell cell{cell_of(x, resolution), -cell_of(y, resolution)};
        if (i == 0 || cell != measures.centre_cells.back()) measures.centre_cells.push_back(cell);
    }
}

void read_primitive(SbplTokens& tokens, const std::vector<double>& headings, bool is_uniform, Primitives& primitives) {
    const int count = static_cast<int>(headings.size());
    const double resolution = *primitives.spec.resolution;
    Command command;
    tokens.expect_label("primID:");
    tokens.number("primID");
    tokens.expect_label("startangle_c:");
    const int from = tokens.integer("startangle_c", 0, count - 1);
    tokens.expect_label("endpose_c:");
    command.move.x = tokens.integer("the end's x", -limits::offset, limits::offset);
    command.move.y = -tokens.integer("the end's y", -limits::offset, limits::offset);
    const int to = (tokens.integer("the end's heading", -limits::modes, 2 * limits::modes) % count + count) % count;
    command.from = primitives.spec.modes[from];
    command.to = primitives.spec.modes[to];
    tokens.expect_label("additionalactioncostmult:");
    command.penalty = tokens.integer("additionalactioncostmult", 1, static_cast<int>(limits::factor));
    if (tokens.take_label("turning_radius:")) tokens.number("turning_radius");

    Measures measures;
    read_poses(tokens, resolution, command, measures);
    const Cell end = measures.centre_cells.back();
    const auto off = [&](double heading) { return std::abs(wrapped(command.path.back().angle - heading)); };
    const auto end_heading = std::ranges::min_element(headings, {}, off);
    if (end != command.move || off(*end_heading) < off(headings[to]) - 1e-3) {
        tokens.fail(fmt::format("the last pose lies at {} {} {}, expected the primitive's endpose_c, {} {} {}", end.x,
                                -end.y, end_heading - headings.begin(), command.move.x, -command.move.y, to));
    }
    if (command.move == Cell{} && from == to) return;  // It would lead nowhere.

    const auto as_stored = [&](int index) -> double {
        return is_uniform ? headings[index] : static_cast<float>(headings[index]);
    };
    measures.turn = std::abs(as_stored(to) - as_stored(from));
    if (measures.turn > half_turn) measures.turn = std::abs(measures.turn - full_turn);
    primitives.spec.commands.push_back(std::move(command));
    primitives.measures.push_back(std::move(measures));
}

Primitives read_primitives(SbplTokens& tokens, const std::string& name) {
    tokens.expect_label("resolution_m:");
    const double resolution = tokens.positive("resolution_m");
    const bool is_uniform = !tokens.take_label("min_turning_radius_m:");
    if (!is_uniform) tokens.number("min_turning_radius_m");
    const std::vector<double> headings = read_headings(tokens, is_uniform);

    Primitives primitives{lattice::empty_spec(name, resolution, headings), {}};
    tokens.expect_label("totalnumberofprimitives:");
    const int count = tokens.integer("totalnumberofprimitives", 1, limits::commands);
    for (int i = 0; i < count; ++i) read_primitive(tokens, headings, is_uniform, primitives);
    tokens.expect_end(fmt::format("{} primitives (totalnumberofprimitives)", count));
    lattice::name_commands(primitives.spec);
    return primitives;
}

RobotSpec timed_spec(const Primitives& primitives, const RobotOptions& options, const MapHints& map) {
    const double speed = options.speed.value_or(map.speed.value_or(lattice::default_speed));
    const double turn_rate = options.turn_rate.value_or(map.turn_rate.value_or(lattice::default_turn_rate));
    const bool follows_sbpl = map.inflated && !options.radius && options.footprint.empty();
    RobotSpec spec = primitives.spec;
    for (std::size_t i = 0; i < spec.commands.size(); ++i) {
        const Measures& measures = primitives.measures[i];
        Command& command = spec.commands[i];
        const double seconds = std::max(measures.length / speed, measures.turn / turn_rate);
        command.time = seconds > 0 ? seconds : lattice::instant;
        if (!follows_sbpl) continue;
        // SBPL rounds each primitive up to a millisecond. That belongs to its cost, and not to the time.
        command.penalty *= std::max(std::ceil(1000 * seconds), 1.0) / 1000 / command.time;
        command.through = command.passes = measures.centre_cells;
    }
    return spec;
}

}  // namespace

Robot parse_sbpl_primitives(std::string_view text, const std::string& name, const RobotOptions& options) {
    SbplTokens tokens({name, text});
    const auto primitives = std::make_shared<Primitives>(read_primitives(tokens, lattice::name_from_path(name)));
    lattice::require_speeds(options);
    refuse_option(options.reverse, "--reverse", primitives->spec, "whose file lists all its moves, backwards ones too");
    refuse_option(options.turning_radius.has_value(), "--turning-radius", primitives->spec,
                  "whose file fixes its arcs");
    apply_options(primitives->spec, options, /*is_lattice=*/true);
    return at_line(name, 0, [&] {
        return Robot(timed_spec(*primitives, options, {}),
                     [primitives, options](const Map& map) { return timed_spec(*primitives, options, map.hints); });
    });
}

}  // namespace gridhelm
