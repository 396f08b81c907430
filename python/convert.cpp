#include "convert.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gridhelm/error.hpp"
#include "model/names.hpp"

namespace gridhelm::python {
namespace {

std::string complaint(nb::handle found, std::string_view expected, const Place& place) {
    const nb::str shown(nb::module_::import_("reprlib").attr("repr")(found));
    const std::string where = place.field ? fmt::format("{}.{}: ", place.type, nb::str(place.field).c_str()) : "";
    return fmt::format("{}expected {}, found {}", where, expected, shown.c_str());
}

nb::object checked(PyObject* result) {
    if (result == nullptr) throw nb::python_error();
    return nb::steal(result);
}

}  // namespace

void refuse(nb::handle found, std::string_view expected, const Place& place) {
    throw nb::type_error(complaint(found, expected, place).c_str());
}

nb::object package_member(const char* name) { return nb::module_::import_("gridhelm").attr(name); }

nb::tuple items_of(nb::handle object, std::string_view expected, const Place& place) {
    if (PyTuple_Check(object.ptr())) return nb::borrow<nb::tuple>(object);
    if (!PyList_Check(object.ptr())) {
        // NumPy makes its own lists many times faster than it hands out rows. A data frame would give its columns.
        if (nb::hasattr(object, "to_numpy")) return items_of(object.attr("to_numpy")(), expected, place);
        if (nb::hasattr(object, "tolist")) return items_of(object.attr("tolist")(), expected, place);
        const bool is_text = PyUnicode_Check(object.ptr()) || PyBytes_Check(object.ptr());
        if (is_text || PyDict_Check(object.ptr()) || !nb::hasattr(object, "__iter__")) refuse(object, expected, place);
    }
    return nb::borrow<nb::tuple>(checked(PySequence_Tuple(object.ptr())));
}

double read_number(nb::handle object, const Place& place) {
    const double value = PyFloat_AsDouble(object.ptr());
    if (value == -1 && PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        refuse(object, "a number", place);
    }
    return value;
}

std::int64_t read_integer(nb::handle object, std::int64_t low, std::int64_t high, const Place& place) {
    constexpr double exact = 0x1p53;
    const double value = read_number(object, place);
    if (value != std::floor(value)) throw InputError(complaint(object, "a whole number", place));
    if (value < std::max<double>(low, -exact) || value > std::min<double>(high, exact)) {
        throw InputError(complaint(object, fmt::format("a number from {} to {}", low, high), place));
    }
    return static_cast<std::int64_t>(value);
}

std::string read_text(nb::handle object, const Place& place) {
    if (!PyUnicode_Check(object.ptr())) refuse(object, "a string", place);
    Py_ssize_t size = 0;
    const char* text = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
    if (text == nullptr) throw nb::python_error();
    return {text, static_cast<std::size_t>(size)};
}

nb::object write_text(std::string_view text) {
    return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

EnumClass::EnumClass(const char* name) : name_(name) {
    for (const nb::handle member : package_member(name)) {
        members_.push_back(member);
        names_.push_back(read_text(member, {}));
    }
}

std::size_t EnumClass::index_of(nb::handle object, const Place& place) const {
    const std::string text = read_text(object, place);
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if (same_name(names_[i], text)) return i;
    }
    throw InputError(unknown_name(name_, text, names_));
}

RecordClass::RecordClass(const char* name, std::size_t field_count)
    : name_(name), class_(package_member(name).release()), is_tuple_(nb::hasattr(class_, "_fields")) {
    std::string names;
    for (const nb::handle field : nb::getattr(class_, "__match_args__")) {
        names += (names.empty() ? "" : ", ") + read_text(field, {});
        fields_.push_back(field);
    }
    if (fields_.size() != field_count) throw std::logic_error(fmt::format("{} has other fields in C++", name));
    const nb::object defaults = class_.attr(is_tuple_ ? "__new__" : "__init__").attr("__defaults__");
    required_ = field_count - (defaults.is_none() ? 0 : nb::len(defaults));
    expected_ = is_tuple_ ? fmt::format("({})", names) : fmt::format("a {}", name);
}

nb::tuple RecordClass::values_of(nb::handle object, const Place& place) const {
    if (!is_tuple_ && nb::isinstance(object, class_)) {
        nb::list values;
        for (const nb::handle field : fields_) values.append(object.attr(field));
        return nb::tuple(values);
    }
    nb::tuple values = items_of(object, expected_, place);
    if (values.size() < required_ || values.size() > fields_.size()) refuse(object, expected_, place);
    return values;
}

nb::object RecordClass::make(const nb::tuple& values) const {
    if (!is_tuple_) return checked(PyObject_Call(class_.ptr(), values.ptr(), nullptr));
    // Skips the named tuple's own constructor, which is written in Python.
    return checked(
        PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(class_.ptr()), nb::make_tuple(values).ptr(), nullptr));
}

nb::object RecordClass::with_fields(nb::handle options, const nb::kwargs& fields) const {
    if (options.is_none()) return class_(**fields);
    if (!nb::isinstance(options, class_)) refuse(options, expected_, {});
    return fields.empty() ? nb::borrow(options)
                          : nb::module_::import_("dataclasses").attr("replace")(options, **fields);
}

}  // namespace gridhelm::python
