#include "formats/maps/ros_map.hpp"

#include <png.h>

#include <vector>

#include "formats/maps/grey_image.hpp"
#include "gridhelm/plan.hpp"
#include "support/refusal.hpp"

namespace gridhelm {
namespace {

using namespace std::string_literals;
using Bytes = std::vector<std::uint8_t>;

const std::string usual_keys =
    "resolution: 0.05\norigin: [1, -2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

Map load(const std::string& keys, const std::string& image, bool unknown_is_free = false) {
    return parse_ros_map("image: a b.pgm\n" + keys, "maps/floor.yaml", unknown_is_free, [&](const std::string& path) {
        EXPECT_EQ(path, "maps/a b.pgm");
        return image;
    });
}

/// Each cell's weight, or 0 where it is blocked.
std::vector<double> cells_of(const Map& map) {
    std::vector<double> cells;
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) cells.push_back(map.blocked({x, y}) ? 0 : map.weight({x, y}));
    }
    return cells;
}

/// Two equal rows. A palette is black, white, and a white that is half transparent.
std::string png_of(int width, int depth, int type, Bytes row, int interlace = PNG_INTERLACE_NONE) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp self, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(self))->append(data, data + size);
    };
    png_set_write_fn(png, &file, append, [](png_structp) {});
    png_set_IHDR(png, info, width, 2, depth, type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    const png_color colours[] = {{0, 0, 0}, {255, 255, 255}, {255, 255, 255}};
    const png_byte alphas[] = {255, 255, 128};
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, colours, 3);
        png_set_tRNS(png, info, alphas, 3, nullptr);
    }
    png_bytep rows[] = {row.data(), row.data()};
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

TEST(Pgm, AllFormsGiveTheSameShades) {
    for (const std::string& file :
         {"P5 3 1 255\n\x00\xcd\xff"s, "P5\n# saved\n3 #w\n1\n255 \x00\xcd\xff\n"s, "P5\r\n3 1\r\n255\r\n\x00\xcd\xff"s,
          "P5 3 1 65535\n\x00\x00\xcd\xcd\xff\xff"s, "P5 3 1 1000\n\x00\x00\x03\x24\x03\xe8"s, "P2 3 1 255 0 205 255"s,
          "\xEF\xBB\xBFP2\r\n3 1\r\n51\r\n0 # black\r\n41 51\r\n\r\n"s}) {
        EXPECT_EQ(parse_pgm(file, "a.pgm").shades, (Bytes{0, 205, 255})) << file;
    }
    EXPECT_EQ(parse_pgm("P5 3 1 255\n\n #", "a.pgm").shades, (Bytes{'\n', ' ', '#'}));
}

TEST(Pgm, FaultsAreNamed) {
    const auto refused = [](const std::string& file, const char* part) {
        return refuses([&] { parse_pgm(file, "a.pgm"); }, {part});
    };
    EXPECT_TRUE(refused("P5 3 2 255\nabcd", "a.pgm: the image is cut: it ends after 4 pixels, expected 3 x 2"));
    EXPECT_TRUE(refused("P2 32768 32768 255\n1 2", "cut"));
    EXPECT_TRUE(refused("P5 3", "cut"));
    EXPECT_TRUE(refused("P5 99999 2 255\n", "32768"));
    EXPECT_TRUE(refused("P2 2 1 9\n1\n10", "a.pgm:3: a pixel is '10'"));
    EXPECT_TRUE(refused("P2 2 1 9\n1 2 3", "more pixels"));
    EXPECT_TRUE(refused("P5 1 1 9\nA", "maxval"));
    EXPECT_TRUE(refused("BM....", "expected a PGM"));
}

TEST(Png, AllFormsGiveTheSameShades) {
    for (const std::string& file : {png_of(2, 8, PNG_COLOR_TYPE_GRAY, {76, 205}),
                                    png_of(2, 8, PNG_COLOR_TYPE_GRAY, {76, 205}, PNG_INTERLACE_ADAM7),
                                    png_of(2, 16, PNG_COLOR_TYPE_GRAY, {76, 70, 205, 205}),
                                    png_of(2, 8, PNG_COLOR_TYPE_RGB, {255, 0, 0, 205, 205, 205}),
                                    png_of(2, 8, PNG_COLOR_TYPE_GRAY_ALPHA, {76, 255, 205, 255}),
                                    png_of(2, 8, PNG_COLOR_TYPE_RGBA, {255, 0, 0, 255, 205, 205, 205, 255})}) {
        EXPECT_EQ(parse_png(file, "a.png").shades, (Bytes{76, 205, 76, 205}));
    }
    EXPECT_EQ(parse_png(png_of(2, 1, PNG_COLOR_TYPE_GRAY, {0x40}), "a.png").shades, (Bytes{0, 255, 0, 255}));
}

TEST(Png, EveryCutIsRefused) {
    const std::string file = png_of(2, 8, PNG_COLOR_TYPE_GRAY, {76, 205});
    for (std::size_t size = 0; size < file.size(); ++size) {
        EXPECT_TRUE(refuses([&] { parse_png(file.substr(0, size), "a.png"); }, {"a.png", "cut"})) << size;
    }
    EXPECT_TRUE(
        refuses([] { parse_png(png_of(40'000, 1, PNG_COLOR_TYPE_GRAY, Bytes(5'000)), "a.png"); }, {"40000", "limit"}));
}

TEST(RosMap, TrinaryPixels) {
    const std::string image = "P2 5 1 255  0 89 90 205 254";
    EXPECT_EQ(cells_of(load(usual_keys, image)), (std::vector<double>{0, 0, 0, 0, 1}));
    EXPECT_EQ(cells_of(load(usual_keys, image, true)), (std::vector<double>{0, 0, 1, 1, 1}));
    EXPECT_EQ(cells_of(load(with(usual_keys, "negate: 0", "negate: true"), image)),
              (std::vector<double>{1, 0, 0, 0, 0}));
    EXPECT_TRUE(load(usual_keys, image).notes.empty());
}

TEST(RosMap, Grey205StaysUnknownUnderALooseThreshold) {
    const Map map = load(with(usual_keys, "0.196", "0.25"), "P2 3 1 255  204 205 254");
    EXPECT_EQ(cells_of(map), (std::vector<double>{1, 0, 1}));
    ASSERT_EQ(map.notes.size(), 1U);
    EXPECT_NE(map.notes[0].find("205"), std::string::npos);
}

TEST(RosMap, ScaleAndRawPixelsAreWeights) {
    const std::string scale = with(with(usual_keys, "0.196", "0."), "0.65", "1") + "mode: Scale";
    EXPECT_EQ(cells_of(load(scale, "P2 5 1 100  100 80 2 1 0")), (std::vector<double>{1, 20, 98, never, 0}));
    const std::string raw = "P2 6 1 255  0 7 98 99 100 255";
    EXPECT_EQ(cells_of(load(usual_keys + "mode: raw", raw)), (std::vector<double>{1, 7, 98, never, 0, 0}));
    EXPECT_EQ(cells_of(load(usual_keys + "mode: raw", raw, true)), (std::vector<double>{1, 7, 98, never, 0, 1}));
}

TEST(RosMap, TransparentPixelsAreUnknown) {
    const std::string palette = png_of(3, 8, PNG_COLOR_TYPE_PALETTE, {0, 1, 2});
    EXPECT_EQ(cells_of(load(usual_keys, palette)), (std::vector<double>{0, 1, 0, 0, 1, 0}));
    EXPECT_EQ(cells_of(load(usual_keys, palette, true)), (std::vector<double>{0, 1, 1, 0, 1, 1}));
    const std::string clear_black = png_of(2, 8, PNG_COLOR_TYPE_GRAY_ALPHA, {0, 255, 0, 254});
    EXPECT_EQ(cells_of(load(usual_keys + "mode: scale", clear_black, true)), (std::vector<double>{0, 1, 0, 1}));
}

TEST(RosMap, TheFrameAndItsFaults) {
    const std::string image = "P2 1 1 255 254";
    const Map map = load(with(usual_keys, "[1, -2, 0]", "\r\n  - 1.\r\n  - '-2'\r\n  - -nan  # unset\r"), image);
    EXPECT_TRUE(map.hints.true_to_scale);
    EXPECT_EQ(std::tuple(map.frame->resolution, map.frame->x, map.frame->y, map.frame->yaw),
              std::tuple(0.05, 1, -2, 0));

    const auto refused = [&](const char* old_part, const char* new_part, const char* part) {
        return refuses([&] { load(with(usual_keys, old_part, new_part), image); }, {"floor.yaml", part});
    };
    EXPECT_TRUE(refused("negate: 0", "", "negate"));
    EXPECT_TRUE(refused("0.05", "0", ":2: 'resolution'"));
    EXPECT_TRUE(refused("-2, 0", "-2", ":3: 'origin'"));
    EXPECT_TRUE(refused("0.65", "65", "0 to 1"));
    EXPECT_TRUE(refused("negate", "mode: trinery\nnegate", "did you mean 'trinary'"));
}

}  // namespace
}  // namespace gridhelm
