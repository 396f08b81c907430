#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridhelm {

/// Row-major, top row first.
struct GreyImage {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> shades{};  ///< 0 is black, 255 white.
    std::vector<std::uint8_t> opaque{};  ///< 0 where a pixel is at all transparent. Empty if none can be.
};

/// P2 or P5. `name` is for messages.
GreyImage parse_pgm(std::string_view bytes, const std::string& name);
GreyImage parse_png(std::string_view bytes, const std::string& name);

}  // namespace gridhelm
