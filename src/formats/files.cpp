#include "gridhelm/files.hpp"

#include <unistd.h>

#include <algorithm>

#include "formats/maps/ros_map.hpp"
#include "formats/maps/sbpl_environment.hpp"
#include "formats/maps/text_maps.hpp"
#include "formats/plans/plan_json.hpp"
#include "formats/robots/nav2_lattice.hpp"
#include "formats/robots/robot_yaml.hpp"
#include "formats/robots/sbpl_primitives.hpp"
#include "formats/tables.hpp"
#include "model/motion.hpp"
#include "model/names.hpp"
#include "robots/body.hpp"

namespace gridhelm {
namespace {

constexpr std::size_t head_bytes = 4096;

bool mentions(std::string_view head, std::string_view word) {
    return head.substr(0, head_bytes).find(word) != std::string_view::npos;
}

bool is_builtin(std::string_view name) {
    return std::ranges::any_of(Robot::builtin_names(),
                               [&](const std::string& known) { return same_name(known, name); });
}

SavedPlan saved_plan(Source source) {
    PlanFile file = read_plan_json(source, nullptr);
    std::optional<Plan> plan = file.whole_plan();
    if (!plan) fail_at(source.name, 0, "expected a 'start', and 'x', 'y' and 'time' in every step");
    return {std::move(*plan), std::move(file.trail)};
}

}  // namespace

Map load_map(const std::string& path, const MapOptions& options) {
    const std::string extension = extension_of(path);
    if (extension == ".pgm" || extension == ".png") {
        const InputFile image(path);
        fail_at(path, 0, "found an image, expected the ROS map's .yaml file, which gives its resolution and origin");
    }
    LineReader lines(path);
    const std::string_view head = lines.peek(head_bytes);
    const bool is_ros = extension == ".yaml" || extension == ".yml" || mentions(head, "image:");
    const bool is_sbpl = extension == ".cfg" || mentions(head, "discretization(cells)");
    if (!is_ros && !is_sbpl) return read_text_map(lines);
    const std::string name(lines.name());
    return is_ros ? parse_ros_map(lines.rest(), name, options.unknown_free, read_file)
                  : parse_sbpl_environment(lines.rest(), name);
}

Map parse_map(std::string_view text) {
    LineReader lines(Source{"<map>", text});
    return read_text_map(lines);
}

Robot load_robot(const std::string& name_or_path, const RobotOptions& options) {
    const std::string& path = name_or_path;
    const bool may_be_name = path != "-" && path.find_first_of("./") == std::string::npos;
    if (may_be_name && (is_builtin(path) || access(path.c_str(), F_OK) != 0)) return Robot::builtin(path, options);

    const std::string text = read_file(path);
    const std::string extension = extension_of(path);
    if (extension == ".mprim" || mentions(text, "resolution_m:")) return parse_sbpl_primitives(text, path, options);
    // JSON is YAML too, so a robot file may end in .json.
    if (text.find("\"lattice_metadata\"") != std::string::npos ||
        (extension == ".json" && text.find("\"commands\"") == std::string::npos)) {
        return parse_nav2_lattice(text, path, options);
    }
    return read_robot_yaml({path, text}, options);
}

Robot parse_robot(std::string_view yaml) { return read_robot_yaml({"<robot>", yaml}, {}); }

Map load_weights(const std::string& path, Map map, std::optional<Coordinates> coordinates) {
    map = read_weights({path, read_file(path)}, Places(map, coordinates));
    return map;
}

std::vector<Closure> load_closures(const std::string& path, const Map& map, std::optional<Coordinates> coordinates) {
    LineReader lines(path);
    return read_closures(lines, Places(map, coordinates));
}

std::string plan_to_json(const Plan& plan, const Map& map, const Robot& robot, std::optional<Coordinates> coordinates) {
    return write_plan_json(plan, Places(map, coordinates), is_fitted(robot) ? robot : with_cell_body(robot, map));
}

SavedPlan plan_from_json(std::string_view json) { return saved_plan({"<plan>", json}); }

void save_plan(const std::string& path, const Plan& plan, const Map& map, const Robot& robot,
               std::optional<Coordinates> coordinates) {
    write_file(path, plan_to_json(plan, map, robot, coordinates));
}

SavedPlan load_plan(const std::string& path) { return saved_plan({path, read_file(path)}); }

}  // namespace gridhelm
