#pragma once

#include <nanobind/nanobind.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "gridhelm/robot.hpp"

/// Copies plain data between C++ and Python. Unlike nanobind's own casters, it says which value was wrong and why.
namespace gridhelm::python {

namespace nb = nanobind;
using namespace nb::literals;

/// Where a value is being read, for messages; and the robot whose modes may be given by number.
struct Place {
    const char* type = nullptr;
    nb::handle field{};
    const Robot* robot = nullptr;
};

/// Specialisations have `name` (for signatures), `T read(nb::handle, const Place&)` and `nb::object write(const T&)`.
template <class T>
struct Convert;

template <class T>
T read(nb::handle object, const Place& place = {}) {
    return Convert<T>::read(object, place);
}

template <class T>
nb::object write(const T& value) {
    return Convert<T>::write(value);
}

[[noreturn]] void refuse(nb::handle found, std::string_view expected, const Place& place);
/// A name of the package `gridhelm`.
nb::object package_member(const char* name);
/// The items of any iterable but text and dicts.
nb::tuple items_of(nb::handle object, std::string_view expected, const Place& place);

std::int64_t read_integer(nb::handle object, std::int64_t low, std::int64_t high, const Place& place);
double read_number(nb::handle object, const Place& place);
std::string read_text(nb::handle object, const Place& place);
nb::object write_text(std::string_view text);

template <class T>
    requires std::is_arithmetic_v<T>
struct Convert<T> {
    static constexpr auto name = nb::detail::make_caster<T>::Name;

    static T read(nb::handle object, const Place& place) {
        if constexpr (std::is_same_v<T, bool>) {
            return read_number(object, place) != 0;
        } else if constexpr (std::is_integral_v<T>) {
            constexpr auto high = std::min<std::uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
            return static_cast<T>(read_integer(object, std::numeric_limits<T>::min(), high, place));
        } else {
            return read_number(object, place);
        }
    }
    static nb::object write(T value) { return nb::cast(value); }
};

template <>
struct Convert<std::string> {
    static constexpr auto name = nb::detail::const_name("str");
    static constexpr auto read = read_text;
    static constexpr auto write = write_text;
};

template <class T>
struct Convert<std::optional<T>> {
    // nanobind adds it to an argument that allows None.
    static constexpr auto name = Convert<T>::name + nb::detail::io_name("", " | None");

    static std::optional<T> read(nb::handle object, const Place& place) {
        return object.is_none() ? std::nullopt : std::optional(python::read<T>(object, place));
    }
    static nb::object write(const std::optional<T>& value) { return value ? python::write(*value) : nb::none(); }
};

template <class T>
struct Convert<std::vector<T>> {
    static constexpr auto name =
        nb::detail::io_name("collections.abc.Iterable[", "list[") + Convert<T>::name + nb::detail::const_name("]");

    static std::vector<T> read(nb::handle object, const Place& place) {
        const nb::tuple items = items_of(object, "a list", place);
        std::vector<T> values;
        values.reserve(items.size());
        for (const nb::handle item : items) values.push_back(python::read<T>(item, place));
        return values;
    }
    static nb::object write(const std::vector<T>& values) {
        nb::list items;
        for (const T& value : values) items.append(python::write(value));
        return items;
    }
};

template <class T>
struct Convert<std::map<std::string, T>> {
    static constexpr auto name = nb::detail::const_name("dict[str, ") + Convert<T>::name + nb::detail::const_name("]");

    static std::map<std::string, T> read(nb::handle object, const Place& place) {
        if (!nb::hasattr(object, "items")) refuse(object, "a dict", place);
        std::map<std::string, T> values;
        for (const nb::handle item : items_of(object.attr("items")(), "a dict", place)) {
            values[read_text(nb::object(item[0]), place)] = python::read<T>(nb::object(item[1]), place);
        }
        return values;
    }
    static nb::object write(const std::map<std::string, T>& values) {
        nb::dict items;
        for (const auto& [key, value] : values) items[write_text(key)] = python::write(value);
        return items;
    }
};

/// A class's name, as a template argument.
template <std::size_t Size>
struct ClassLabel {
    char text[Size];
    constexpr ClassLabel(const char (&given)[Size]) { std::copy_n(given, Size, text); }
    constexpr auto in(auto module) const { return module + nb::detail::const_name(text); }
};

/// Under the GIL, in place of a static's own lock: making the value runs Python, which may hand the GIL to a thread
/// that would then wait on that lock for ever.
template <class T, class... Arguments>
const T& made_once(const T*& kept, Arguments... arguments) {
    if (kept == nullptr) kept = new T(arguments...);
    return *kept;
}

/// One of the package's enums, whose members stand in the order of the C++ values.
class EnumClass {
public:
    explicit EnumClass(const char* name);
    std::size_t index_of(nb::handle object, const Place& place) const;
    nb::object member(std::size_t index) const { return nb::borrow(members_.at(index)); }

private:
    const char* name_;
    std::vector<nb::handle> members_;
    std::vector<std::string> names_;
};

template <class T, ClassLabel ClassName>
struct AsEnum {
    static constexpr auto name =
        ClassName.in(nb::detail::const_name("gridhelm.enums.")) + nb::detail::io_name(" | str", "");

    static const EnumClass& python_class() {
        static const EnumClass* found = nullptr;
        return made_once(found, ClassName.text);
    }
    static T read(nb::handle object, const Place& place) {
        return static_cast<T>(python_class().index_of(object, place));
    }
    static nb::object write(T value) { return python_class().member(static_cast<std::size_t>(value)); }
};

/// One of the package's named tuples or dataclasses, whose fields stand in the order of the C++ members.
class RecordClass {
public:
    RecordClass(const char* name, std::size_t field_count);

    /// The values of an instance's fields, or of a sequence that gives at least those without a default.
    nb::tuple values_of(nb::handle object, const Place& place) const;
    nb::object make(const nb::tuple& values) const;
    Place place_of(std::size_t field, const Place& outer) const { return {name_, fields_[field], outer.robot}; }
    /// `options`, which may be None, with `fields` in place of its own.
    nb::object with_fields(nb::handle options, const nb::kwargs& fields) const;

private:
    const char* name_;
    nb::handle class_;
    bool is_tuple_;
    std::vector<nb::handle> fields_;
    std::size_t required_ = 0;
    std::string expected_;
};

template <class T, ClassLabel ClassName, auto... Members>
struct AsRecord {
    static constexpr auto name = ClassName.in(nb::detail::const_name("gridhelm.records."));

    static const RecordClass& python_class() {
        static const RecordClass* found = nullptr;
        return made_once(found, ClassName.text, sizeof...(Members));
    }
    static T read(nb::handle object, const Place& place) {
        const RecordClass& record = python_class();
        const nb::tuple values = record.values_of(object, place);
        T value{};
        std::size_t field = 0;
        const auto read_next = [&]<class Member>(Member& member) {
            if (field < values.size()) member = python::read<Member>(values[field], record.place_of(field, place));
            ++field;
        };
        (read_next(value.*Members), ...);
        return value;
    }
    static nb::object write(const T& value) {
        return python_class().make(nb::make_tuple(python::write(value.*Members)...));
    }
};

template <class T, ClassLabel ClassName, auto... Members>
struct AsTuple : AsRecord<T, ClassName, Members...> {
    static constexpr auto name =
        ClassName.in(nb::detail::const_name("@gridhelm.points.Values@gridhelm.points.")) + nb::detail::const_name("@");
};

/// An argument that the function reads when it is ready to, since it needs a robot for that or has several forms.
template <class T>
struct Given {
    nb::handle object;

    T get(const Robot* robot = nullptr) const { return read<T>(object, {.robot = robot}); }
};

template <class T>
struct Convert<Given<T>> {
    static constexpr auto name = Convert<T>::name;
    static Given<T> read(nb::handle object, const Place& /*place*/) { return {object}; }
};

/// An argument that the function takes apart itself, with its type as the stub should give it.
template <ClassLabel Type>
struct Typed {
    nb::handle object;
};

template <ClassLabel Type>
struct Convert<Typed<Type>> {
    static constexpr auto name = Type.in(nb::detail::const_name(""));
    static Typed<Type> read(nb::handle object, const Place& /*place*/) { return {object}; }
};

/// Where C++ takes a struct of options, Python takes that record, or its fields as keywords, or both.
template <class T>
using Options = Given<std::optional<T>>;

template <class T>
T with_fields(Options<T> options, const nb::kwargs& fields, const Robot* robot = nullptr) {
    if (options.object.is_none() && fields.empty()) return {};
    return read<T>(Convert<T>::python_class().with_fields(options.object, fields), {.robot = robot});
}

/// Accepts any argument, and reads it when the call is made, where it may throw. So no overload can depend on it.
template <class T>
struct Caster {
    using Value = T;
    template <class>
    using Cast = T;
    static constexpr auto Name = Convert<T>::name;

    template <class>
    static constexpr bool can_cast() {
        return true;
    }
    bool from_python(nb::handle object, std::uint32_t /*flags*/, nb::detail::cleanup_list* /*cleanup*/) noexcept {
        source = object;
        return true;
    }
    explicit operator T() { return read<T>(source); }

    static nb::handle from_cpp(const T& value, nb::rv_policy /*policy*/, nb::detail::cleanup_list* /*cleanup*/) {
        return write(value).release();
    }

    nb::handle source;
};

template <class T>
concept Converted = std::is_class_v<T> && requires { Convert<T>::name; };

}  // namespace gridhelm::python

template <gridhelm::python::Converted T>
struct nanobind::detail::type_caster<T> : gridhelm::python::Caster<T> {};
