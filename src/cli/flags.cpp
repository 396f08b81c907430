#include "cli/flags.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/console.hpp"
#include "formats/text/text.hpp"
#include "model/names.hpp"

namespace gridhelm::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Flag& flag, std::string_view group) {
    const std::string names(flag.names);
    const std::string help(flag.help);
    CLI::Option* option = nullptr;
    if (flag.value.empty()) {
        option = app.add_flag(names, help)->disable_flag_override();
    } else {
        option = app.add_option(names, CLI::callback_t(), help)
                     ->take_all()
                     ->option_text(names.starts_with('-') ? std::string(flag.value) : " ");
        if (flag.kind == Flag::Kind::list) option->expected(1, -1)->allow_extra_args();
    }
    return names.starts_with('-') ? option->group(std::string(group)) : option;
}

std::string usage_of(const Flag& flag) {
    return std::string(flag.names) + (flag.names.starts_with('-') ? " " + std::string(flag.value) : "");
}

[[noreturn]] void refuse_extra(const std::string& word, std::span<const FlagGroup> groups,
                               const std::string& see_help) {
    if (!word.starts_with('-') || word.size() == 1 || is_digit(word[1])) {
        throw InputError("found the extra argument " + in_quotes(word) + see_help);
    }
    std::vector<std::string> known;
    for (const FlagGroup& group : groups) {
        for (const Flag& flag : group.flags) {
            if (flag.names.starts_with('-')) known.emplace_back(flag.names.substr(flag.names.find("--")));
        }
    }
    const std::string message = unknown_name("flag", word.substr(0, word.find('=')), known);
    throw InputError(message.substr(0, message.rfind(" (expected ")) + see_help);
}

}  // namespace

bool parse_flags(std::string_view command, std::string_view summary, std::span<const FlagGroup> groups,
                 std::span<char* const> words) {
    const std::string name = "gridhelm " + std::string(command);
    const std::string see_help = " (see " + name + " --help)";
    CLI::App app(std::string(summary), name);
    app.allow_extras();
    app.get_help_ptr()->group("Options");  // Newer versions of CLI11 give it a heading of its own.
    std::vector<std::pair<const Flag*, const CLI::Option*>> options;
    for (const FlagGroup& group : groups) {
        for (const Flag& flag : group.flags) options.emplace_back(&flag, declare(app, flag, group.title));
    }

    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
        for (CLI::Option* option : app.get_options()) {
            const auto found = std::ranges::find(options, option, [](const auto& pair) { return pair.second; });
            if (found != options.end()) option->required(found->first->kind == Flag::Kind::required);
        }
        print(app.help());
        return false;
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what() + see_help);
    }
    for (const std::string& word : app.remaining()) {
        if (word != "--") refuse_extra(word, groups, see_help);
    }

    for (const auto& [flag, option] : options) {
        const bool is_single = flag->kind == Flag::Kind::optional || flag->kind == Flag::Kind::required;
        if (flag->kind == Flag::Kind::required && option->count() == 0) {
            throw InputError(usage_of(*flag) + " is missing" + see_help);
        }
        if (is_single && !flag->value.empty() && option->count() > 1) {
            throw InputError(std::string(flag->names) + " is given more than once");
        }
        for (const std::string& value : option->results()) {
            at_line(flag->names, 0, [&, taker = flag] {
                if (value.empty()) throw InputError("found nothing, expected " + std::string(taker->value));
                taker->take(value);
            });
        }
    }
    return true;
}

}  // namespace gridhelm::cli
