#include <fmt/format.h>

#include "formats/robots/sbpl_primitives.hpp"
#include "formats/text/file_io.hpp"
#include "job.hpp"
#include "model/names.hpp"
#include "model/utf8_text.hpp"

namespace gridhelm::python {
namespace {

template <class... Arguments>
PythonRobot with_recipe(const Robot& robot, nb::handle maker, const Arguments&... arguments) {
    return {robot, robot.depends_on_map() ? nb::make_tuple(maker, nb::make_tuple(arguments...)) : nb::object()};
}

nb::object private_function(const char* name) { return nb::module_::import_("gridhelm._pickling").attr(name); }

PythonRobot builtin(const std::string& name, const RobotOptions& options) {
    return with_recipe(Robot::builtin(name, options), private_function("builtin"), name, options);
}

PythonRobot sbpl_primitives(const nb::bytes& text, const std::string& name, const RobotOptions& options) {
    return with_recipe(parse_sbpl_primitives({text.c_str(), text.size()}, name, options),
                       private_function("sbpl_primitives"), text, name, options);
}

PythonRobot load(const std::string& name_or_path, const RobotOptions& options) {
    const Robot robot = without_gil([&] { return load_robot(name_or_path, options); });
    if (!robot.depends_on_map()) return {robot};
    for (const std::string& name : Robot::builtin_names()) {
        if (same_name(name, name_or_path)) return with_recipe(robot, private_function("builtin"), name, options);
    }
    // The file may not be there when the robot is unpickled.
    const std::string text = read_file(name_or_path);
    return with_recipe(robot, private_function("sbpl_primitives"), nb::bytes(text.data(), text.size()),
                       as_utf8(name_or_path), options);
}

using Mode = Typed<"str | int">;

int number_of(Mode mode, const Robot& robot) {
    if (PyUnicode_Check(mode.object.ptr())) return robot.mode_index(read<std::string>(mode.object));
    return static_cast<int>(read_integer(mode.object, 0, robot.mode_count() - 1, {}));
}

}  // namespace

void bind_robot(nb::module_& module) {
    nb::class_<PythonRobot>(module, "Robot", "A checked, unchanging robot. Modes may be given by name or by number.")
        .def(
            "__init__",
            [](PythonRobot* place, Options<RobotSpec> spec, const nb::kwargs& fields) {
                new (place) PythonRobot{Robot(with_fields(spec, fields))};
            },
            "spec"_a = nb::none(), "fields"_a, "From a RobotSpec, or its fields as keywords. Raises RobotError.")
        .def_static(
            "builtin",
            [](const std::string& name, Options<RobotOptions> options, const nb::kwargs& fields) {
                return builtin(name, with_fields(options, fields));
            },
            "name"_a, "options"_a = nb::none(), "fields"_a, "One of builtin_names(). Keywords: those of RobotOptions.")
        .def_static("builtin_names", Robot::builtin_names, "The names that builtin() takes.")
        .def_prop_ro("spec", &Robot::spec, "A copy, to change and make another robot from.")
        .def_prop_ro("modes", &Robot::modes, "In the order of their numbers.")
        .def_prop_ro("commands", &Robot::commands, "A copy, in the order of Step.index.")
        .def_prop_ro("mode_count", &Robot::mode_count, "The length of `modes`.")
        .def(
            "mode_index", [](const PythonRobot& robot, const std::string& name) { return robot.mode_index(name); },
            "name"_a, "Ignores letter case, and takes E, S, W and N for the compass names.")
        .def(
            "body",
            [](const PythonRobot& robot, Mode mode) {
                const std::span<const Cell> cells = robot.body(number_of(mode, robot));
                return std::vector(cells.begin(), cells.end());
            },
            "mode"_a, "The cells that it covers, as offsets.")
        .def(
            "can_wait", [](const PythonRobot& robot, Mode mode) { return robot.can_wait(number_of(mode, robot)); },
            "mode"_a, "Whether it can stand still.")
        .def(
            "shifted",
            [](const PythonRobot& robot, Mode mode, std::int64_t count) {
                return robot.shifted(number_of(mode, robot), count);
            },
            "mode"_a, "count"_a = 1, "The number of the mode after the clock has struck `count` times.")
        .def(
            "angle", [](const PythonRobot& robot, Mode mode) { return robot.angle(number_of(mode, robot)); }, "mode"_a,
            "Radians anticlockwise from east, if the mode has a heading.")
        .def("depends_on_map", &Robot::depends_on_map, "Whether its commands are made anew for each map.")
        .def(
            "for_map", [](const PythonRobot& robot, const Map& map) { return PythonRobot{robot.for_map(map)}; },
            "map"_a, "The robot with its commands for this map. A Planner calls it.")
        .def(
            "__reduce__",
            [](const PythonRobot& robot) -> nb::object {
                return robot.recipe ? robot.recipe
                                    : nb::make_tuple(nb::type<PythonRobot>(), nb::make_tuple(robot.spec()));
            },
            nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"))
        .def("__repr__", [](const PythonRobot& robot) {
            return fmt::format("<Robot '{}': {} modes, {} commands>", robot.spec().name, robot.mode_count(),
                               robot.commands().size());
        });

    module.def("rotate_to_four_headings", rotate_to_four_headings, "east"_a,
               "Repeats a spec's commands and body, written for east, for all four compass headings.\n\n"
               "A command's `to` is its heading after starting east.");
    module.def(
        "load_robot",
        [](const Path& name_or_path, Options<RobotOptions> options, const nb::kwargs& fields) {
            return load(name_or_path, with_fields(options, fields));
        },
        "name_or_path"_a, "options"_a = nb::none(), "fields"_a,
        "A built-in's name, a robot file, an SBPL .mprim or a Nav2 lattice .json. Keywords: those of RobotOptions.");
    module.def(
        "parse_robot", [](const std::string& yaml) { return PythonRobot{parse_robot(yaml)}; }, "yaml"_a,
        "A robot file, from memory.");
    module.def(
        "robot_to_yaml", [](const PythonRobot& robot) { return robot_to_yaml(robot); }, "robot"_a,
        "A robot file that loads back as the same robot.");
    module.def("_parse_sbpl_primitives", sbpl_primitives);
}

}  // namespace gridhelm::python
