#include "gridhelm/draw.hpp"

#include <fmt/format.h>

#include <array>

#include "draw/chart.hpp"
#include "gridhelm/error.hpp"
#include "model/names.hpp"
#include "model/utf8_text.hpp"

namespace gridhelm {
namespace {

drawing::Medium medium_of(PictureFormat format) {
    return format == PictureFormat::html ? drawing::Medium::page : drawing::Medium::figure;
}

std::string render(drawing::Chart chart, const Planner& planner, const Plan* replayed, PictureFormat format,
                   const PictureOptions& options) {
    if (!options.title.empty()) chart.title = options.title;
    if (!options.caption.empty()) chart.caption = options.caption;
    if (format == PictureFormat::html) return drawing::page(chart, planner, replayed, options);
    const drawing::Scene scene = drawing::figure(chart, planner.map());
    return format == PictureFormat::svg ? to_svg(scene) : to_png(to_raster(scene));
}

}  // namespace

PictureFormat picture_format(std::string_view path) {
    constexpr std::array<std::pair<std::string_view, PictureFormat>, 4> extensions{{{".svg", PictureFormat::svg},
                                                                                    {".png", PictureFormat::png},
                                                                                    {".html", PictureFormat::html},
                                                                                    {".htm", PictureFormat::html}}};
    for (const auto& [extension, format] : extensions) {
        if (same_name(path.substr(path.size() - std::min(path.size(), extension.size())), extension)) return format;
    }
    throw InputError(fmt::format("{}: expected a picture's name to end in .svg, .png or .html", as_utf8(path)));
}

std::string draw(const Planner& planner, const Plan& plan, PictureFormat format, const PictureOptions& options) {
    return render(drawing::plan_chart(planner, plan, options, medium_of(format)), planner, plan ? &plan : nullptr,
                  format, options);
}

std::string draw(const Planner& planner, const Verdict& verdict, PictureFormat format, const PictureOptions& options) {
    const Plan plan = drawing::legal_part(verdict);
    return render(drawing::verdict_chart(planner, verdict, options, medium_of(format)), planner, plan ? &plan : nullptr,
                  format, options);
}

std::string draw(const Planner& planner, const Field& field, PictureFormat format, const PictureOptions& options) {
    return render(drawing::field_chart(planner, field, options), planner, nullptr, format, options);
}

}  // namespace gridhelm
