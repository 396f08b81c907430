#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridhelm/diagnose.hpp"
#include "gridhelm/planner.hpp"

namespace gridhelm {

enum class PictureFormat : std::uint8_t {
    svg,
    png,
    html,  ///< One self-contained page, with pan and zoom, that replays a plan.
};

/// By the extension of `path`, in any letter case. Throws InputError for any other.
PictureFormat picture_format(std::string_view path);

struct PictureOptions {
    std::string title{};  ///< Empty: the robot's name and the outcome.
    std::vector<Closure> closures{};
    std::vector<Trail> others{};  ///< Other robots.
    /// Why a plan failed. Unset: it is worked out from the plan, the closures and the other robots.
    std::optional<Diagnosis> diagnosis{};
    std::vector<Pose> starts{};  ///< Marked on a field; a plan has its own.
    std::vector<Pose> goals{};   ///< Likewise.
    std::string mode{};          ///< The mode of a field to show. Empty: each cell's least cost.
    std::string caption{};  ///< Under the title. Empty: the plan's figures, or the reason for a failure or a verdict.
};

/// The bytes of a picture of a plan. For a failed plan it shows what blocks and where the robot can get to.
/// The page of a robot with a clock also shows its modes as a shifting panel, with a cursor on the current one.
std::string draw(const Planner& planner, const Plan& plan, PictureFormat format, const PictureOptions& options = {});

/// The bytes of a picture of what Planner::check() found: the legal steps, the verdict, and the place at fault.
std::string draw(const Planner& planner, const Verdict& verdict, PictureFormat format,
                 const PictureOptions& options = {});

/// The bytes of a picture of one of `planner`'s fields, with a colour scale.
std::string draw(const Planner& planner, const Field& field, PictureFormat format, const PictureOptions& options = {});

}  // namespace gridhelm
