#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/plans/queries.hpp"
#include "formats/text/decimal_marks.hpp"
#include "formats/text/number_text.hpp"
#include "gridhelm/limits.hpp"

namespace gridhelm {
namespace {

using Kind = Column::Kind;
enum : std::uint8_t { from_x, from_y, from_mode, to_x, to_y, to_mode, depart };
constexpr std::array<Column, 8> query_columns{{
    {"from_x", Kind::coordinate, true, "start_x"},
    {"from_y", Kind::coordinate, true, "start_y"},
    {"from_mode", Kind::heading, false, "start_mode mode heading"},
    {"to_x", Kind::coordinate, true, "goal_x"},
    {"to_y", Kind::coordinate, true, "goal_y"},
    {"to_mode", Kind::heading, false, "goal_mode"},
    {"depart", Kind::time, false, "departure depart_at depart_time departure_time start_time"},
    {"via_x", Kind::unsupported, false, "via tolerance stay"},
}};

class CsvQueries final : public QueryReader {
public:
    CsvQueries(LineReader& lines, const Places& places, bool needs_departures)
        : csv_(lines, query_columns, places.coordinates()), places_(places) {
        if (csv_.has_header()) {
            look_for_stand_in_mode(csv_, from_mode, places);
            look_for_stand_in_mode(csv_, to_mode, places);
            const auto fits = [=](std::string_view value) { return needs_departures && parse_decimal(value) >= 0; };
            csv_.look_for_stand_in(depart, {"depart departs departure leave leaves release", fits});
        } else if (csv_.row().fields().size() == 4) {
            csv_.assume_columns(std::array<int, 4>{from_x, from_y, to_x, to_y});
        } else if (csv_.row().filled() < 7) {
            csv_.assume_columns(std::array<int, 6>{from_x, from_y, from_mode, to_x, to_y, to_mode});
        } else {
            csv_.assume_columns();
        }
    }

    std::string header() const override {
        std::string text;
        for (const std::string& name : csv_.header()) {
            append_csv_field(text, name);
            text += ',';
        }
        return text;
    }

    bool next(GivenQuery& query, std::string& text) override {
        if (!csv_.next()) return false;
        query.from = read_pose(csv_, from_x, places_);
        query.to = read_pose(csv_, to_x, places_);
        query.depart = csv_.text(depart).empty() ? std::nullopt : std::optional(departure());
        const std::span<const std::string_view> fields = csv_.row().fields();
        for (std::size_t field = 0; field < csv_.header().size(); ++field) {
            if (field < fields.size()) append_field(text, fields[field], static_cast<int>(field));
            text += ',';
        }
        return true;
    }

    void refuse_stand_ins() const override { csv_.refuse_stand_ins(); }

private:
    double departure() {
        const double seconds = csv_.number(depart);
        if (seconds >= 0 && seconds <= limits::moment) return seconds;
        csv_.fail(fmt::format("depart is {}, expected 0 to {} seconds", in_quotes(csv_.text(depart)),
                              number_text(limits::moment)));
    }

    /// Our own columns lose a decimal comma, like the answers beside them.
    void append_field(std::string& text, std::string_view value, int field) const {
        const bool has_comma = std::ranges::count(value, ',') == 1;
        for (int column = 0; has_comma && column < std::ssize(query_columns); ++column) {
            if (csv_.field_of(column) == field) return append_csv_field(text, with_decimal_point(value));
        }
        append_csv_field(text, value);
    }

    CsvReader csv_;
    const Places& places_;
};

}  // namespace

std::unique_ptr<QueryReader> open_queries(LineReader& lines, const Places& places, std::string_view map_path,
                                          bool needs_departures) {
    if (is_scenario(lines)) return open_scenario(lines, places.map(), map_path);
    return std::make_unique<CsvQueries>(lines, places, needs_departures);
}

}  // namespace gridhelm
