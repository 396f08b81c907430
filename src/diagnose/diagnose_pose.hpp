#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gridhelm/diagnose.hpp"

namespace gridhelm {

/// Explains what is wrong with one pose. `role` is what the query calls it: "start", "goal" or "stop".
class PoseDiagnoser {
public:
    PoseDiagnoser(const Planner& planner, Coordinates coordinates)
        : planner_(planner), map_(planner.map()), robot_(planner.robot()), coordinates_(coordinates) {}

    Diagnosis outside(const Pose& pose, std::string_view role) const;
    Diagnosis blocked(const Pose& pose, std::string_view role) const;

    /// The blocked cells under the body, nearest first; with no mode, in the mode that has fewest.
    std::vector<Cell> hits(const Pose& pose) const;

    std::string text(const Pose& pose) const { return pose_text(map_, robot_, pose, coordinates_); }
    std::string text(Cell cell) const { return text(Pose{cell.x, cell.y}); }

private:
    std::optional<Pose> nearest_fit(const Pose& pose) const;
    std::optional<Pose> fit_at(Cell cell, const Pose& wanted) const;
    std::string obstruction(const Pose& pose, const std::vector<Cell>& cells) const;

    const Planner& planner_;
    const Map& map_;
    const Robot& robot_;
    Coordinates coordinates_;
};

}  // namespace gridhelm
