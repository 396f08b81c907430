#pragma once

#include <exception>

#include "records.hpp"

namespace gridhelm::python {

/// Python's Run.
struct RunSettings {
    int threads = 0;
    nb::object progress{};
    Search search = Search::automatic;
    nb::object stats{};
};

template <>
struct Convert<nb::object> {
    static nb::object read(nb::handle object, const Place& /*place*/) { return nb::borrow(object); }
};

template <>
struct Convert<RunSettings> : AsRecord<RunSettings, "Run", &RunSettings::threads, &RunSettings::progress,
                                       &RunSettings::search, &RunSettings::stats> {};

/// `work` must not touch a Python object.
template <class Work>
auto without_gil(Work work) {
    const nb::gil_scoped_release released;
    return work();
}

/// Calls work(run) without the GIL. Ctrl-C, or an exception in the user's callback, stops it and is raised.
template <class Work>
auto run_job(const RunSettings& settings, Work work) {
    std::exception_ptr raised;
    const auto progress = [&settings, &raised](std::size_t done, std::size_t total) {
        const nb::gil_scoped_acquire held;
        try {
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
            if (!settings.progress || settings.progress.is_none()) return true;
            const nb::object go_on = settings.progress(done, total);
            return go_on.is_none() || static_cast<bool>(nb::bool_(go_on));
        } catch (...) {
            raised = std::current_exception();
            return false;
        }
    };
    Run run{settings.threads, progress, settings.search};
    if (settings.stats && !settings.stats.is_none()) {
        run.stats = [&settings](const SearchStats& stats) {
            const nb::gil_scoped_acquire held;
            settings.stats(write(stats));
        };
    }
    try {
        return without_gil([&] { return work(run); });
    } catch (const Cancelled&) {
        if (raised) std::rethrow_exception(raised);
        throw;
    }
}

}  // namespace gridhelm::python
