#include "records.hpp"

namespace gridhelm::python {
namespace {

/// A closure begins with a cell, which begins with a number; a list of them is one level deeper.
std::vector<Closure> one_or_many(nb::handle given) {
    const nb::tuple items = items_of(given, "a closure or a list of closures", {});
    if (items.empty()) return {};
    const nb::tuple first = items_of(items[0], "a closure, which is ((x, y), from_, to, every)", {});
    const bool one = !first.empty() && PySequence_Check(first[0].ptr()) == 0;
    return one ? std::vector{read<Closure>(items)} : read<std::vector<Closure>>(items);
}

}  // namespace

void bind_schedule(nb::module_& module) {
    nb::class_<Schedule>(module, "Schedule",
                         "When cells are closed, to the microsecond. Get one from Planner.schedule().\n\n"
                         "A search that is under way in another thread does not see later changes.")
        .def(nb::init<const Map&>(), "map"_a)
        .def(
            "close", [](Schedule& self, Given<Closure> given) { self.close(one_or_many(given.object)); }, "closures"_a,
            "Adds one Closure, or a list of them in any order.")
        .def("validate", &Schedule::validate, "closure"_a, "Raises what close() would, and changes nothing.")
        .def(
            "reserve",
            [](Schedule& self, const PythonPlan& given, const PythonRobot& robot, Conflicts conflicts) {
                return self.reserve(given.current(), robot, conflicts);
            },
            "plan"_a, "robot"_a, "conflicts"_a = "swept", "Reserves trail_of(plan, robot).")
        .def("reserve", nb::overload_cast<Trail, Conflicts>(&Schedule::reserve), "trail"_a, "conflicts"_a = "swept",
             "Closes the floor that a Planner.trail() uses, and returns a ticket for release().")
        .def("release", &Schedule::release, "ticket"_a, "Undoes a reservation of this schedule's.")
        .def("empty", &Schedule::empty, "Whether nothing is closed.")
        .def("__copy__", [](const Schedule& self) { return self; })
        .def("__deepcopy__", [](const Schedule& self, nb::handle /*memo*/) { return self; });

    module.def(
        "trail_of", [](const Plan& plan, const PythonRobot& robot) { return trail_of(plan, robot); }, "plan"_a,
        "robot"_a, "Planner.trail() for those who hold only the planner's `robot`.");
}

}  // namespace gridhelm::python
