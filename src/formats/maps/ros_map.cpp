#include "formats/maps/ros_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/maps/byte_map.hpp"
#include "formats/maps/grey_image.hpp"
#include "formats/text/document.hpp"
#include "gridhelm/plan.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

enum class Mode : std::uint8_t { trinary, scale, raw };

/// Occupancy is 0 (free) to 100, or this.
constexpr int unknown = -1;
/// A costmap's cells within the body's radius of an obstacle. They are no obstacle themselves, or it would count twice.
constexpr int inscribed = 99;
/// The shade in which map_saver writes unknown space.
constexpr std::uint8_t saved_unknown = 205;

/// Nav2 Jazzy's rules, in its 32-bit arithmetic.
struct PixelRules {
    Mode mode = Mode::trinary;
    bool negate = false;
    float occupied = 0;
    float free = 0;

    int occupancy(int shade) const {
        if (mode == Mode::raw) return shade <= 100 ? shade : unknown;
        const float lightness = static_cast<float>(shade) / 255;
        const float darkness = negate ? lightness : 1 - lightness;
        if (darkness <= free) return 0;
        if (darkness >= occupied) return 100;
        if (mode == Mode::trinary) return unknown;
        return static_cast<int>(std::lround((darkness - free) / (occupied - free) * 100));
    }
};

float read_threshold(const Node& node) {
    if (node.finite() < 0 || node.finite() > 1) node.expected("a number from 0 to 1");
    return static_cast<float>(node.finite());
}

PixelRules read_rules(const Node& root) {
    PixelRules rules{.negate = root.at("negate").boolean(),
                     .occupied = read_threshold(root.at("occupied_thresh")),
                     .free = read_threshold(root.at("free_thresh"))};
    if (const Node* mode = root.find("mode")) {
        const std::vector<std::string> names{"trinary", "scale", "raw"};
        const auto found = std::ranges::find(names, lower_case(mode->text()));
        if (found == names.end()) mode->fail(unknown_name("mode", mode->text(), names));
        rules.mode = static_cast<Mode>(found - names.begin());
    }
    return rules;
}

Frame read_frame(const Node& root) {
    const Node& resolution = root.at("resolution");
    if (resolution.finite() < 1e-6 || resolution.finite() > 1e6) resolution.expected("metres, from 1e-6 to 1e6");
    const std::span<const Node> origin = root.at("origin").list(3, "[x, y, yaw]");
    // Some savers write -nan for a yaw that they never set.
    return {resolution.finite(), origin[0].finite(), origin[1].finite(),
            std::isnan(origin[2].number()) ? 0 : origin[2].finite()};
}

GreyImage load_image(const Node& node, const std::string& yaml_path, const ImageSource& read_image) {
    if (node.text().empty()) node.expected("the image's file name");
    const std::size_t slash = yaml_path.rfind('/');
    const std::string folder = slash == std::string::npos ? "./" : yaml_path.substr(0, slash + 1);
    const std::string path = node.text().starts_with('/') ? node.text() : folder + node.text();
    const std::string bytes = at_line(node.file, node.line, [&] { return read_image(path); });
    return bytes.starts_with("\x89PNG") ? parse_png(bytes, path) : parse_pgm(bytes, path);
}

/// Transparent pixels are unknown, whatever their shade. Gives them a byte of their own, by moving the pixels of one
/// shade to another that means the same; of 256 shades with 102 meanings, two always do.
void mark_transparent(GreyImage& image, ByteMeanings& meanings, double unknown_meaning) {
    auto spare = meanings.begin();
    auto twin = meanings.end();
    while ((twin = std::find(spare + 1, meanings.end(), *spare)) == meanings.end()) ++spare;
    *spare = unknown_meaning;
    const auto spare_shade = static_cast<std::uint8_t>(spare - meanings.begin());
    const auto twin_shade = static_cast<std::uint8_t>(twin - meanings.begin());
    for (std::size_t i = 0; i < image.shades.size(); ++i) {
        std::uint8_t& shade = image.shades[i];
        shade = image.opaque[i] == 0 ? spare_shade : shade == spare_shade ? twin_shade : shade;
    }
}

}  // namespace

Map parse_ros_map(std::string_view yaml, const std::string& path, bool unknown_is_free, const ImageSource& read_image) {
    const Node root = parse_yaml({path, yaml});
    const Node& image_name = root.at("image");
    const Frame frame = read_frame(root);
    const PixelRules rules = read_rules(root);
    GreyImage image = load_image(image_name, path, read_image);

    const double unknown_meaning = unknown_is_free ? 1 : blocked_cell;
    ByteMeanings meanings;
    for (int shade = 0; shade < std::ssize(meanings); ++shade) {
        const int occupancy = rules.occupancy(shade);
        meanings[shade] = occupancy == unknown     ? unknown_meaning
                          : occupancy == 100       ? blocked_cell
                          : occupancy == inscribed ? never
                                                   : std::max(occupancy, 1);
    }
    std::vector<std::string> notes;
    if (rules.mode == Mode::trinary && rules.occupancy(saved_unknown) == 0 && !unknown_is_free) {
        meanings[saved_unknown] = blocked_cell;
        if (const auto count = std::ranges::count(image.shades, saved_unknown); count > 0) {
            notes.push_back(
                fmt::format("{} pixels of grey 205 count as unknown space, as the map's saver meant, although "
                            "free_thresh {} would make them free (--unknown free opens them)",
                            count, rules.free));
        }
    }
    if (!image.opaque.empty() && rules.mode != Mode::raw) mark_transparent(image, meanings, unknown_meaning);

    Map map = at_line(path, 0, [&] { return map_from_bytes(image.width, image.height, image.shades, meanings); });
    map.frame = frame;
    map.hints = {.true_to_scale = true, .closed_by = "a costmap's 99 (too near an obstacle)"};
    map.notes = std::move(notes);
    return map;
}

}  // namespace gridhelm
