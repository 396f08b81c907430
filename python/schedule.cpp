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
    nb::class_<SharedSchedule>(module, "Schedule",
                               "When cells are closed. Get one from Planner.schedule().\n\n"
                               "A search that is under way in another thread does not see later changes.")
        .def(
            "__init__",
            [](SharedSchedule* place, const Map& map, std::int64_t ticks_per_second) {
                new (place) SharedSchedule{std::make_shared<Schedule>(map, ticks_per_second)};
            },
            "map"_a, "ticks_per_second"_a)
        .def(
            "close",
            [](SharedSchedule& self, Given<Closure> given) {
                const std::vector<Closure> closures = one_or_many(given.object);
                self.to_change().close(closures);
            },
            "closures"_a, "Adds one Closure, or a list of them in any order.")
        .def(
            "validate", [](const SharedSchedule& self, const Closure& closure) { self.current->validate(closure); },
            "closure"_a, "Raises what close() would, and changes nothing.")
        .def(
            "reserve",
            [](SharedSchedule& self, const PythonPlan& given, const PythonRobot& robot, Conflicts conflicts) {
                const Plan plan = given.current();
                return self.to_change().reserve(plan, robot, conflicts);
            },
            "plan"_a, "robot"_a, "conflicts"_a = "swept",
            "Closes the floor that a plan uses, and returns a ticket for release(). `robot` is its planner's robot.")
        .def(
            "reserve",
            [](SharedSchedule& self, const Trail& trail, Conflicts conflicts) {
                return self.to_change().reserve(trail, conflicts);
            },
            "trail"_a, "conflicts"_a = "swept", "The same from a Trail.")
        .def(
            "release", [](SharedSchedule& self, Schedule::Ticket ticket) { self.to_change().release(ticket); },
            "ticket"_a, "Undoes a reservation.")
        .def(
            "empty", [](const SharedSchedule& self) { return self.current->empty(); }, "Whether nothing is closed.")
        .def("__copy__", [](const SharedSchedule& self) { return self; })
        .def("__deepcopy__", [](const SharedSchedule& self, nb::handle /*memo*/) { return self; });

    module.def(
        "trail_of", [](const Plan& plan, const PythonRobot& robot) { return trail_of(plan, robot); }, "plan"_a,
        "robot"_a, "The floor that a plan uses, and when. `robot` is its planner's robot.");
}

}  // namespace gridhelm::python
