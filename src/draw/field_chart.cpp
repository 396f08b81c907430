#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "draw/floor.hpp"
#include "draw/lettering.hpp"
#include "draw/markers.hpp"
#include "draw/palette.hpp"
#include "draw/text.hpp"
#include "gridhelm/error.hpp"

namespace gridhelm::drawing {
namespace {

/// Pale yellow through green to dark violet. It darkens steadily, so it survives printing in grey.
std::uint32_t ramp(double share) {
    constexpr std::array<std::uint32_t, 6> stops{0xf9ec6b, 0x8fd35c, 0x2bab82, 0x277f8e, 0x3b518b, 0x451763};
    const double place = share * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return mix(stops[stop], stops[stop + 1], place - static_cast<double>(stop));
}

/// Bands of a round width, whose edges read as contour lines.
ColourScale banded_scale(std::string text, double highest, double tick) {
    const double step = round_step(std::max(highest / 32, tick));
    const int count = std::max(2, static_cast<int>(highest / step) + 1);
    ColourScale scale{std::move(text), 0, step * count, {}};
    for (int i = 0; i < count; ++i) scale.bands.push_back(ramp(i / (count - 1.0)));
    return scale;
}

}  // namespace

Chart field_chart(const Planner& planner, const Field& field, const PictureOptions& options) {
    const Map& map = planner.map();
    const Robot& robot = planner.robot();
    if (field.width() != map.width() || field.height() != map.height() || field.mode_count() != robot.mode_count()) {
        throw InputError("the field was made by a planner with another map or robot");
    }
    const TickArray ticks = field.ticks();
    const std::size_t plane = static_cast<std::size_t>(map.width()) * map.height();
    const int first_mode = options.mode.empty() ? 0 : robot.mode_index(options.mode);
    const int last_mode = options.mode.empty() ? robot.mode_count() - 1 : first_mode;
    const auto cost_at = [&](Cell cell) {
        double least = never;
        for (int mode = first_mode; mode <= last_mode; ++mode) {
            least = std::min(least, ticks.cost(mode * plane + static_cast<std::size_t>(cell.y) * map.width() + cell.x));
        }
        return least;
    };

    Chart chart = blank_chart(used_part(map));
    double highest = 0;
    bool any_unreached = false;
    for_each_cell(chart.window, [&](Cell cell) {
        const double cost = cost_at(cell);
        if (cost < never) highest = std::max(highest, cost);
        any_unreached |= cost == never && !map.blocked(cell);
    });
    const ColourScale colours = banded_scale("cost (s)", highest, 1.0 / static_cast<double>(ticks.ticks_per_second));
    if (highest > 0) chart.colours = colours;

    const char* subject = !options.goals.empty()    ? "cost to the goal"
                          : !options.starts.empty() ? "cost from the start"
                                                    : "cost";
    chart.title = fmt::format("{}: {}", robot.spec().name, subject);
    if (robot.mode_count() > 1) {
        chart.caption = options.mode.empty() ? "in each cell's best mode" : "in mode " + robot.modes()[first_mode];
    }

    const Body body(map, robot);
    const bool numbered = text_width(number_text(highest, 1), 11) + 12 <= chart.scale && chart.scale >= 28;
    add_floor(chart, map, [&](Cell cell) {
        const double cost = cost_at(cell);
        if (cost == never) return map.blocked(cell) ? palette::pale_blocked : palette::white;
        if (numbered && cost > 0) {
            chart.labels.push_back({number_text(cost, 1), centre_of(cell), 11, Align::centre,
                                    cost < 0.45 * colours.high ? palette::ink : palette::white});
        }
        return colours.colour(cost);
    });
    add_starts(chart, body, options.starts);
    add_goals(chart, body, options.goals);
    const auto& floor = chart.floor.rgb;
    if (std::ranges::find(floor, palette::pale_blocked) != floor.end()) {
        chart.keys.push_back(swatch("blocked", palette::pale_blocked));
    }
    if (any_unreached) chart.keys.push_back(swatch("out of reach", palette::white));
    return chart;
}

}  // namespace gridhelm::drawing
