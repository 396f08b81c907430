#pragma once

#include "gridhelm/robot.hpp"

/// The built-in robots that move in whole cells. Each is data that a robot file could hold.
namespace gridhelm::grid_robots {

RobotSpec rover();
RobotSpec uva314();
RobotSpec superbot();
RobotSpec octile();
RobotSpec mouse();

}  // namespace gridhelm::grid_robots
