#include "robots/wheeled.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/tick_choice.hpp"
#include "robots/canvas.hpp"
#include "robots/lattice.hpp"
#include "robots/options.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm::wheeled {
namespace {

constexpr int heading_count = 16;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// The shortest move along a heading, as the map is drawn.
Cell step_along(int heading) {
    constexpr std::array<Cell, 4> first_quarter{{{1, 0}, {2, -1}, {1, -1}, {1, -2}}};
    heading = (heading + heading_count) % heading_count;
    Cell step = first_quarter[heading % 4];
    for (int quarter = 0; quarter < heading / 4; ++quarter) step = {step.y, -step.x};
    return step;
}

Point point_of(Cell cell) { return {static_cast<double>(cell.x), static_cast<double>(cell.y)}; }
double norm(Cell cell) { return std::hypot(cell.x, cell.y); }
Point unit_along(int heading) { return point_of(step_along(heading)) * (1 / norm(step_along(heading))); }
double angle_of(int heading) { return std::atan2(-step_along(heading).y, step_along(heading).x); }

/// A piece of constant curvature.
struct Piece {
    double length = 0;  // Cells.
    double turn = 0;    // Radians, to the left.
};

Waypoint after(Waypoint pose, Piece piece) {
    const double chord = piece.turn == 0 ? piece.length : 2 * piece.length / piece.turn * std::sin(piece.turn / 2);
    const double direction = pose.angle + piece.turn / 2;
    return {pose.x + chord * std::cos(direction), pose.y - chord * std::sin(direction), pose.angle + piece.turn};
}

class Builder {
public:
    /// The speed is in metres per second; the turn rate may be infinite.
    Builder(std::string name, double resolution, double speed, double turn_rate) : turn_rate_(turn_rate) {
        std::array<double, heading_count> headings{};
        for (int i = 0; i < heading_count; ++i) headings[i] = std::fmod(angle_of(i) + full_turn, full_turn);
        spec_ = lattice::empty_spec(std::move(name), resolution, headings);
        cells_per_second_ = speed / resolution;
    }

    void add_step(int heading) { add(heading, 0, step_along(heading), {{.length = norm(step_along(heading))}}); }

    void add_spin(int heading, int change) { add(heading, change, {}, {{.turn = turn_of(heading, change)}}); }

    /// The shortest way to a cell centre that is straight but for one arc of at least `radius` cells.
    void add_arc(int heading, int change, double radius) {
        const double turn = turn_of(heading, change);
        const double tangent_per_radius = std::tan(std::abs(turn) / 2);
        const double least_leg = std::max(radius * tangent_per_radius, 0.5);
        const Point first = unit_along(heading);
        const Point second = unit_along(heading + change);
        const Point ideal = (first + second) * least_leg;
        const Cell near{static_cast<int>(std::lround(ideal.x)), static_cast<int>(std::lround(ideal.y))};

        // The lines along both headings meet at a corner; `before` and `beyond` are the legs on either side of it.
        constexpr int search = 6;  // Cells: more than one step along each of the two headings.
        Cell end;
        double before = infinity;
        double beyond = infinity;
        for (int dx = -search; dx <= search; ++dx) {
            for (int dy = -search; dy <= search; ++dy) {
                const Cell cell = near + Cell{dx, dy};
                const double a = cross(point_of(cell), second) / cross(first, second);
                const double b = cross(first, point_of(cell)) / cross(first, second);
                if (std::min(a, b) < least_leg - 1e-9 || a + b >= before + beyond) continue;
                end = cell;
                before = a;
                beyond = b;
            }
        }
        const double leg = std::min(before, beyond);
        add(heading, change, end,
            {{.length = before - leg}, {leg / tangent_per_radius * std::abs(turn), turn}, {.length = beyond - leg}});
    }

    /// Two opposite arcs to the next line of cell centres on the left (`side` 1) or right (-1).
    void add_shift(int heading, int side, double radius) {
        const Cell step = step_along(heading);
        // Of two neighbouring headings' steps, each ends on the line next to the other.
        Cell end = step_along(heading + side) - step - step;
        const double aside = 1 / norm(step);
        const auto ahead = [&] { return (end.x * step.x + end.y * step.y) / norm(step); };
        const auto radius_of_arcs = [&] { return (ahead() * ahead() + aside * aside) / (4 * aside); };
        while (ahead() < 2 * aside || radius_of_arcs() < radius) end = end + step;
        const double turn = 2 * std::atan(aside / ahead());
        const double length = radius_of_arcs() * turn;
        add(heading, 0, end, {{length, side * turn}, {length, -side * turn}});
        spec_.commands.back().name = side > 0 ? "shift left" : "shift right";
    }

    RobotSpec finish(bool reverse) {
        if (reverse) lattice::add_reverse(spec_);
        lattice::name_commands(spec_);
        return std::move(spec_);
    }

private:
    static double turn_of(int heading, int change) { return wrapped(angle_of(heading + change) - angle_of(heading)); }

    /// The time of the straight steps, along the two headings on either side of `move`, that add up to it.
    double time_by_steps(Cell move) const {
        const auto step_time = [&](Cell step) { return norm(step) / cells_per_second_; };
        for (int heading = 0;; ++heading) {
            const Cell right = step_along(heading);
            const Cell left = step_along(heading + 1);
            const double rights = cross(point_of(left), point_of(move));
            const double lefts = cross(point_of(move), point_of(right));
            if (rights >= 0 && lefts >= 0) return rights * step_time(right) + lefts * step_time(left);
        }
    }

    /// A command keeps one speed throughout: the highest that its tightest piece allows.
    void add(int heading, int change, Cell move, std::initializer_list<Piece> pieces) {
        Command command{.name = {},
                        .from = spec_.modes[heading],
                        .to = spec_.modes[(heading + change + heading_count) % heading_count],
                        .move = move,
                        .path = {{.angle = angle_of(heading)}}};
        double length = 0;
        double speed = cells_per_second_;
        double spin_time = 0;
        for (const Piece piece : pieces) {
            if (piece.length < 1e-9 && piece.turn == 0) continue;
            length += piece.length;
            if (piece.length == 0) {
                spin_time += std::abs(piece.turn) / turn_rate_;
            } else if (piece.turn != 0) {
                speed = std::min(speed, turn_rate_ * piece.length / std::abs(piece.turn));
            }
            // Poses lie at most a cell and a tenth of a radian apart.
            const double count = std::ceil(std::max(piece.length, std::abs(piece.turn) * 10) - 1e-9);
            const Waypoint start = command.path.back();
            for (int i = 1; i <= count; ++i) {
                command.path.push_back(after(start, {piece.length * i / count, piece.turn * i / count}));
            }
        }
        command.path.back() = {point_of(move).x, point_of(move).y, command.path.back().angle};
        // A curve cuts the corner between two headings, so at full speed a slalom would beat two straights by a hair.
        // Its handicap outweighs what a tick can take from the curve and add to the straights.
        constexpr double handicap = 1 + 2 * tick_tolerance;
        const bool is_curve = length > 0 && pieces.size() > 1;
        command.time = std::max(length / speed + spin_time, is_curve ? handicap * time_by_steps(move) : 0);
        if (command.time == 0) command.time = lattice::instant;
        spec_.commands.push_back(std::move(command));
    }

    RobotSpec spec_;
    double cells_per_second_ = 0;
    double turn_rate_;
};

double turning_radius_in_cells(double metres, double resolution) {
    if (metres / resolution <= limits::offset) return metres / resolution;
    throw LimitError(fmt::format("a turning radius of {} m is {:.0f} cells of {} m, past the limit of {}", metres,
                                 metres / resolution, resolution, limits::offset));
}

}  // namespace

RobotSpec diff_drive(double resolution, const RobotOptions& options) {
    lattice::require_speeds(options);
    const bool has_arcs = options.turning_radius != 0.0;
    if (has_arcs) require_positive_option(options.turning_radius, "--turning-radius", "metres");
    const double speed = options.speed.value_or(lattice::default_speed);
    const double turn_rate = options.turn_rate.value_or(lattice::default_turn_rate);
    // The tightest arc at full speed, unless that is so wide that it would seldom fit.
    constexpr double widest_default = 32;
    const double radius = options.turning_radius ? turning_radius_in_cells(*options.turning_radius, resolution)
                                                 : std::min(speed / turn_rate / resolution, widest_default);

    Builder builder("diff-drive", resolution, speed, turn_rate);
    for (int heading = 0; heading < heading_count; ++heading) {
        builder.add_step(heading);
        for (const int side : {1, -1}) {
            builder.add_spin(heading, side);
            if (has_arcs) builder.add_arc(heading, side, radius);
        }
    }
    return builder.finish(options.reverse);
}

RobotSpec car(double resolution, const RobotOptions& options) {
    lattice::require_speeds(options);
    require_positive_option(options.turning_radius, "--turning-radius", "metres");
    const double speed = options.speed.value_or(lattice::default_speed);
    constexpr double default_turning_radius = 0.5;
    const double radius = turning_radius_in_cells(
        options.turning_radius.value_or(options.turn_rate ? speed / *options.turn_rate : default_turning_radius),
        resolution);

    Builder builder("car", resolution, speed, options.turn_rate.value_or(infinity));
    for (int heading = 0; heading < heading_count; ++heading) {
        builder.add_step(heading);
        for (const int side : {1, -1}) {
            // Each arc is lengthened to end on a cell centre, so one through two headings beats two through one.
            builder.add_arc(heading, side, radius);
            builder.add_arc(heading, 2 * side, radius);
            builder.add_shift(heading, side, radius);
        }
    }
    return builder.finish(options.reverse);
}

}  // namespace gridhelm::wheeled
