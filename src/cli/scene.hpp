#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "formats/text/pose_reader.hpp"
#include "gridhelm/draw.hpp"
#include "gridhelm/planner.hpp"

namespace gridhelm::cli {

/// How far a pose was moved to the centre of a cell and to a heading.
struct Snapping {
    double distance = 0;  ///< Metres.
    double turn = 0;      ///< Radians.
};

struct Goals {
    std::vector<Pose> poses;
    std::optional<Diagnosis> missed{};  ///< Set if goals were given, and no pose lies within --tolerance of any.
};

/// The map, the robot and the schedule that a command line describes, ready for queries.
class Scene {
public:
    explicit Scene(const Arguments& arguments);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    const Planner& planner() const { return planner_; }
    const Map& map() const { return planner_.map(); }
    const Robot& robot() const { return planner_.robot(); }
    const Places& places() const { return places_; }
    /// Whether a later departure can change more than the clock.
    bool changes_with_time() const { return schedule_ || robot().spec().clock; }

    /// The poses of a flag. Says how each was snapped.
    std::vector<Pose> poses(std::string_view flag, const std::vector<std::string>& texts) const;
    /// Those of --to, else the map's own, each with all that --tolerance allows in its place.
    Goals goals() const;
    /// Adds none if no pose keeps --tolerance.
    void add_goal(const GivenPose& goal, std::vector<Pose>& goals) const;
    /// With the schedule, departure and stay, but no pose.
    Query blank_query() const;
    /// --from, else the map's own start.
    Pose start() const;

    /// As it would be typed.
    std::string text_of(const Pose& pose) const;
    /// How far the pose lies from the one asked for; zeros unless that was in metres.
    Snapping snapping_of(const GivenPose& given) const;

    /// Writes --picture, if given, with the closures and the other robots.
    void save_picture(const Plan& plan, const std::optional<Diagnosis>& diagnosis = {}) const;
    void save_picture(const Verdict& verdict, std::string caption) const;

private:
    GivenPose given_pose(std::string_view flag, const std::string& text) const;
    Trail trail_in(const std::string& path) const;

    const Arguments& arguments_;
    Planner planner_;
    Places places_;
    std::optional<Schedule> schedule_;
    PictureOptions scenery_;
};

/// The most that any of a file's poses was snapped, as one note.
class SnapSummary {
public:
    void add(const Scene& scene, const GivenPose& given);
    void report() const;

private:
    Snapping most_;
};

/// Throws LimitError if the search gave up, since that is neither a plan nor a proof that there is none.
void require_verdict(Status status);

}  // namespace gridhelm::cli
