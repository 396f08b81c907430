#include "records.hpp"

#include <nanobind/ndarray.h>

#include <utility>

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

std::optional<Poses> poses_of_array(nb::handle object, const Place& place) {
    nb::ndarray<const std::int64_t, nb::ndim<2>, nb::device::cpu> rows;
    if (place.robot == nullptr || PyObject_CheckBuffer(object.ptr()) == 0 || !nb::try_cast(object, rows, false) ||
        (rows.shape(1) != 2 && rows.shape(1) != 3)) {
        return std::nullopt;
    }
    const std::vector<std::string>& modes = place.robot->modes();
    Poses poses;
    poses.reserve(rows.shape(0));
    for (std::size_t i = 0; i < rows.shape(0); ++i) {
        const std::int64_t mode = rows.shape(1) == 3 ? rows(i, 2) : -1;
        if (!std::in_range<int>(rows(i, 0)) || !std::in_range<int>(rows(i, 1)) || mode < -1 ||
            mode >= std::ssize(modes)) {
            return std::nullopt;
        }
        poses.push_back({static_cast<int>(rows(i, 0)), static_cast<int>(rows(i, 1)), mode < 0 ? "" : modes[mode]});
    }
    return poses;
}

Poses Convert<Poses>::read(nb::handle object, const Place& place) {
    if (std::optional<Poses> poses = poses_of_array(object, place)) return std::move(*poses);
    const nb::tuple items = items_of(object, "a pose or a list of poses", place);
    const bool one = !items.empty() && PySequence_Check(items[0].ptr()) == 0;
    return {one ? std::vector{python::read<Pose>(items, place)} : python::read<std::vector<Pose>>(items, place)};
}

Path Convert<Path>::read(nb::handle object, const Place& /*place*/) {
    PyObject* encoded = nullptr;
    if (PyUnicode_FSConverter(object.ptr(), &encoded) == 0) throw nb::python_error();
    return {nb::steal<nb::bytes>(encoded).c_str()};
}

Schedule schedule_or_none(nb::handle object, const Place& place) {
    if (object.is_none()) return {};
    if (!nb::isinstance<Schedule>(object)) refuse(object, "a Schedule", place);
    return nb::cast<const Schedule&>(object);
}

Query Convert<Query>::read(nb::handle object, const Place& place) {
    const RecordClass& record = python_class();
    const nb::tuple values = record.values_of(object, place);
    const auto field = [&]<class T>(std::size_t number, T fallback) {
        return number < values.size() ? python::read<T>(values[number], record.place_of(number, place)) : fallback;
    };
    constexpr std::size_t last = 5;
    return {field(0, Pose{}),
            field(1, Poses{}),
            field(2, std::vector<Pose>{}),
            field(3, 0.0),
            field(4, false),
            last < values.size() ? schedule_or_none(values[last], record.place_of(last, place)) : Schedule()};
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
