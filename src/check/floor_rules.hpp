#pragma once

#include <optional>
#include <string>

#include "gridhelm/map.hpp"
#include "gridhelm/robot.hpp"
#include "model/motion.hpp"

namespace gridhelm {

/// Why something is not allowed.
struct Fault {
    std::string reason;
    std::optional<Cell> cell{};  ///< What `reason` calls "the cell".
};

/// The checker's reading of a map, one cell at a time. The searches do not use it.
class FloorRules {
public:
    FloorRules(const Map& map, const Robot& robot) : map_(map), robot_(robot) {}

    std::optional<Fault> standing(Cell at, int mode) const;
    std::optional<Fault> moving(Cell at, const Motion& motion) const;
    double weight(Cell at, const Motion& motion) const;

private:
    std::optional<Fault> on_floor(Cell at, std::span<const Cell> body, std::span<const Border> walls,
                                  std::span<const Cell> passes) const;

    const Map& map_;
    const Robot& robot_;
};

}  // namespace gridhelm
