#include <fmt/format.h>

#include "formats/text/text.hpp"
#include "gridhelm/metric.hpp"
#include "robots/shape.hpp"

namespace gridhelm {

std::vector<Vertex> parse_footprint(std::string_view text) {
    std::string_view rest = trimmed(text);
    // Nav2's parameter files hold the list as a string, whose quotes are often copied along.
    if (rest.size() >= 2 && (rest.front() == '"' || rest.front() == '\'') && rest.back() == rest.front()) {
        rest = trimmed(rest.substr(1, rest.size() - 2));
    }
    const auto refuse = [&](std::string_view expected) {
        throw InputError(
            fmt::format("the footprint {}, expected {}; write it in metres as [[x, y], [x, y], [x, y], ...]",
                        rest.empty() ? "ends early" : "has " + in_quotes(rest), expected));
    };
    const auto take = [&](char mark) {
        if (!rest.starts_with(mark)) return false;
        rest = trimmed(rest.substr(1));
        return true;
    };
    const auto expect = [&](char mark) {
        if (!take(mark)) refuse(fmt::format("'{}'", mark));
    };
    const auto number = [&] {
        const std::string_view word = rest.substr(0, rest.find_first_of(",[]"));
        const std::optional<double> value = parse_number(trimmed(word));
        if (!value) refuse("a number");
        rest.remove_prefix(word.size());
        return *value;
    };

    std::vector<Vertex> corners;
    expect('[');
    while (!take(']')) {
        expect('[');
        corners.push_back({.x = number()});
        expect(',');
        corners.back().y = number();
        expect(']');
        if (!take(',') && !rest.starts_with(']')) refuse("',' or ']'");
    }
    if (!rest.empty()) refuse("nothing after the last ']'");
    require_simple_footprint(corners);
    return corners;
}

}  // namespace gridhelm
