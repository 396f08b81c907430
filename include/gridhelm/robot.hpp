#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gridhelm/map.hpp"

namespace gridhelm {

/// A pose on a command's way, relative to the centre of its first cell.
struct Waypoint {
    double x = 0;      ///< Cells east.
    double y = 0;      ///< Cells south.
    double angle = 0;  ///< Radians, anticlockwise from east as the map is drawn.
};

struct Command {
    std::string name;
    std::string from{};  ///< The mode before; a robot with one mode need not name it.
    std::string to{};    ///< The mode after. Empty: the same.
    Cell move{};
    double time = 1;     ///< Seconds, above zero.
    double penalty = 1;  ///< Cost is time x penalty x the largest weight passed.
    /// Cells that must be free besides the body at both ends, as offsets from the start. Unset: all that the first
    /// body crosses as it slides along the straight line. Empty: a jump.
    std::optional<std::vector<Cell>> through{};
    /// The cells that the reference point passes, in order. Unset: those on the straight line that the body sweeps.
    std::optional<std::vector<Cell>> passes{};
    /// A curved command's poses, both ends included. Empty: straight, turning evenly.
    std::vector<Waypoint> path{};
};

/// Each time the elapsed time reaches a multiple of `every`, the mode is replaced by its `shift`.
struct Clock {
    double every = 1;                            ///< Seconds.
    std::map<std::string, std::string> shift{};  ///< Modes not named stay.
};

/// A corner of a footprint: metres forward of the reference point, and to its left.
struct Vertex {
    double x = 0;
    double y = 0;
};

/// A body's true shape in metres: the footprint, or else a disc round the reference point.
struct Outline {
    double radius = 0;
    std::vector<Vertex> footprint{};
};

/// A robot as plain data; a robot file holds the same under the same names.
struct RobotSpec {
    std::string name = "robot";
    std::vector<std::string> modes{};
    std::vector<Command> commands{};
    std::string start{};                              ///< The mode of a start that names none.
    std::map<std::string, std::vector<Cell>> body{};  ///< By mode; modes not named cover their own cell.
    std::optional<std::vector<std::string>> waits{};  ///< Modes in which it can stand still. Unset: all.
    std::optional<Clock> clock{};
    std::optional<std::int64_t> ticks_per_second{};
    std::map<std::string, double> angles{};  ///< Degrees anticlockwise from east; compass names need none.
    std::optional<double> radius{};          ///< Metres; in place of `body`.
    std::vector<Vertex> footprint{};         ///< In place of `body`.
    std::optional<double> resolution{};      ///< Metres per cell that the commands were made for.
    std::optional<Outline> outline{};        ///< Set by a Planner: the shape that it turned into `body`, for pictures.
};

/// Repeats a spec's commands and body, written for east, for all four compass headings. The commands' `from` is
/// ignored; their `to` is the heading after starting east (empty: east).
RobotSpec rotate_to_four_headings(RobotSpec east);

/// Settings for built-in robots and primitives files.
struct RobotOptions {
    std::optional<double> period{};  ///< Seconds; replaces the clock's `every`.
    std::optional<double> radius{};  ///< Metres.
    std::vector<Vertex> footprint{};
    std::optional<double> speed{};           ///< Metres per second.
    std::optional<double> turn_rate{};       ///< Radians per second.
    std::optional<double> turning_radius{};  ///< Metres.
    std::optional<double> resolution{};      ///< Metres per cell.
    bool reverse = false;                    ///< Also drive backwards.
};

struct Motion;

/// A checked, unchanging robot. Copies are cheap.
class Robot {
public:
    /// Throws RobotError.
    explicit Robot(RobotSpec spec);
    /// For commands that depend on the map: its resolution, or the speeds in an SBPL file. `spec` holds the defaults.
    Robot(RobotSpec spec, std::function<RobotSpec(const Map&)> remake) : Robot(std::move(spec)) {
        remake_ = std::move(remake);
    }

    bool depends_on_map() const { return static_cast<bool>(remake_); }
    /// The robot with its commands for this map. A Planner calls it.
    Robot for_map(const Map& map) const { return remake_ ? Robot(remake_(map)) : *this; }

    static Robot builtin(std::string_view name, const RobotOptions& options = {});
    static std::vector<std::string> builtin_names();

    const RobotSpec& spec() const;
    const std::vector<std::string>& modes() const { return spec().modes; }
    const std::vector<Command>& commands() const { return spec().commands; }
    int mode_count() const { return static_cast<int>(modes().size()); }

    /// Ignores letter case, and takes E, S, W and N for the compass names. Throws InputError with the nearest name.
    int mode_index(std::string_view name) const;
    std::span<const Cell> body(int mode) const;
    bool can_wait(int mode) const;
    /// The mode after the clock has struck `count` times.
    int shifted(int mode, std::int64_t count = 1) const;
    /// Radians anticlockwise from east, if the mode has a heading.
    std::optional<double> angle(int mode) const;

private:
    friend const std::vector<Motion>& motions_of(const Robot& robot);

    struct Data;
    std::shared_ptr<const Data> data_;
    std::function<RobotSpec(const Map&)> remake_;
};

}  // namespace gridhelm
