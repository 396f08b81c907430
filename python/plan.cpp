#include <fmt/format.h>

#include "job.hpp"

namespace gridhelm::python {
namespace {

template <auto Member>
void def_member(nb::class_<PythonPlan>& plans, const char* name, const char* doc) {
    using T = std::remove_cvref_t<decltype(Plan{}.*Member)>;
    plans.def_prop_rw(
        name, [](const PythonPlan& self) { return self.plan.*Member; },
        [](PythonPlan& self, T value) { self.plan.*Member = std::move(value); }, doc);
}

nb::tuple values_of(const PythonPlan& self) {
    const Plan plan = self.current();
    return nb::make_tuple(plan.status, plan.time, plan.cost, plan.start, plan.steps, plan.goals, plan.via, plan.depart,
                          plan.stay);
}

nb::object notebook_picture(const PythonPlan& self) {
    if (!self.planner) return nb::none();
    const Plan plan = self.current();
    const Planner& planner = *self.planner;
    return write(run_job({}, [&](const Run& run) {
        PictureOptions options;
        if (!self.schedule.empty()) {
            const Query query{plan.start, plan.goals, plan.via, plan.depart, plan.stay, self.schedule};
            options.diagnosis = diagnose(planner, query, plan.status, Coordinates::drawn, run);
        }
        return draw(planner, plan, PictureFormat::svg, options);
    }));
}

}  // namespace

void bind_plan(nb::module_& module) {
    nb::class_<PythonPlan> plans(module, "Plan", "The answer to a query, with its steps. True if there is a route.");
    plans.def(
        "__init__",
        [](PythonPlan* place, Status status, double time, double cost, Pose start, std::vector<Step> steps,
           std::vector<Pose> goals, std::vector<Pose> via, double depart, bool stay) {
            new (place) PythonPlan{{{status, time, cost},
                                    std::move(start),
                                    std::move(steps),
                                    std::move(goals),
                                    std::move(via),
                                    depart,
                                    stay}};
        },
        "status"_a, "time"_a, "cost"_a, "start"_a, "steps"_a, "goals"_a = nb::tuple(), "via"_a = nb::tuple(),
        "depart"_a = 0.0, "stay"_a = false, "A plan made elsewhere, to check, draw or reserve.");
    def_member<&Plan::status>(plans, "status", "A Status, which equals its name.");
    def_member<&Plan::time>(plans, "time", "The clock on arrival in seconds, the departure included; or infinity.");
    def_member<&Plan::cost>(plans, "cost", "What was minimised. Without weights and penalties, `time`.");
    def_member<&Plan::start>(plans, "start", "With its mode, when there is a plan.");
    def_member<&Plan::goals>(plans, "goals", "The query's.");
    def_member<&Plan::via>(plans, "via", "The query's.");
    def_member<&Plan::depart>(plans, "depart", "Seconds.");
    def_member<&Plan::stay>(plans, "stay", "The query's.");
    plans
        .def_prop_rw(
            "steps",
            [](PythonPlan& self) {
                if (!self.steps) self.steps = write(self.plan.steps);
                return self.steps;
            },
            [](PythonPlan& self, const std::vector<Step>& steps) { self.steps = write(steps); },
            nb::for_getter(nb::sig("def steps(self) -> list[gridhelm.points.Step]")),
            "Each command, with the state and the clock at its end.")
        .def("__bool__", [](const PythonPlan& self) { return static_cast<bool>(self.plan); })
        .def(
            "__eq__",
            [](const PythonPlan& self, const PythonPlan& other) { return values_of(self).equal(values_of(other)); },
            nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
        .def(
            "__reduce__",
            [](const PythonPlan& self) { return nb::make_tuple(nb::type<PythonPlan>(), values_of(self)); },
            nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"))
        .def("_repr_svg_", notebook_picture, nb::sig("def _repr_svg_(self) -> str | None"))
        .def("__repr__", [](const PythonPlan& self) {
            if (!self.plan) return fmt::format("<Plan {}>", to_string(self.plan.status));
            return fmt::format("<Plan ok: {} s, {} steps>", self.plan.time,
                               self.steps ? nb::len(self.steps) : self.plan.steps.size());
        });
}

}  // namespace gridhelm::python
