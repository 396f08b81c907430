#include <zlib.h>

#include <algorithm>

#include "formats/maps/ros_map.hpp"
#include "harness.hpp"

using namespace gridhelm;

namespace {

/// Mends a PNG's checksums, which would otherwise stop nearly every mutation at the door.
std::string with_checksums(std::string image) {
    constexpr std::size_t signature = 8;
    constexpr std::size_t framing = 12;  // A chunk's length, type and checksum.
    auto* const bytes = reinterpret_cast<unsigned char*>(image.data());
    for (std::size_t at = signature; image.starts_with('\x89') && at + framing <= image.size();) {
        std::size_t length = 0;
        for (int i = 0; i < 4; ++i) length = length << 8 | bytes[at + i];
        if (at + framing + length > image.size()) break;
        const uLong sum = crc32(0, bytes + at + 4, static_cast<uInt>(length + 4));
        at += framing + length;
        for (int i = 0; i < 4; ++i) bytes[at - 1 - i] = static_cast<unsigned char>(sum >> 8 * i);
    }
    return image;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Source source = fuzz::source_of(data, size);
    // A YAML file, a form feed and its image; or either of them alone.
    constexpr std::string_view usual_yaml =
        "{image: a, resolution: 1, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.6, free_thresh: 0.2, mode: scale}";
    const bool is_image = source.bytes.starts_with('P') || source.bytes.starts_with('\x89');
    const std::string_view yaml = is_image ? usual_yaml : source.bytes.substr(0, source.bytes.find('\f'));
    const std::string_view image = is_image ? source.bytes : source.bytes.substr(std::min(size, yaml.size() + 1));
    fuzz::attempt([&] {
        parse_ros_map(yaml, "map.yaml", size % 2 == 0,
                      [&](const std::string& /*path*/) { return with_checksums(std::string(image)); });
    });
    return 0;
}
