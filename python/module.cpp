#include "records.hpp"

namespace gridhelm::python {
namespace {

void raise(const nb::object& error) { PyErr_SetObject(error.type().ptr(), error.ptr()); }

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    const auto make = [](const char* kind, const std::exception& error) {
        return package_member(kind)(write_text(error.what()));
    };
    try {
        std::rethrow_exception(thrown);
    } catch (const FileError& error) {
        raise(nb::handle(PyExc_OSError)(error.code, write_text(error.what())));
    } catch (const RobotError& error) {
        const nb::object made = make("RobotError", error);
        made.attr("key") = write(error.key);
        made.attr("command") = error.command;
        raise(made);
    } catch (const LimitError& error) {
        raise(make("LimitError", error));
    } catch (const InputError& error) {
        raise(make("InputError", error));
    } catch (const Cancelled& error) {
        raise(make("Cancelled", error));
    }
}

void bind_limits(nb::module_& module) {
    struct Limits {};
    nb::class_<Limits> names(module, "limits", "Input past any of these is refused. Times are in seconds.");
    names.attr("map_side") = limits::map_side;
    names.attr("modes") = limits::modes;
    names.attr("commands") = limits::commands;
    names.attr("offset") = limits::offset;
    names.attr("footprint_corners") = limits::footprint_corners;
    names.attr("tolerance_goals") = limits::tolerance_goals;
    names.attr("path_cells") = limits::path_cells;
    names.attr("stops") = limits::stops;
    names.attr("swept_cells") = limits::swept_cells;
    names.attr("command_time") = limits::command_time;
    names.attr("factor") = limits::factor;
    names.attr("moment") = limits::moment;
    names.attr("ticks_per_second") = limits::ticks_per_second;
    names.attr("ticks") = limits::ticks;
    names.attr("timed_search_steps") = limits::timed_search_steps;
    names.attr("clocked_field_states") = limits::clocked_field_states;
}

}  // namespace
}  // namespace gridhelm::python

NB_MODULE(_core, module) {
    using namespace gridhelm::python;
    // Objects that a daemon thread or a notebook still holds at exit are not the user's concern.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    module.attr("version") = GRIDHELM_VERSION;
    module.attr("never") = gridhelm::never;
    bind_limits(module);
    bind_map(module);
    bind_robot(module);
    bind_plan(module);
    bind_schedule(module);
    bind_field(module);
    bind_planner(module);
    bind_files(module);
    bind_metric(module);
}
