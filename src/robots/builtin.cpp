#include <array>

#include "gridhelm/error.hpp"
#include "gridhelm/robot.hpp"
#include "model/names.hpp"
#include "robots/grid_robots.hpp"
#include "robots/options.hpp"
#include "robots/wheeled.hpp"

namespace gridhelm {
namespace {

/// Has one of the two makers.
struct Builtin {
    std::string_view name;
    RobotSpec (*make_on_grid)() = nullptr;
    RobotSpec (*make_lattice)(double resolution, const RobotOptions& options) = nullptr;
};

constexpr std::array<Builtin, 7> builtins{{{"rover", grid_robots::rover},
                                           {"uva314", grid_robots::uva314},
                                           {"superbot", grid_robots::superbot},
                                           {"octile", grid_robots::octile},
                                           {"mouse", grid_robots::mouse},
                                           {"diff-drive", nullptr, wheeled::diff_drive},
                                           {"car", nullptr, wheeled::car}}};

Robot lattice_robot(const Builtin& builtin, const RobotOptions& options) {
    const auto at_resolution = [make = builtin.make_lattice, options](double resolution) {
        require_positive_option(resolution, "--resolution", "metres");
        RobotSpec spec = make(resolution, options);
        apply_options(spec, options, /*is_lattice=*/true);
        return spec;
    };
    if (options.resolution) return Robot(at_resolution(*options.resolution));
    return {at_resolution(wheeled::default_resolution), [at_resolution](const Map& map) {
                return at_resolution(map.frame ? map.frame->resolution : wheeled::default_resolution);
            }};
}

}  // namespace

std::vector<std::string> Robot::builtin_names() {
    std::vector<std::string> names;
    for (const Builtin& builtin : builtins) names.emplace_back(builtin.name);
    return names;
}

Robot Robot::builtin(std::string_view name, const RobotOptions& options) {
    for (const Builtin& builtin : builtins) {
        if (!same_name(builtin.name, name)) continue;
        if (builtin.make_lattice != nullptr) return lattice_robot(builtin, options);
        RobotSpec spec = builtin.make_on_grid();
        apply_options(spec, options);
        return Robot(std::move(spec));
    }
    throw InputError(unknown_name("built-in robot", name, builtin_names()));
}

}  // namespace gridhelm
