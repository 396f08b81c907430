#include "model/utf8_text.hpp"

#include <fmt/format.h>
#include <utf8/core.h>

namespace gridhelm {

bool is_ascii(std::string_view bytes) {
    unsigned char bits = 0;
    for (const char byte : bytes) bits |= static_cast<unsigned char>(byte);
    return bits < 0x80;
}

std::size_t valid_utf8_length(std::string_view bytes) {
    return utf8::find_invalid(bytes.begin(), bytes.end()) - bytes.begin();
}

std::string as_utf8(std::string_view bytes) {
    std::string text;
    for (;;) {
        const std::size_t valid = valid_utf8_length(bytes);
        text += bytes.substr(0, valid);
        if (valid == bytes.size()) return text;
        text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[valid]));
        bytes.remove_prefix(valid + 1);
    }
}

std::string_view shortened(std::string_view text, std::size_t most_bytes) {
    const auto continues_a_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; };
    while (most_bytes > 0 && most_bytes < text.size() && continues_a_character(text[most_bytes])) --most_bytes;
    return text.substr(0, most_bytes);
}

}  // namespace gridhelm
