#include "formats/text/npy.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

namespace gridhelm {
namespace {

constexpr std::size_t version_at = 6;
constexpr std::size_t header_length_at = 8;
constexpr bool native_is_big = std::endian::native == std::endian::big;

std::uint64_t unsigned_at(std::string_view bytes, bool big_endian) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        value = value << 8 | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
    }
    return value;
}

double from_half(std::uint64_t bits) {
    const int exponent = static_cast<int>(bits >> 10 & 31);
    const auto fraction = static_cast<double>(bits & 1023);
    double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? std::numeric_limits<double>::infinity() : std::nan("");
    return (bits >> 15) != 0 ? -size : size;
}

/// What follows `key` in the header, which is a Python dict.
std::string_view value_of(Source header, std::string_view key) {
    const std::size_t colon = header.bytes.find(':', header.bytes.find(key));
    if (colon == std::string_view::npos) fail_at(header.name, 0, fmt::format("the .npy header has no '{}'", key));
    return trimmed(header.bytes.substr(colon + 1));
}

std::vector<std::size_t> read_shape(Source header) {
    std::string_view text = value_of(header, "shape");
    text = text.substr(0, text.find(')'));
    std::vector<std::size_t> shape;
    for (std::string_view rest = text; trimmed(rest).size() > 1;) {
        rest.remove_prefix(1);  // The bracket or a comma.
        const std::string_view side = rest.substr(0, rest.find(','));
        const int length = parse_int(trimmed(side)).value_or(-1);
        if (length < 0) {
            fail_at(header.name, 0, fmt::format("the shape is {}, expected lengths below 2^31", in_quotes(text)));
        }
        shape.push_back(length);
        rest.remove_prefix(side.size());
    }
    return shape;
}

}  // namespace

double shortest_decimal(float value) {
    if (!std::isfinite(value) || value == std::floor(value)) return value;
    std::array<char, 32> text;
    double result = value;
    fast_float::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr, result);
    return result;
}

NpyArray::NpyArray(Source source) {
    const std::string_view bytes = source.bytes;
    if (!begins(bytes)) fail_at(source.name, 0, "found no NumPy signature, expected a file from numpy.save");
    const std::size_t header_at = header_length_at + (bytes.substr(version_at).starts_with('\x01') ? 2 : 4);
    const std::size_t header_length =
        bytes.size() < header_at ? 0 : unsigned_at(bytes.substr(header_length_at, header_at - header_length_at), false);
    if (bytes.size() < header_at + header_length) fail_at(source.name, 0, "the file is cut short in its .npy header");
    const Source header{source.name, bytes.substr(header_at, header_length)};
    data_ = bytes.substr(header_at + header_length);

    std::string_view type = value_of(header, "descr");
    type = type.empty() ? type : type.substr(1, type.find(type[0], 1) - 1);
    constexpr std::array<std::string_view, 12> known{"f2", "f4", "f8", "i1", "i2", "i4",
                                                     "i8", "u1", "u2", "u4", "u8", "b1"};
    if (type.size() != 3 || std::ranges::count(known, type.substr(1)) == 0) {
        fail_at(source.name, 0,
                fmt::format("the dtype is {}, expected integers or floats of up to 64 bits", in_quotes(type)));
    }
    big_endian_ = type[0] == '>' || (type[0] == '=' && native_is_big);
    kind_ = type[1];
    bytes_each_ = type[2] - '0';
    fortran_order_ = value_of(header, "fortran_order").starts_with("True");
    shape_ = read_shape(header);

    auto expected = static_cast<double>(bytes_each_);
    for (const std::size_t side : shape_) expected *= static_cast<double>(side);
    if (expected != static_cast<double>(data_.size())) {
        fail_at(source.name, 0,
                fmt::format("found {} bytes of values, expected {} for the shape {}", data_.size(), expected,
                            shape_text()));
    }
}

std::string NpyArray::shape_text() const {
    std::string text;
    for (const std::size_t side : shape_) text += (text.empty() ? "" : ", ") + std::to_string(side);
    return "(" + text + (shape_.size() == 1 ? ",)" : ")");
}

double NpyArray::value_at(std::size_t index) const {
    const std::uint64_t bits = unsigned_at(data_.substr(index * bytes_each_, bytes_each_), big_endian_);
    if (kind_ == 'i') {
        const std::size_t unused = 64 - 8 * bytes_each_;
        return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    }
    if (kind_ != 'f') return static_cast<double>(bits);
    if (bytes_each_ == 8) return std::bit_cast<double>(bits);
    return bytes_each_ == 4 ? shortest_decimal(std::bit_cast<float>(static_cast<std::uint32_t>(bits)))
                            : from_half(bits);
}

void NpyArray::read_row(std::size_t plane, std::size_t y, std::span<double> row) const {
    const std::size_t planes = shape_.size() == 3 ? shape_[0] : 1;
    const std::size_t height = shape_[shape_.size() - 2];
    const std::size_t first = fortran_order_ ? plane + planes * y : (plane * height + y) * shape_.back();
    const std::size_t stride = fortran_order_ ? planes * height : 1;
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = value_at(first + x * stride);
}

std::string npy_header(int planes, int height, int width) {
    constexpr std::size_t total = 128;  // A multiple of 64, as NumPy aligns it, with room for any shape.
    constexpr std::size_t preamble = header_length_at + 2;
    std::string header = "\x93NUMPY\x01";
    header += {'\0', static_cast<char>(total - preamble), '\0'};
    header += fmt::format("{{'descr': '{}f8', 'fortran_order': False, 'shape': ({}, {}, {}), }}",
                          native_is_big ? '>' : '<', planes, height, width);
    header.resize(total - 1, ' ');
    return header + '\n';
}

}  // namespace gridhelm
