#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"

namespace gridhelm::cli {

/// To stdout, unbuffered. Throws FileError.
void print(std::string_view text);
/// Prints and clears `text` once it is long enough to be worth a system call.
void print_if_long(std::string& text);
/// One line each, to stderr.
void note(std::string_view message);
void complain(std::string_view message);

/// For a person: to the microsecond, with its unit.
std::string seconds_text(double seconds);

/// Ctrl-C ends the process at once; a closed pipe or a file too large is an error of the write.
void take_over_signals();
/// Runs `write` with Ctrl-C put off until it returns, so that no draft of a file is left behind.
void without_interruption(const std::function<void()>& write);
void save(const std::string& path, std::string_view bytes);

/// Tells stderr about a command's searches: how far long work has got, if that is a terminal, and at its end --stats.
class Progress {
public:
    /// Without a unit, as for a single search, it shows only the time taken.
    explicit Progress(const Arguments& arguments, std::string_view unit = {});
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// A `total` of 0 is unknown.
    void show(std::size_t done, std::size_t total);
    /// For a job of the planner's, with the flags that steer it. This shows the job's own count, and must outlive it.
    Run run();
    bool is_visible() const { return is_visible_; }

private:
    const Arguments& arguments_;
    std::map<std::string, SearchStats> stats_;
    std::string_view unit_;
    bool is_visible_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point next_update_;
};

}  // namespace gridhelm::cli
