#pragma once

#include <nanobind/ndarray.h>

#include <initializer_list>

#include "convert.hpp"

namespace gridhelm::python {

template <class T>
using Array = nb::ndarray<nb::numpy, T>;

/// A Python object that keeps `value` alive, and where `value` now lies.
template <class T>
std::pair<nb::capsule, T*> owner_of(T value) {
    T* kept = new T(std::move(value));
    return {nb::capsule(kept, [](void* pointer) noexcept { delete static_cast<T*>(pointer); }), kept};
}

/// Hands the values to NumPy without copying them. `Element` has the size of T.
template <class Element, class T>
Array<Element> to_array(std::vector<T> values, std::initializer_list<std::size_t> shape) {
    values.reserve(1);  // NumPy wants an address also for an empty array.
    const auto [owner, kept] = owner_of(std::move(values));
    return Array<Element>(kept->data(), shape, owner);
}

/// NumPy's __array__, for an array that was made for this call.
inline nb::object as_requested(const nb::object& array, nb::handle dtype, nb::handle copy) {
    if (copy.is(Py_False)) throw nb::value_error("this array cannot be had without a copy");
    return dtype.is_none() ? array : array.attr("astype")(dtype, "copy"_a = false);
}

inline constexpr const char* array_signature =
    "def __array__(self, dtype: typing.Any = None, copy: bool | None = None) -> numpy.typing.NDArray[typing.Any]";

}  // namespace gridhelm::python
