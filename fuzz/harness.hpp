#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "formats/text/text.hpp"
#include "gridhelm/map.hpp"
#include "model/utf8_text.hpp"

// Each target hands the same bytes to a family of parsers, so that its seeds are ordinary files.
namespace gridhelm::fuzz {

inline Source source_of(const std::uint8_t* data, std::size_t size) {
    return {"input", {reinterpret_cast<const char*>(data), size}};
}

inline void require(bool holds) {
    if (!holds) std::abort();
}

/// Refusing the input in UTF-8 is fine; any other exception is a finding.
template <class Parse>
void attempt(Parse parse) {
    try {
        parse();
    } catch (const InputError& error) {
        require(as_utf8(error.what()) == error.what());
    }
}

/// 3 x 2 cells of half a metre.
inline Map small_map() {
    Map map(3, 2);
    map.frame = Frame{.resolution = 0.5, .x = -0.5, .y = 0, .yaw = 0};
    return map;
}

}  // namespace gridhelm::fuzz
