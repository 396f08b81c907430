#pragma once

#include <memory>

#include "convert.hpp"
#include "gridhelm/gridhelm.hpp"

/// Pairs each plain C++ type with its class in the package.
namespace gridhelm::python {

// clang-format off
template <> struct Convert<Direction> : AsEnum<Direction, "Direction"> {};
template <> struct Convert<Status> : AsEnum<Status, "Status"> {};
template <> struct Convert<Search> : AsEnum<Search, "Search"> {};
template <> struct Convert<Cause> : AsEnum<Cause, "Cause"> {};
template <> struct Convert<Conflicts> : AsEnum<Conflicts, "Conflicts"> {};
template <> struct Convert<Coordinates> : AsEnum<Coordinates, "Coordinates"> {};
template <> struct Convert<PictureFormat> : AsEnum<PictureFormat, "PictureFormat"> {};

template <> struct Convert<Cell> : AsTuple<Cell, "Cell", &Cell::x, &Cell::y> {};
template <> struct Convert<Border> : AsTuple<Border, "Border", &Border::cell, &Border::direction> {};
template <> struct Convert<Step>
    : AsTuple<Step, "Step", &Step::command, &Step::x, &Step::y, &Step::mode, &Step::time, &Step::index> {};
template <> struct Convert<Closure>
    : AsTuple<Closure, "Closure", &Closure::cell, &Closure::from, &Closure::to, &Closure::every> {};
template <> struct Convert<CellChange>
    : AsTuple<CellChange, "CellChange", &CellChange::cell, &CellChange::blocked, &CellChange::weight> {};
template <> struct Convert<Waypoint> : AsTuple<Waypoint, "Waypoint", &Waypoint::x, &Waypoint::y, &Waypoint::angle> {};
template <> struct Convert<Vertex> : AsTuple<Vertex, "Vertex", &Vertex::x, &Vertex::y> {};
template <> struct Convert<Frame> : AsTuple<Frame, "Frame", &Frame::resolution, &Frame::x, &Frame::y, &Frame::yaw> {};
template <> struct Convert<MapHints>
    : AsTuple<MapHints, "MapHints", &MapHints::true_to_scale, &MapHints::inflated, &MapHints::closed_by, &MapHints::speed,
              &MapHints::turn_rate, &MapHints::start_angle, &MapHints::goal_angle> {};
template <> struct Convert<SearchStats>
    : AsTuple<SearchStats, "SearchStats", &SearchStats::name, &SearchStats::runs, &SearchStats::gave_up, &SearchStats::work> {};
template <> struct Convert<MetricPose>
    : AsTuple<MetricPose, "MetricPose", &MetricPose::x, &MetricPose::y, &MetricPose::yaw> {};
template <> struct Convert<TimedPose>
    : AsTuple<TimedPose, "TimedPose", &TimedPose::x, &TimedPose::y, &TimedPose::yaw, &TimedPose::time> {};
template <> struct Convert<Snap> : AsTuple<Snap, "Snap", &Snap::pose, &Snap::snapped, &Snap::distance, &Snap::turn> {};
template <> struct Convert<Tolerance> : AsTuple<Tolerance, "Tolerance", &Tolerance::distance, &Tolerance::turn> {};

template <> struct Convert<Command>
    : AsRecord<Command, "Command", &Command::name, &Command::from, &Command::to, &Command::move, &Command::time,
               &Command::penalty, &Command::through, &Command::passes, &Command::path> {};
template <> struct Convert<Clock> : AsRecord<Clock, "Clock", &Clock::every, &Clock::shift> {};
template <> struct Convert<Outline> : AsRecord<Outline, "Outline", &Outline::radius, &Outline::footprint> {};
template <> struct Convert<RobotSpec>
    : AsRecord<RobotSpec, "RobotSpec", &RobotSpec::name, &RobotSpec::modes, &RobotSpec::commands, &RobotSpec::start,
               &RobotSpec::body, &RobotSpec::waits, &RobotSpec::clock, &RobotSpec::ticks_per_second, &RobotSpec::angles,
               &RobotSpec::radius, &RobotSpec::footprint, &RobotSpec::resolution, &RobotSpec::outline> {};
template <> struct Convert<RobotOptions>
    : AsRecord<RobotOptions, "RobotOptions", &RobotOptions::period, &RobotOptions::radius, &RobotOptions::footprint,
               &RobotOptions::speed, &RobotOptions::turn_rate, &RobotOptions::turning_radius, &RobotOptions::resolution,
               &RobotOptions::reverse> {};
template <> struct Convert<MapOptions> : AsRecord<MapOptions, "MapOptions", &MapOptions::unknown_free> {};
template <> struct Convert<PlannerOptions> : AsRecord<PlannerOptions, "PlannerOptions", &PlannerOptions::slowdown> {};
template <> struct Convert<Answer> : AsRecord<Answer, "Answer", &Answer::status, &Answer::time, &Answer::cost> {};
template <> struct Convert<Verdict>
    : AsRecord<Verdict, "Verdict", &Verdict::legal, &Verdict::step, &Verdict::reason, &Verdict::cell,
               &Verdict::replayed, &Verdict::best, &Verdict::fastest> {};
template <> struct Convert<Diagnosis>
    : AsRecord<Diagnosis, "Diagnosis", &Diagnosis::cause, &Diagnosis::pose, &Diagnosis::cells, &Diagnosis::nearest,
               &Diagnosis::message> {};
template <> struct Convert<Trail::Leg>
    : AsRecord<Trail::Leg, "Leg", &Trail::Leg::time, &Trail::Leg::body, &Trail::Leg::through, &Trail::Leg::crossings> {};
template <> struct Convert<Trail> : AsRecord<Trail, "Trail", &Trail::depart, &Trail::body, &Trail::legs> {};
template <> struct Convert<SavedPlan> : AsRecord<SavedPlan, "SavedPlan", &SavedPlan::plan, &SavedPlan::trail> {};
template <> struct Convert<PictureOptions>
    : AsRecord<PictureOptions, "PictureOptions", &PictureOptions::title, &PictureOptions::closures,
               &PictureOptions::others, &PictureOptions::diagnosis, &PictureOptions::starts, &PictureOptions::goals,
               &PictureOptions::mode, &PictureOptions::caption> {};
// clang-format on

/// The mode may also be None, or a number in the robot's list of modes with -1 for none, as in a row of an array.
template <>
struct Convert<Pose> : AsTuple<Pose, "Pose", &Pose::x, &Pose::y, &Pose::mode> {
    static Pose read(nb::handle object, const Place& place);
};

/// One pose or several.
struct Poses : std::vector<Pose> {};

template <>
struct Convert<Poses> {
    static constexpr auto name = nb::detail::const_name("gridhelm.points.Values");
    static Poses read(nb::handle object, const Place& place);
    static nb::object write(const Poses& poses) { return python::write<std::vector<Pose>>(poses); }
};

/// The rows of an int64 array, read without a Python object for each number. Unset for anything else, and where a row
/// is wrong, so that the general reader may say why.
std::optional<Poses> poses_of_array(nb::handle object, const Place& place);

/// Or the name of a command.
template <>
struct Convert<Instruction> : AsTuple<Instruction, "Instruction", &Instruction::command, &Instruction::wait> {
    static Instruction read(nb::handle object, const Place& place) {
        return PyUnicode_Check(object.ptr()) ? Instruction{read_text(object, place)} : AsTuple::read(object, place);
    }
};

/// A str or a pathlib.Path.
struct Path : std::string {};

template <>
struct Convert<Path> {
    static constexpr auto name = nb::detail::const_name("str | os.PathLike[str]");
    static Path read(nb::handle object, const Place& place);
};

/// Reads the members that have several forms in Python: one goal or a list, and a schedule or None. The schedule is
/// copied under the GIL, so a search sees it as it stood when the search began.
template <>
struct Convert<Query>
    : AsRecord<Query, "Query", &Query::from, &Query::to, &Query::via, &Query::depart, &Query::stay, &Query::schedule> {
    static Query read(nb::handle object, const Place& place);
};

/// None is an empty one.
Schedule schedule_or_none(nb::handle object, const Place& place);

/// Python's Plan.
struct PythonPlan {
    Plan plan;
    std::optional<Planner> planner{};  ///< For a notebook's picture.
    Schedule schedule{};               ///< Likewise.
    nb::object steps{};  ///< Made when first asked for, and from then on the truth: a list may be changed.

    Plan current() const;
};

template <>
struct Convert<Plan> {
    static constexpr auto name = nb::detail::const_name("Plan");
    static Plan read(nb::handle object, const Place& place);
    static nb::object write(const Plan& plan) { return nb::cast(PythonPlan{plan}); }
};

/// Python's Robot.
struct PythonRobot : Robot {
    /// For one that depends on the map, and so is more than its spec: the function and arguments that made it.
    nb::object recipe{};
};

/// Python's Field.
struct PythonField : Field {
    Planner planner;  ///< For a notebook's picture.
    PictureOptions marks;
};

/// Python's FieldSet.
struct PythonFieldSet : FieldSet {
    Planner planner;
};

void bind_map(nb::module_& module);
void bind_robot(nb::module_& module);
void bind_plan(nb::module_& module);
void bind_schedule(nb::module_& module);
void bind_field(nb::module_& module);
void bind_planner(nb::module_& module);
void bind_files(nb::module_& module);
void bind_metric(nb::module_& module);

}  // namespace gridhelm::python

// nanobind has a caster of its own for enums, which only a full specialisation outranks.
namespace nanobind::detail {
// clang-format off
template <> struct type_caster<gridhelm::Direction> : gridhelm::python::Caster<gridhelm::Direction> {};
template <> struct type_caster<gridhelm::Status> : gridhelm::python::Caster<gridhelm::Status> {};
template <> struct type_caster<gridhelm::Cause> : gridhelm::python::Caster<gridhelm::Cause> {};
template <> struct type_caster<gridhelm::Conflicts> : gridhelm::python::Caster<gridhelm::Conflicts> {};
template <> struct type_caster<gridhelm::Coordinates> : gridhelm::python::Caster<gridhelm::Coordinates> {};
template <> struct type_caster<gridhelm::PictureFormat> : gridhelm::python::Caster<gridhelm::PictureFormat> {};
// clang-format on
}  // namespace nanobind::detail
