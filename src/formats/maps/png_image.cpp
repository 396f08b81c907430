#include <fmt/format.h>
#include <png.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <new>

#include "formats/maps/grey_image.hpp"
#include "formats/text/text.hpp"
#include "gridhelm/limits.hpp"
#include "model/memory.hpp"

// libpng's simplified interface applies gamma, which would change what a map's shades mean.
namespace gridhelm {
namespace {

class Decoder {
public:
    Decoder(std::string_view bytes, std::string_view name)
        : rest_(bytes), name_(name), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, ignore)) {
        if (png_ == nullptr) throw std::bad_alloc();
        info_ = png_create_info_struct(png_);
        png_set_read_fn(png_, this, on_read);
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// libpng leaves `work` by longjmp on an error, so `work` must hold nothing that needs destroying.
    template <class Work>
    void run(Work work) {
        if (setjmp(png_jmpbuf(png_)) != 0) fail_at(name_, 0, error_.data());
        work(png_, info_);
    }

private:
    static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

    static void on_error(png_structp png, png_const_charp message) {
        auto& error = static_cast<Decoder*>(png_get_error_ptr(png))->error_;
        std::snprintf(error.data(), error.size(), "the image is cut or damaged: %s", message);
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep out, std::size_t size) {
        std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
        if (rest.size() < size) png_error(png, "the file ends early");
        std::memcpy(out, rest.data(), size);
        rest.remove_prefix(size);
    }

    std::string_view rest_;
    std::string_view name_;
    std::array<char, 256> error_{};
    png_structp png_;
    png_infop info_ = nullptr;
};

/// Channels are grey, or red, green and blue; then perhaps alpha.
void append_row(const std::uint8_t* pixel, int channels, GreyImage& image) {
    const std::size_t first = image.shades.size();
    image.shades.resize(first + image.width);
    if (channels % 2 == 0) image.opaque.resize(first + image.width);
    for (std::size_t i = first; i < image.shades.size(); ++i, pixel += channels) {
        // Rec. 601 luma, which leaves a grey as it is.
        image.shades[i] = channels < 3 ? pixel[0] : (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] + 500) / 1000;
        if (channels % 2 == 0) image.opaque[i] = pixel[channels - 1] == 255 ? 1 : 0;
    }
}

}  // namespace

GreyImage parse_png(std::string_view bytes, const std::string& name) {
    Decoder decoder(bytes, name);
    GreyImage image;
    double packed_bytes = 0;
    decoder.run([&](png_structp png, png_infop info) {
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);             // Ours, below, give the numbers.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // Text and profiles stay packed.
        png_read_info(png, info);
        image.width = static_cast<int>(png_get_image_width(png, info));
        image.height = static_cast<int>(png_get_image_height(png, info));
        packed_bytes = static_cast<double>(png_get_rowbytes(png, info)) * image.height;
    });
    if (image.width > limits::map_side || image.height > limits::map_side) {
        throw LimitError(located(name, 0,
                                 fmt::format("the image is {} x {} pixels, past the limit of {} a side", image.width,
                                             image.height, limits::map_side)));
    }
    constexpr double best_deflate_ratio = 1032;
    if (packed_bytes > best_deflate_ratio * static_cast<double>(bytes.size())) {
        fail_at(name, 0,
                fmt::format("the image is cut: {} bytes cannot hold {} x {} pixels", bytes.size(), image.width,
                            image.height));
    }

    int passes = 0;
    int channels = 0;
    decoder.run([&](png_structp png, png_infop info) {
        png_set_expand(png);
        png_set_scale_16(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        channels = png_get_channels(png, info);
    });
    // An interlaced image needs all its rows at once; any other, one at a time.
    const std::size_t row_bytes = static_cast<std::size_t>(image.width) * channels;
    const std::size_t rows_held = passes > 1 ? image.height : 1;
    const std::size_t count = static_cast<std::size_t>(image.width) * image.height;
    constexpr std::size_t bytes_per_cell = 4;  // The shade, the opacity, and the map that is made of them.
    at_line(name, 0,
            [&] { require_memory(static_cast<double>(row_bytes * rows_held + bytes_per_cell * count), "the image"); });
    std::vector<std::uint8_t> rows(row_bytes * rows_held);
    image.shades.reserve(count);
    if (channels % 2 == 0) image.opaque.reserve(count);
    for (int pass = 1; pass <= passes; ++pass) {
        for (int y = 0; y < image.height; ++y) {
            std::uint8_t* row = &rows[y % rows_held * row_bytes];
            decoder.run([row](png_structp png, png_infop /*info*/) { png_read_row(png, row, nullptr); });
            if (pass == passes) append_row(row, channels, image);
        }
    }
    decoder.run([](png_structp png, png_infop /*info*/) { png_read_end(png, nullptr); });
    return image;
}

}  // namespace gridhelm
