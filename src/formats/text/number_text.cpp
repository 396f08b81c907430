#include "formats/text/number_text.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace gridhelm {

char* write_any_number(char* out, double value) {
    // YAML 1.1 would take 1e-05 for a string.
    const bool is_ordinary = std::abs(value) >= 1e-12 && std::abs(value) < 1e17;
    return is_ordinary ? std::to_chars(out, out + longest_number, value, std::chars_format::fixed).ptr
                       : std::to_chars(out, out + longest_number, value + 0.0).ptr;
}

void append_number(std::string& out, double value) {
    std::array<char, longest_number> text;
    out.append(text.data(), write_number(text.data(), value) - text.data());
}

std::string number_text(double value) {
    std::string text;
    append_number(text, value);
    return text;
}

double rounded(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::abs(value) * scale < 1e15 ? std::round(value * scale) / scale + 0.0 : value;
}

}  // namespace gridhelm
