#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridhelm {

/// Many times quicker than valid_utf8_length(), so that readers of large files can ask this first.
bool is_ascii(std::string_view bytes);
/// The number of bytes before the first that is not UTF-8.
std::size_t valid_utf8_length(std::string_view bytes);

/// With each byte that is not UTF-8 spelt out, as in "B\xfcro". File names and binary files may hold any bytes.
std::string as_utf8(std::string_view bytes);
/// At most the first `most_bytes`, and never part of a character.
std::string_view shortened(std::string_view text, std::size_t most_bytes);

}  // namespace gridhelm
