#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include <array>
#include <map>

#include "draw/scene.hpp"
#include "draw/text.hpp"

namespace gridhelm::drawing {
namespace {

std::string paint(std::string_view attribute, Colour colour) {
    if (colour.opacity == 0) return fmt::format(R"( {}="none")", attribute);
    std::string text = fmt::format(R"( {}="#{:06x}")", attribute, colour.rgb);
    if (colour.opacity < 1) text += fmt::format(R"( {}-opacity="{}")", attribute, colour.opacity);
    return text;
}

/// Rectangles stay sharp in every viewer and in a PDF, so they are used until their number would weigh the file down.
std::string raster_elements(const Raster& raster) {
    constexpr int most_rectangles = 40'000;
    std::map<std::uint32_t, std::string> paths;
    int rectangles = 0;
    for (int y = 0; y < raster.height && rectangles <= most_rectangles; ++y) {
        const std::uint32_t* row = &raster.rgb[static_cast<std::size_t>(y) * raster.width];
        for (int x = 0, end = 0; x < raster.width; x = end) {
            while (end < raster.width && row[end] == row[x]) ++end;
            if (row[x] == 0xffffff) continue;
            paths[row[x]] += fmt::format("M{} {}h{}v1H{}z", x, y, end - x, x);
            ++rectangles;
        }
    }
    if (rectangles > most_rectangles) {
        return fmt::format(R"(<image width="{}" height="{}" image-rendering="optimizeSpeed" )"
                           R"(style="image-rendering:pixelated" href="{}"/>)",
                           raster.width, raster.height, data_url(raster));
    }
    std::string elements;
    for (const auto& [rgb, path] : paths) elements += fmt::format("<path{} d=\"{}\"/>\n", paint("fill", {rgb}), path);
    return elements;
}

std::string label_element(const Label& label) {
    constexpr std::array anchors{"start", "middle", "end"};
    constexpr double half_digit_height = 0.36;
    return fmt::format("<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"{}\"{}{}>{}</text>\n",
                       number_text(label.at.x), number_text(label.at.y + half_digit_height * label.size),
                       number_text(label.size), anchors[static_cast<std::size_t>(label.align)],
                       paint("fill", {label.rgb}), label.bold ? R"( font-weight="bold")" : "", markup_text(label.text));
}

}  // namespace

std::string path_data(const std::vector<Line>& lines) {
    std::string data;
    for (const Line& line : lines) {
        char verb = 'M';
        for (const Point point : line) {
            data += fmt::format("{}{} {}", verb, number_text(point.x, 2), number_text(point.y, 2));
            verb = 'L';
        }
    }
    return data;
}

std::string data_url(const Raster& raster) {
    const std::string png = to_png(raster);
    return "data:image/png;base64," +
           YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(png.data()), png.size());
}

std::string to_svg(const Scene& scene) {
    std::string svg =
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                    R"(font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round" )"
                    "fill-rule=\"evenodd\">\n<rect width=\"{0}\" height=\"{1}\" fill=\"#ffffff\"/>\n",
                    scene.size.x, scene.size.y);
    svg += fmt::format("<g transform=\"translate({} {}) scale({})\" shape-rendering=\"crispEdges\">\n{}</g>\n",
                       scene.raster_corner.x, scene.raster_corner.y, scene.raster_pixel, raster_elements(scene.raster));
    for (const Shape& shape : scene.shapes) {
        svg += fmt::format("<path{}{} stroke-width=\"{}\" d=\"{}\"/>\n", paint("fill", shape.fill),
                           paint("stroke", shape.stroke), number_text(shape.width), path_data(shape.lines));
    }
    for (const Label& label : scene.labels) svg += label_element(label);
    return svg + "</svg>\n";
}

}  // namespace gridhelm::drawing
