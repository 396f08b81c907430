#include "model/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "model/utf8_text.hpp"

namespace gridhelm {
namespace {

constexpr std::size_t longest_quoted = 60;
constexpr std::size_t most_listed = 20;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char p, char q) { return lower(p) == lower(q); });
}

std::string unknown_name(std::string_view kind, std::string_view found, std::span<const std::string> known) {
    found = shortened(found, longest_quoted);
    std::string message = fmt::format("unknown {} '{}'", kind, as_utf8(found));
    std::ranges::replace_if(message, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    if (known.empty()) return message;

    const std::string* nearest = nullptr;
    std::size_t least = std::max<std::size_t>(2, found.size() / 2) + 1;
    for (const std::string& name : known) {
        const std::size_t distance = edit_distance(found, std::string_view(name).substr(0, longest_quoted));
        if (distance < least && distance < std::max(found.size(), name.size())) {
            least = distance;
            nearest = &name;
        }
    }
    if (nearest != nullptr) message += fmt::format(": did you mean '{}'?", *nearest);

    message += " (expected " + known[0];
    for (std::size_t i = 1; i < std::min(known.size(), most_listed); ++i) {
        message += (i + 1 == known.size() ? " or " : ", ") + known[i];
    }
    return message + (known.size() > most_listed ? ", ...)" : ")");
}

}  // namespace gridhelm
