#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridhelm/error.hpp"
#include "gridhelm/field.hpp"
#include "gridhelm/map.hpp"
#include "gridhelm/metric.hpp"
#include "gridhelm/plan.hpp"
#include "gridhelm/robot.hpp"
#include "gridhelm/schedule.hpp"

// Every reader throws FileError if it cannot read its file, and otherwise InputError as "FILE:LINE: cause".
// Every writer leaves its file whole or untouched. `coordinates` is how a file names cells; unset, it is metres on a
// map with a frame, and as drawn on any other. Arrays have the top row first, or with Coordinates::indices the bottom.
namespace gridhelm {

/// The system would not open, read or write a file.
class FileError : public InputError {
public:
    FileError(std::string_view action, std::string file_path, int error_number);

    std::string path;
    int code;  ///< As errno.
};

struct MapOptions {
    bool unknown_free = false;  ///< On a ROS map, unknown space is free instead of blocked.
};

/// A MovingAI or League of Robot Runners map, a text grid, a micromouse maze, a ROS map's YAML or an SBPL .cfg.
Map load_map(const std::string& path, const MapOptions& options = {});
/// Any of the first three, from memory.
Map parse_map(std::string_view text);

/// A built-in robot's name, a robot file, an SBPL .mprim or a Nav2 lattice .json.
Robot load_robot(const std::string& name_or_path, const RobotOptions& options = {});
/// A robot file, from memory.
Robot parse_robot(std::string_view yaml);
/// A robot file that loads back as the same robot.
std::string robot_to_yaml(const Robot& robot);

/// `map` with the weights of a .npy ([y, x], or [4, y, x] for leaving east, south, west and north) or a CSV file (a
/// matrix, or rows of x,y,weight[,direction]). A cell that weighs more already keeps its weight.
Map load_weights(const std::string& path, Map map, std::optional<Coordinates> coordinates = {});

/// Rows of x,y,from,to[,every], checked against `map`.
std::vector<Closure> load_closures(const std::string& path, const Map& map,
                                   std::optional<Coordinates> coordinates = {});

/// What a plan file holds.
struct SavedPlan {
    Plan plan;
    /// For Schedule::reserve(). Unset where there is no route, and where the steps were typed or changed by hand.
    std::optional<Trail> trail{};
};

/// A versioned plan file. `map` and `robot` are the Planner's.
std::string plan_to_json(const Plan& plan, const Map& map, const Robot& robot,
                         std::optional<Coordinates> coordinates = {});
SavedPlan plan_from_json(std::string_view json);
void save_plan(const std::string& path, const Plan& plan, const Map& map, const Robot& robot,
               std::optional<Coordinates> coordinates = {});
SavedPlan load_plan(const std::string& path);

/// A NumPy .npy of float64 seconds, shaped [mode, y, x], with infinity where nothing is reached.
void save_field(const std::string& path, const Field& field, std::optional<Coordinates> coordinates = {});

}  // namespace gridhelm
