#pragma once

#include <span>
#include <vector>

#include "gridhelm/robot.hpp"

namespace gridhelm {

/// What a command needs of the map. All cells are offsets from its start.
struct Motion {
    int from = 0;
    int to = 0;
    Cell move;
    std::vector<Cell> swept;        ///< Both bodies and `through`; sorted.
    std::vector<Border> walls;      ///< East and south sides that the body covers or crosses; sorted.
    std::vector<Cell> passes;       ///< By the reference point, both ends included; sorted.
    std::vector<Border> crossings;  ///< By the reference point. Through a corner, it leaves its cell both ways.
};

/// The bodies are sorted.
Motion make_motion(const Command& command, int from, int to, std::span<const Cell> first_body,
                   std::span<const Cell> last_body);

inline bool has_metric_body(const RobotSpec& spec) { return spec.radius || !spec.footprint.empty(); }
/// make_motion() only knows how to slide a body along a straight line.
inline bool is_unswept_curve(const Command& command) { return !command.path.empty() && !command.through; }
/// Whether its motions are final: a Planner has nothing to make for the map's resolution, or to turn into cells.
bool is_fitted(const Robot& robot);

/// The east and south sides that lie between two of the sorted `cells`: a body cannot stand astride a wall.
std::vector<Border> inner_borders(std::span<const Cell> cells);

/// In the order of the robot's commands.
const std::vector<Motion>& motions_of(const Robot& robot);

}  // namespace gridhelm
