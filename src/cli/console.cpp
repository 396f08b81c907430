#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>

#include "formats/text/file_io.hpp"
#include "formats/text/number_text.hpp"
#include "model/utf8_text.hpp"

namespace gridhelm::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};

std::atomic<int> signal_put_off = 0;
std::atomic<bool> progress_is_shown = false;

void erase_progress() {
    if (progress_is_shown.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

void to_stderr(std::string_view kind, std::string_view message) {
    erase_progress();
    const std::string line = fmt::format("{}: {}{}", kind, as_utf8(message), message.ends_with('\n') ? "" : "\n");
    std::fwrite(line.data(), 1, line.size(), stderr);
}

class SignalsPutOff {
public:
    SignalsPutOff() {
        struct sigaction action{};
        action.sa_handler = [](int signal) { signal_put_off = signal; };
        action.sa_flags = SA_RESETHAND;  // A second Ctrl-C is not put off.
        for (std::size_t i = 0; i < ending_signals.size(); ++i) sigaction(ending_signals[i], &action, &before_[i]);
    }
    SignalsPutOff(const SignalsPutOff&) = delete;
    SignalsPutOff& operator=(const SignalsPutOff&) = delete;
    ~SignalsPutOff() {
        for (std::size_t i = 0; i < ending_signals.size(); ++i) sigaction(ending_signals[i], &before_[i], nullptr);
        if (const int signal = signal_put_off.exchange(0)) std::raise(signal);
    }

private:
    std::array<struct sigaction, ending_signals.size()> before_{};
};

}  // namespace

void print(std::string_view text) {
    erase_progress();
    write_all(STDOUT_FILENO, text, "<stdout>");
}

void print_if_long(std::string& text) {
    constexpr std::size_t long_enough = 60'000;
    if (text.size() < long_enough) return;
    print(text);
    text.clear();
}

void note(std::string_view message) { to_stderr("note", message); }
void complain(std::string_view message) { to_stderr("error", message); }

std::string seconds_text(double seconds) { return number_text(rounded(seconds, 6)) + " s"; }

void take_over_signals() {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void without_interruption(const std::function<void()>& write) {
    const SignalsPutOff put_off;
    write();
}

void save(const std::string& path, std::string_view bytes) {
    without_interruption([&] { write_file(path, bytes); });
}

Progress::Progress(const Arguments& arguments, std::string_view unit)
    : arguments_(arguments), unit_(unit), is_visible_(isatty(STDERR_FILENO) != 0), next_update_(began_ + 300ms) {}

Progress::~Progress() {
    erase_progress();
    for (const auto& [name, stats] : stats_)
        to_stderr("stats", fmt::format("{} runs={} gave_up={} work={}", name, stats.runs, stats.gave_up, stats.work));
}

void Progress::show(std::size_t done, std::size_t total) {
    const auto now = std::chrono::steady_clock::now();
    if (!is_visible_ || now < next_update_) return;
    next_update_ = now + 100ms;
    std::string line = unit_.empty() ? "searching" : fmt::format("{} {}", done, unit_);
    if (!unit_.empty() && total > 0) line += fmt::format(" ({}%)", std::min<std::size_t>(100 * done / total, 100));
    progress_is_shown = true;
    std::fputs(fmt::format("\r{}, {} s\x1b[K", line, (now - began_) / 1s).c_str(), stderr);
}

Run Progress::run() {
    Run run{.threads = arguments_.threads, .search = arguments_.search};
    if (is_visible_) {
        run.progress = [this](std::size_t done, std::size_t total) {
            show(done, total);
            return true;
        };
    }
    if (arguments_.stats) {
        run.stats = [this](const SearchStats& more) {
            SearchStats& sum = stats_[more.name];
            sum = {more.name, sum.runs + more.runs, sum.gave_up + more.gave_up, sum.work + more.work};
        };
    }
    return run;
}

}  // namespace gridhelm::cli
