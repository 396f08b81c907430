#include <fmt/format.h>

#include "arrays.hpp"
#include "job.hpp"

namespace gridhelm::python {
namespace {

constexpr const char* ticks_signature = "def ticks(self) -> numpy.typing.NDArray[numpy.unsignedinteger[typing.Any]]";

/// [mode, y, x].
std::array<std::size_t, 3> state_shape(const Planner& planner) {
    return {planner.robot().modes().size(), static_cast<std::size_t>(planner.map().height()),
            static_cast<std::size_t>(planner.map().width())};
}

template <class Owner>
nb::ndarray<nb::numpy, nb::ro> view_of_ticks(const Owner& shared, std::initializer_list<std::size_t> shape) {
    const TickArray ticks = without_gil([&] { return shared.ticks(); });
    const nb::dlpack::dtype type{static_cast<std::uint8_t>(nb::dlpack::dtype_code::UInt),
                                 static_cast<std::uint8_t>(8 * ticks.bytes_each), 1};
    return {ticks.data, shape, owner_of(shared).first, {}, type};
}

Array<double> costs_of(const PythonField& field) {
    const auto [modes, height, width] = state_shape(field.planner);
    return to_array<double>(without_gil([&] { return field.costs(); }), {modes, height, width});
}

void bind_single_field(nb::module_& module) {
    nb::class_<PythonField>(module, "Field",
                            "The cost to a set of goals, or from a set of starts, for every cell and mode.\n\n"
                            "numpy.asarray(field) gives costs().")
        .def_prop_ro("width", &Field::width, "In cells.")
        .def_prop_ro("height", &Field::height, "In cells.")
        .def_prop_ro("mode_count", &Field::mode_count, "The robot's.")
        .def_prop_ro(
            "ticks_per_second", [](const PythonField& field) { return field.planner.ticks_per_second(); },
            "The unit of ticks().")
        .def(
            "cost",
            [](const PythonField& field, Given<Pose> pose) { return field.cost(pose.get(&field.planner.robot())); },
            "pose"_a, "Seconds, or infinity. With no mode, the least over all modes.")
        .def("costs", costs_of, "A new array of all costs in seconds, shaped [mode, y, x].")
        .def(
            "ticks",
            [](const PythonField& field) {
                const auto [modes, height, width] = state_shape(field.planner);
                return view_of_ticks<Field>(field, {modes, height, width});
            },
            nb::sig(ticks_signature),
            "The same in whole ticks, read-only and without a copy. The dtype's largest value means unreachable.")
        .def(
            "next",
            [](const PythonField& field, Given<Pose> pose) { return field.next(pose.get(&field.planner.robot())); },
            "pose"_a, "On a field to goals: the best first step. None at a goal and where none can be reached.")
        .def(
            "__array__",
            [](const PythonField& field, nb::handle dtype, nb::handle copy) {
                return as_requested(nb::cast(costs_of(field)), dtype, copy);
            },
            "dtype"_a = nb::none(), "copy"_a = nb::none(), nb::sig(array_signature))
        .def("_repr_svg_",
             [](const PythonField& field) {
                 return without_gil([&] { return draw(field.planner, field, PictureFormat::svg, field.marks); });
             })
        .def("__repr__", [](const PythonField& field) {
            return fmt::format("<Field {} x {}, {} modes>", field.width(), field.height(), field.mode_count());
        });
}

void bind_field_set(nb::module_& module) {
    nb::class_<PythonFieldSet>(module, "FieldSet",
                               "One field for each of many goals, holding only the states in which the robot fits.")
        .def_prop_ro("goal_count", &FieldSet::goal_count, "The rows of ticks().")
        .def_prop_ro("state_count", &FieldSet::state_count, "The columns of ticks().")
        .def_prop_ro(
            "ticks_per_second", [](const PythonFieldSet& set) { return set.planner.ticks_per_second(); },
            "The unit of ticks().")
        .def(
            "cost",
            [](const PythonFieldSet& set, std::size_t goal, Given<Pose> pose) {
                return set.cost(goal, pose.get(&set.planner.robot()));
            },
            "goal"_a, "pose"_a, "Seconds from `pose` to goal number `goal`, or infinity.")
        .def(
            "ticks",
            [](const PythonFieldSet& set) {
                return view_of_ticks<FieldSet>(set, {set.goal_count(), set.state_count()});
            },
            nb::sig(ticks_signature),
            "Shaped [goal, state], read-only and without a copy. The dtype's largest value means unreachable.")
        .def(
            "columns",
            [](const PythonFieldSet& set) {
                const auto [modes, height, width] = state_shape(set.planner);
                return Array<const std::int32_t>(set.columns().data(), {modes, height, width},
                                                 owner_of<FieldSet>(set).first);
            },
            "Shaped [mode, y, x]: each state's column in ticks(), or -1 where the robot does not fit.");
}

}  // namespace

void bind_field(nb::module_& module) {
    bind_single_field(module);
    bind_field_set(module);
}

}  // namespace gridhelm::python
