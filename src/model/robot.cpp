#include "gridhelm/robot.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"
#include "model/motion.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

std::optional<int> find_mode(const std::vector<std::string>& modes, std::string_view name) {
    const auto first_that = [&](auto matches) -> std::optional<int> {
        const auto found = std::ranges::find_if(modes, matches);
        return found == modes.end() ? std::nullopt : std::optional(static_cast<int>(found - modes.begin()));
    };
    if (const auto exact = first_that([&](const std::string& mode) { return mode == name; })) return exact;
    if (const auto cased = first_that([&](const std::string& mode) { return same_name(mode, name); })) return cased;
    for (const std::string_view compass : compass_names) {
        if (!same_name(compass.substr(0, 1), name)) continue;
        return first_that([&](const std::string& mode) { return same_name(mode, compass); });
    }
    return std::nullopt;
}

void require_offsets(std::span<const Cell> cells, const std::string& key, int command = -1) {
    const auto too_far = [](int along) { return along < -limits::offset || along > limits::offset; };
    for (const Cell cell : cells) {
        if (!too_far(cell.x) && !too_far(cell.y)) continue;
        throw RobotError(
            fmt::format("{} has the offset [{}, {}], past the limit of {} cells", key, cell.x, cell.y, limits::offset),
            key, command);
    }
}

void require_positive(double value, double limit, const std::string& key, int command = -1) {
    if (value > 0 && value <= limit) return;
    throw RobotError(fmt::format("{} is {}, expected a number above 0 and at most {}", key, value, limit), key,
                     command);
}

}  // namespace

struct Robot::Data {
    struct Mode {
        std::vector<Cell> body{Cell{}};
        bool waits = true;
        int shift = 0;
        std::optional<double> angle;
    };

    RobotSpec spec;
    std::vector<Mode> modes;
    std::vector<Motion> motions;

    explicit Data(RobotSpec given) : spec(std::move(given)) {
        read_modes();
        read_bodies();
        read_clock();
        read_commands();
    }

    int index_of(const std::string& name, const std::string& key, int command = -1) const {
        if (const auto index = find_mode(spec.modes, name)) return *index;
        throw RobotError(unknown_name("mode", name, spec.modes), key, command);
    }

    void read_modes() {
        if (spec.modes.empty() || spec.modes.size() > limits::modes) {
            throw RobotError(fmt::format("found {} modes, expected 1 to {}", spec.modes.size(), limits::modes),
                             "modes");
        }
        modes.resize(spec.modes.size());
        for (int i = 0; i < std::ssize(modes); ++i) {
            const std::string& name = spec.modes[i];
            if (name.empty()) throw RobotError("a mode has an empty name", "modes");
            if (index_of(name, "modes") != i) throw RobotError(fmt::format("mode '{}' is listed twice", name), "modes");
            modes[i].shift = i;
            modes[i].waits = !spec.waits;
            for (int quarter = 0; quarter < 4; ++quarter) {
                if (same_name(name, compass_names[quarter])) modes[i].angle = (4 - quarter) % 4 * std::numbers::pi / 2;
            }
        }
        if (!spec.start.empty()) spec.start = spec.modes[index_of(spec.start, "start")];
        if (spec.waits) {
            for (const std::string& name : *spec.waits) modes[index_of(name, "waits")].waits = true;
        }
        for (const auto& [name, degrees] : spec.angles) {
            if (!std::isfinite(degrees)) {
                throw RobotError(fmt::format("the angle of '{}' is {}, expected degrees", name, degrees), "angles");
            }
            modes[index_of(name, "angles")].angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
        }
    }

    void read_bodies() {
        if (int{!spec.body.empty()} + int{spec.radius.has_value()} + int{!spec.footprint.empty()} > 1) {
            throw RobotError("give only one of body, radius and footprint", spec.radius ? "radius" : "footprint");
        }
        if (spec.radius && !(std::isfinite(*spec.radius) && *spec.radius >= 0)) {
            throw RobotError(fmt::format("radius is {}, expected 0 or more metres", *spec.radius), "radius");
        }
        if (spec.resolution) require_positive(*spec.resolution, limits::factor, "resolution");
        for (const auto& [name, cells] : spec.body) {
            if (cells.empty()) throw RobotError(fmt::format("the body of '{}' has no cell", name), "body");
            require_offsets(cells, "body");
            std::vector<Cell>& body = modes[index_of(name, "body")].body;
            body = cells;
            sort_unique(body);
        }
    }

    void read_clock() {
        if (spec.ticks_per_second) {
            require_positive(static_cast<double>(*spec.ticks_per_second), limits::ticks_per_second, "ticks_per_second");
        }
        if (!spec.clock) return;
        require_positive(spec.clock->every, limits::moment, "every");
        for (const auto& [before, after] : spec.clock->shift) {
            Mode& mode = modes[index_of(before, "shift")];
            mode.shift = index_of(after, "shift");
            if (mode.body == modes[mode.shift].body) continue;
            throw RobotError(fmt::format("the clock shifts '{}' to '{}', whose body differs", before, after), "shift");
        }
    }

    void read_commands() {
        if (spec.commands.size() > limits::commands) {
            throw RobotError(
                fmt::format("found {} commands, past the limit of {}", spec.commands.size(), limits::commands),
                "commands");
        }
        std::int64_t swept_cells = 0;
        for (int i = 0; i < std::ssize(spec.commands); ++i) {
            Command& command = spec.commands[i];
            if (command.name.empty()) throw RobotError("a command has no name", "name", i);
            require_positive(command.time, limits::command_time, "time", i);
            require_positive(command.penalty, limits::factor, "penalty", i);
            require_offsets({&command.move, 1}, "move", i);
            if (command.through) require_offsets(*command.through, "through", i);
            if (command.passes) require_offsets(*command.passes, "passes", i);
            for (const Waypoint& point : command.path) {
                if (std::abs(point.x) <= limits::offset && std::abs(point.y) <= limits::offset &&
                    std::isfinite(point.angle)) {
                    continue;
                }
                throw RobotError(fmt::format("path has the pose [{}, {}, {}], expected numbers within {} cells",
                                             point.x, point.y, point.angle, limits::offset),
                                 "path", i);
            }
            // A robot with one mode need not name it.
            if (modes.size() == 1 && command.from.empty()) command.from = spec.modes[0];
            const int from = index_of(command.from, "from", i);
            const int to = command.to.empty() ? from : index_of(command.to, "to", i);
            command.from = spec.modes[from];
            command.to = spec.modes[to];
            motions.push_back(make_motion(command, from, to, modes[from].body, modes[to].body));
            swept_cells += std::ssize(motions.back().swept);
            if (swept_cells > limits::swept_cells) {
                throw RobotError(fmt::format("the commands sweep more than the limit of {} cells", limits::swept_cells),
                                 "commands", i);
            }
        }
    }
};

Robot::Robot(RobotSpec spec) : data_(std::make_shared<const Data>(std::move(spec))) {}

const RobotSpec& Robot::spec() const { return data_->spec; }
std::span<const Cell> Robot::body(int mode) const { return data_->modes.at(mode).body; }
bool Robot::can_wait(int mode) const { return data_->modes.at(mode).waits; }
std::optional<double> Robot::angle(int mode) const { return data_->modes.at(mode).angle; }
const std::vector<Motion>& motions_of(const Robot& robot) { return robot.data_->motions; }

int Robot::mode_index(std::string_view name) const {
    if (const auto index = find_mode(modes(), name)) return *index;
    throw InputError(unknown_name("mode", name, modes()));
}

int Robot::shifted(int mode, std::int64_t count) const {
    const auto next = [&](int before) { return data_->modes.at(before).shift; };
    // After as many shifts as there are modes, the mode is on a cycle.
    for (int lead_in = mode_count(); lead_in > 0 && count > 0; --lead_in, --count) mode = next(mode);
    if (count <= 0) return mode;
    int cycle = 1;
    for (int other = next(mode); other != mode; other = next(other)) ++cycle;
    for (count %= cycle; count > 0; --count) mode = next(mode);
    return mode;
}

}  // namespace gridhelm
