#include "robots/options.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gridhelm/error.hpp"
#include "robots/shape.hpp"

namespace gridhelm {

void require_resolution(const RobotSpec& spec, double resolution, std::string_view whose) {
    // Maps and primitives that passed through 32-bit floats differ in the eighth digit.
    if (!spec.resolution || std::abs(*spec.resolution - resolution) <= 1e-6 * resolution) return;
    throw InputError(
        fmt::format("robot '{}' was made for a resolution of {:.7g} m, but {} is {:.7g} m; use primitives "
                    "made for that, or the built-in diff-drive or car, which fit any map",
                    spec.name, *spec.resolution, whose, resolution));
}

void require_positive_option(std::optional<double> value, std::string_view flag, std::string_view unit) {
    if (!value || (*value > 0 && std::isfinite(*value))) return;
    throw InputError(fmt::format("{} is {}, expected a number of {} above 0", flag, *value, unit));
}

void refuse_option(bool is_given, std::string_view flag, const RobotSpec& spec, std::string_view since) {
    if (is_given) throw InputError(fmt::format("{} does not apply to robot '{}', {}", flag, spec.name, since));
}

void apply_options(RobotSpec& spec, const RobotOptions& options, bool is_lattice) {
    if (!is_lattice) {
        constexpr std::string_view since = "whose commands and times are fixed; diff-drive and car take it";
        refuse_option(options.speed.has_value(), "--speed", spec, since);
        refuse_option(options.turn_rate.has_value(), "--turn-rate", spec, since);
        refuse_option(options.turning_radius.has_value(), "--turning-radius", spec, since);
        refuse_option(options.reverse, "--reverse", spec, since);
    }
    refuse_option(options.period && !spec.clock, "--period", spec, "which has no clock");
    require_positive_option(options.period, "--period", "seconds");
    if (options.period) spec.clock->every = *options.period;

    require_positive_option(options.resolution, "--resolution", "metres");
    if (options.resolution) {
        require_resolution(spec, *options.resolution, "--resolution");
        spec.resolution = options.resolution;
    }

    if (options.radius && !options.footprint.empty()) throw InputError("give --radius or --footprint, not both");
    if (options.radius || !options.footprint.empty()) {
        spec.body.clear();
        spec.radius = options.radius;
        spec.footprint = options.footprint;
    }
    if (!spec.footprint.empty()) require_simple_footprint(spec.footprint);
}

}  // namespace gridhelm
