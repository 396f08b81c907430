#include <png.h>

#include <stdexcept>

#include "draw/scene.hpp"

namespace gridhelm::drawing {

std::string to_png(const Raster& raster) {
    std::vector<std::uint8_t> samples;
    samples.reserve(raster.rgb.size() * 3);
    for (const std::uint32_t rgb : raster.rgb) {
        for (const int shift : {16, 8, 0}) samples.push_back(static_cast<std::uint8_t>(rgb >> shift));
    }
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = raster.width;
    image.height = raster.height;
    image.format = PNG_FORMAT_RGB;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, samples.data(), 0, nullptr) == 0) {
        throw std::runtime_error(std::string("cannot make a PNG: ") + image.message);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace gridhelm::drawing
