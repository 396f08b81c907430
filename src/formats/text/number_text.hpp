#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace gridhelm {

/// The room that write_number() needs.
inline constexpr std::size_t longest_number = 40;

char* write_any_number(char* out, double value);

/// The shortest text that reads back as `value`, with no exponent at ordinary sizes. Returns its end.
inline char* write_number(char* out, double value) {
    const std::uint64_t whole = value >= 1 && value < 1e8 ? static_cast<std::uint32_t>(value) : 1;
    if (static_cast<double>(whole) != value || std::endian::native != std::endian::little) {
        return write_any_number(out, value);
    }
    // Tables are mostly small whole numbers of unpredictable length, so all eight digits are made without a branch:
    // each step halves every lane of the word by a multiplication that stands for dividing by 100 or by 10.
    const std::uint64_t fours = whole / 10'000 | whole % 10'000 << 32;
    const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x7F'0000'007F;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = twos * 103 >> 10 & 0x000F'000F'000F'000F;
    const std::uint64_t digits = tens | (twos - 10 * tens) << 8;
    const int leading_zeros = std::countr_zero(digits) / 8;
    const std::uint64_t text = (digits | 0x3030'3030'3030'3030) >> 8 * leading_zeros;
    std::memcpy(out, &text, sizeof text);
    return out + sizeof text - leading_zeros;
}

void append_number(std::string& out, double value);
std::string number_text(double value);
/// To at most `decimals` places, and never minus zero.
double rounded(double value, int decimals);

}  // namespace gridhelm
