#pragma once

#include "gridhelm/map.hpp"
#include "gridhelm/robot.hpp"

namespace gridhelm {

/// True only if the cost between two cells, in any modes, is the same both ways: a rover, turned round, can drive any
/// route backwards.
bool is_reversible(const Robot& robot, const Map& map);

}  // namespace gridhelm
