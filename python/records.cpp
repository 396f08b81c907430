#include "records.hpp"

namespace gridhelm::python {

Pose Convert<Pose>::read(nb::handle object, const Place& place) {
    const RecordClass& record = python_class();
    const nb::tuple values = record.values_of(object, place);
    Pose pose{python::read<int>(values[0], record.place_of(0, place)),
              python::read<int>(values[1], record.place_of(1, place))};
    const nb::handle mode = values.size() > 2 ? nb::handle(values[2]) : nb::handle(Py_None);
    if (mode.is_none()) return pose;
    if (place.robot == nullptr || PyUnicode_Check(mode.ptr())) {
        pose.mode = read_text(mode, record.place_of(2, place));
    } else if (const auto index = read_integer(mode, -1, place.robot->mode_count() - 1, record.place_of(2, place));
               index >= 0) {
        pose.mode = place.robot->modes()[index];
    }
    return pose;
}

Poses Convert<Poses>::read(nb::handle object, const Place& place) {
    const nb::tuple items = items_of(object, "a pose or a list of poses", place);
    const bool one = items.size() > 0 && PySequence_Check(items[0].ptr()) == 0;
    return {one ? std::vector{python::read<Pose>(items, place)} : python::read<std::vector<Pose>>(items, place)};
}

Path Convert<Path>::read(nb::handle object, const Place& /*place*/) {
    PyObject* encoded = nullptr;
    if (PyUnicode_FSConverter(object.ptr(), &encoded) == 0) throw nb::python_error();
    return {nb::steal<nb::bytes>(encoded).c_str()};
}

HeldSchedule Convert<HeldSchedule>::read(nb::handle object, const Place& place) {
    if (object.is_none()) return nullptr;
    if (!nb::isinstance<SharedSchedule>(object)) refuse(object, "a Schedule", place);
    return nb::cast<SharedSchedule&>(object).current;
}

Plan PythonPlan::current() const {
    Plan copy = plan;
    if (steps) copy.steps = read<std::vector<Step>>(steps);
    return copy;
}

Plan Convert<Plan>::read(nb::handle object, const Place& place) {
    if (!nb::isinstance<PythonPlan>(object)) refuse(object, "a Plan", place);
    return nb::cast<const PythonPlan&>(object).current();
}

}  // namespace gridhelm::python
