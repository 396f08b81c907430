#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/document.hpp"
#include "formats/text/places.hpp"
#include "gridhelm/diagnose.hpp"
#include "gridhelm/files.hpp"

namespace gridhelm {

inline constexpr int plan_file_version = 1;
inline constexpr std::array<std::string_view, 3> coordinates_names{"drawn", "metres", "indices"};

/// A plan file as it is written, perhaps by hand: all but the steps' commands may be left out.
struct PlanFile {
    struct Entry {
        std::string command;
        std::optional<Pose> end{};  ///< Its mode may be empty.
        std::optional<double> time{};
    };

    Status status = Status::ok;
    std::string robot{};
    std::optional<Pose> start{};
    std::vector<Entry> steps{};
    std::vector<Pose> goals{};
    std::vector<Pose> via{};
    std::optional<double> time{};
    std::optional<double> cost{};
    double depart = 0;
    bool stay = false;
    std::optional<Trail> trail{};

    /// Unset unless it has a start, and each step has its end and its time.
    std::optional<Plan> whole_plan() const;
};

/// With `places`, a file made for a map of another size is refused, and a file that does not name its coordinates has
/// theirs.
PlanFile read_plan_json(Source source, const Places* places);

/// `diagnosis` is given for a query without a plan.
std::string write_plan_json(const Plan& plan, const Places& places, const Robot& robot,
                            const Diagnosis* diagnosis = nullptr);

/// In the shape of ROS's nav_msgs/Path.
std::string write_nav_path(const Plan& plan, const Map& map, const Robot& robot);

/// A plan file's "trail": an entry for the start and one for each step. It holds only offsets, so that a plan moved by
/// hand in place or time stays right; it is read as unset if the steps were changed in any other way.
std::string write_trail(const Plan& plan, const Robot& robot);
std::optional<Trail> read_trail(const Node& node, const Plan& plan);

}  // namespace gridhelm
