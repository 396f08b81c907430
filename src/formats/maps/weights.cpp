#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/tables.hpp"
#include "formats/text/npy.hpp"
#include "formats/text/number_text.hpp"
#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"
#include "model/memory.hpp"
#include "model/names.hpp"

namespace gridhelm {
namespace {

bool is_weight(double value) { return value >= 1 && (value <= limits::factor || value == never); }

std::string not_a_weight(std::string_view place, double value) {
    return fmt::format("the weight {} is {}, expected 1 to {}, or inf for closed", place, number_text(value),
                       number_text(limits::factor));
}

/// One layer of weights, filled a row at a time in the file's order.
class Plane {
public:
    explicit Plane(const Places& places) : places_(places), width_(places.map().width()) {
        const std::size_t cells = width_ * places.map().height();
        require_memory(2.0 * sizeof(double) * static_cast<double>(cells), "the map's weights");
        weights_.resize(cells);
    }

    std::span<double> row(int y) {
        if (places_.coordinates() == Coordinates::indices) y = places_.map().height() - 1 - y;
        return std::span(weights_).subspan(y * width_, width_);
    }

    void add_to(Map& map, std::optional<Direction> leaving = {}) {
        for (int y = 0, rows = map.has_weights(leaving) ? map.height() : 0; y < rows; ++y) {
            for (int x = 0; x < map.width(); ++x) {
                weights_[y * width_ + x] = std::max(weights_[y * width_ + x], map.weight({x, y}, leaving));
            }
        }
        map.set_weights(weights_, leaving);
    }

private:
    const Places& places_;
    std::size_t width_;
    std::vector<double> weights_;
};

Map read_array(Source source, const Places& places) {
    Map map = places.map();
    const NpyArray array(source);
    const auto height = static_cast<std::size_t>(map.height());
    const auto width = static_cast<std::size_t>(map.width());
    const bool by_direction = array.shape() == std::vector{all_directions.size(), height, width};
    if (!by_direction && array.shape() != std::vector{height, width}) {
        fail_at(
            source.name, 0,
            fmt::format("the weights have the shape {0}, expected ({1}, {2}) as [y, x], or (4, {1}, {2}) for leaving "
                        "east, south, west and north",
                        array.shape_text(), height, width));
    }
    Plane plane(places);
    for (std::size_t layer = 0; layer < (by_direction ? all_directions.size() : 1); ++layer) {
        for (int y = 0; y < map.height(); ++y) {
            const std::span<double> row = plane.row(y);
            array.read_row(layer, y, row);
            const auto bad = std::ranges::find_if_not(row, is_weight);
            if (bad == row.end()) continue;
            const std::string leaving = by_direction ? fmt::format(", leaving {},", compass_names[layer]) : "";
            fail_at(source.name, 0,
                    not_a_weight(fmt::format("at x = {}, y = {}{}", bad - row.begin(), y, leaving), *bad));
        }
        plane.add_to(map, by_direction ? std::optional(all_directions[layer]) : std::nullopt);
    }
    return map;
}

double weight_in(CsvReader& csv, std::string_view text, std::string_view what) {
    return same_name(text, "closed") ? never : csv.number(text, what);
}

Map read_matrix(CsvReader& csv, const Places& places) {
    Map map = places.map();
    Plane plane(places);
    int y = 0;
    for (; csv.next(); ++y) {
        if (y == map.height()) csv.fail(fmt::format("found another row of weights, expected the map's {}", y));
        if (csv.row().filled() != static_cast<std::size_t>(map.width())) {
            csv.fail(
                fmt::format("the row has {} weights, expected the map's width of {} (a list of cells needs the "
                            "header x,y,weight)",
                            csv.row().filled(), map.width()));
        }
        const std::span<double> row = plane.row(y);
        for (int x = 0; x < map.width(); ++x) {
            row[x] = weight_in(csv, csv.row().fields()[x], "a weight");
            if (!is_weight(row[x])) csv.fail(not_a_weight(fmt::format("at x = {}, y = {}", x, y), row[x]));
        }
    }
    if (y < map.height())
        csv.fail(fmt::format("the weights end after {} rows, expected the map's {}", y, map.height()));
    plane.add_to(map);
    return map;
}

}  // namespace

Map read_weights(Source source, const Places& places) {
    if (NpyArray::begins(source.bytes) || extension_of(source.name) == ".npy") return read_array(source, places);

    enum : std::uint8_t { x, y, weight, direction };
    using Kind = Column::Kind;
    static constexpr std::array<Column, 5> columns{{
        {"x", Kind::coordinate},
        {"y", Kind::coordinate},
        {"weight", Kind::factor},
        {"direction", Kind::text, false, "dir leaving heading facing orientation"},
        {"from", Kind::unsupported, false, "to until every"},
    }};
    LineReader lines(source);
    CsvReader csv(lines, columns, places.coordinates());
    if (!csv.has_header()) return read_matrix(csv, places);
    csv.look_for_stand_in(direction, {std::string(heading_words),
                                      [](std::string_view value) { return direction_named(value).has_value(); }});

    Map map = places.map();
    while (csv.next()) {
        const double across = csv.coordinate(x);
        const double along = csv.coordinate(y);
        const Cell cell = at_line(csv.name(), csv.line_number(), [&] { return places.cell_on_map(across, along); });
        const std::optional<Direction> leaving = direction_named(csv.text(direction));
        if (!leaving && !csv.text(direction).empty()) csv.fail(unknown_direction("direction", csv.text(direction)));
        const double value = weight_in(csv, csv.text(weight), "weight");
        if (!is_weight(value)) {
            csv.fail(not_a_weight(fmt::format("at x = {}, y = {}", number_text(across), number_text(along)), value));
        }
        map.set_weight(cell, std::max(value, map.weight(cell, leaving)), leaving);
    }
    return map;
}

}  // namespace gridhelm
