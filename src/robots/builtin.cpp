#include <array>

#include "gridhelm/error.hpp"
#include "gridhelm/robot.hpp"
#include "model/names.hpp"
#include "robots/grid_robots.hpp"

namespace gridhelm {
namespace {

struct Builtin {
    std::string_view name;
    RobotSpec (*make)();
};

constexpr std::array<Builtin, 5> builtins{{{"rover", grid_robots::rover},
                                           {"uva314", grid_robots::uva314},
                                           {"superbot", grid_robots::superbot},
                                           {"octile", grid_robots::octile},
                                           {"mouse", grid_robots::mouse}}};

}  // namespace

std::vector<std::string> Robot::builtin_names() {
    std::vector<std::string> names;
    for (const Builtin& builtin : builtins) names.emplace_back(builtin.name);
    return names;
}

Robot Robot::builtin(std::string_view name, const RobotOptions& options) {
    for (const Builtin& builtin : builtins) {
        if (!same_name(builtin.name, name)) continue;
        RobotSpec spec = builtin.make();
        if (spec.clock && options.period) spec.clock->every = *options.period;
        return Robot(std::move(spec));
    }
    throw InputError(unknown_name("built-in robot", name, builtin_names()));
}

}  // namespace gridhelm
