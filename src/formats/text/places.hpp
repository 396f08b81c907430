#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gridhelm/metric.hpp"

namespace gridhelm {

/// A compass name or its first letter, in any letter case.
std::optional<Direction> direction_named(std::string_view name);
/// The message for any other name; `kind` is what the file calls it.
std::string unknown_direction(std::string_view kind, std::string_view name);

/// Turns the numbers that people give into the planner's cells and modes. Throws InputError without a place.
class Places {
public:
    /// `map` must outlive it. Unset `coordinates` are metres on a map with a frame. Without a robot, modes are kept as
    /// they are written.
    Places(const Map& map, std::optional<Coordinates> coordinates, std::optional<Robot> robot = {});

    const Map& map() const { return *map_; }
    Coordinates coordinates() const { return coordinates_; }
    const std::optional<Robot>& robot() const { return robot_; }
    Places with(Coordinates other) const { return {*map_, other, robot_}; }

    /// May lie off the map.
    Cell cell(double x, double y) const;
    /// The same, but on the map.
    Cell cell_on_map(double x, double y) const;
    /// `mode` is empty, a mode's name, or else a yaw in radians or a heading's index, as the coordinates have it.
    Pose pose(double x, double y, std::string_view mode) const;
    /// What pose() snaps to the lattice. Unset unless the coordinates are metres.
    std::optional<MetricPose> in_metres(double x, double y, std::string_view mode) const;
    /// As the robot spells it; empty for "any".
    std::string mode_named(std::string_view name) const;

private:
    const Map* map_;
    Coordinates coordinates_;
    std::optional<Robot> robot_;
};

}  // namespace gridhelm
