#include <array>

#include "formats/tables.hpp"
#include "formats/text/decimal_marks.hpp"

namespace gridhelm {

std::vector<Closure> read_closures(LineReader& lines, const Places& places) {
    enum : std::uint8_t { x, y, from, to, every };
    using Kind = Column::Kind;
    static constexpr std::array<Column, 6> columns{{
        {"x", Kind::coordinate},
        {"y", Kind::coordinate},
        {"from", Kind::time, true, "start from_time start_time"},
        {"to", Kind::time, true, "end until to_time end_time"},
        {"every", Kind::time, false, "period repeat repeat_every interval cycle cycle_time"},
        {"direction", Kind::unsupported, false, "dir leaving"},
    }};
    CsvReader csv(lines, columns, places.coordinates());
    if (!csv.has_header()) csv.assume_columns();
    csv.look_for_stand_in(every, {"every period repeat repeats interval cycle frequency recurrence",
                                  [](std::string_view value) { return parse_decimal(value) > 0; }});

    const Schedule rules(places.map());
    std::vector<Closure> closures;
    while (csv.next()) {
        const double across = csv.coordinate(x);
        const double along = csv.coordinate(y);
        Closure closure{.cell = {}, .from = csv.number(from)};
        if (!csv.text(to).empty()) closure.to = csv.number(to);
        if (!csv.text(every).empty()) closure.every = csv.number(every);
        at_line(csv.name(), csv.line_number(), [&] {
            closure.cell = places.cell_on_map(across, along);
            rules.validate(closure);
        });
        closures.push_back(closure);
    }
    return closures;
}

}  // namespace gridhelm
