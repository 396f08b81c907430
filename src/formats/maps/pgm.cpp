#include <fmt/format.h>

#include <algorithm>

#include "formats/maps/grey_image.hpp"
#include "formats/text/text.hpp"
#include "gridhelm/limits.hpp"

namespace gridhelm {
namespace {

/// The numbers of a header or of a plain (P2) image, between white space and comments.
class Numbers {
public:
    Numbers(std::string_view bytes, std::string_view name) : bytes_(bytes), name_(name) {}

    bool at_end() {
        while (at_ < bytes_.size() && (is_space(bytes_[at_]) || bytes_[at_] == '#')) skip_one();
        return at_ == bytes_.size();
    }

    int next(std::string_view what, int least, int most) {
        if (at_end()) fail(fmt::format("the image is cut: it ends before {}", what));
        const std::size_t start = at_;
        while (at_ < bytes_.size() && !is_space(bytes_[at_]) && bytes_[at_] != '#') ++at_;
        const std::string_view word = bytes_.substr(start, at_ - start);
        const std::optional<int> value = parse_int(word);
        if (!value || *value < least || *value > most) {
            fail(fmt::format("{} is {}, expected a whole number from {} to {}", what, in_quotes(word), least, most));
        }
        return *value;
    }

    /// What follows the single white-space character that ends the header.
    std::string_view raster(std::size_t expected_size) {
        if (at_ < bytes_.size() && bytes_[at_] == '#') skip_one();
        // A header written with CRLF has two; the size tells that from a first pixel of 10.
        if (bytes_.substr(at_).starts_with("\r\n") && bytes_.size() - at_ >= expected_size + 2) ++at_;
        return bytes_.substr(std::min(at_ + 1, bytes_.size()));
    }

    std::size_t bytes_left() const { return bytes_.size() - at_; }
    [[noreturn]] void fail(std::string_view message) const { fail_at(name_, line_at(bytes_, at_), message); }

private:
    /// A character, or a comment up to its line's end.
    void skip_one() { at_ = bytes_[at_] == '#' ? std::min(bytes_.find_first_of("\r\n", at_), bytes_.size()) : at_ + 1; }

    std::string_view bytes_;
    std::string_view name_;
    std::size_t at_ = 2;  // Past the magic number.
};

std::uint8_t shade_of(int sample, int maxval) {
    return static_cast<std::uint8_t>((sample * 255 + maxval / 2) / maxval);
}

std::string cut_message(std::size_t found, const GreyImage& image) {
    return fmt::format("the image is cut: it ends after {} pixels, expected {} x {}", found, image.width, image.height);
}

void read_plain(Numbers& numbers, std::size_t count, int maxval, GreyImage& image) {
    image.shades.reserve(std::min(count, numbers.bytes_left()));
    while (image.shades.size() < count) {
        if (numbers.at_end()) numbers.fail(cut_message(image.shades.size(), image));
        image.shades.push_back(shade_of(numbers.next("a pixel", 0, maxval), maxval));
    }
    if (!numbers.at_end()) {
        numbers.fail(fmt::format("the image has more pixels than its header's {} x {}", image.width, image.height));
    }
}

void read_raw(Numbers& numbers, std::size_t count, int maxval, const std::string& name, GreyImage& image) {
    const std::size_t bytes_each = maxval > 255 ? 2 : 1;
    const std::string_view raster = numbers.raster(count * bytes_each);
    if (raster.size() < count * bytes_each) fail_at(name, 0, cut_message(raster.size() / bytes_each, image));
    const auto* byte = reinterpret_cast<const std::uint8_t*>(raster.data());
    if (maxval == 255) {
        image.shades.assign(byte, byte + count);
        return;
    }
    image.shades.resize(count);
    for (std::size_t i = 0; i < count; ++i, byte += bytes_each) {
        const int sample = bytes_each == 2 ? byte[0] << 8 | byte[1] : byte[0];
        if (sample > maxval) {
            fail_at(name, 0,
                    fmt::format("the pixel in column {} of row {} is {}, expected at most the maxval, {}",
                                i % image.width, i / image.width, sample, maxval));
        }
        image.shades[i] = shade_of(sample, maxval);
    }
}

}  // namespace

GreyImage parse_pgm(std::string_view bytes, const std::string& name) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
    if (!bytes.starts_with("P2") && !bytes.starts_with("P5")) {
        fail_at(name, 0,
                fmt::format("the image {}, expected a PGM (P2 or P5) or a PNG",
                            bytes.empty() ? "is empty" : "starts with " + in_quotes(bytes.substr(0, 2))));
    }
    Numbers numbers(bytes, name);
    GreyImage image;
    image.width = numbers.next("the width", 1, limits::map_side);
    image.height = numbers.next("the height", 1, limits::map_side);
    const int maxval = numbers.next("the maxval", 1, 65'535);
    const std::size_t count = static_cast<std::size_t>(image.width) * image.height;
    if (bytes[1] == '2') {
        read_plain(numbers, count, maxval, image);
    } else {
        read_raw(numbers, count, maxval, name, image);
    }
    return image;
}

}  // namespace gridhelm
