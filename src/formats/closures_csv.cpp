#include <array>

#include "formats/tables.hpp"

namespace gridhelm {

std::vector<Closure> read_closures(LineReader& lines, const Places& places) {
    enum : std::uint8_t { x, y, from, to, every };
    static constexpr std::array<Column, 5> columns{
        {{"x"}, {"y"}, {"from", true, "start"}, {"to", true, "end until"}, {"every", false, "period repeat"}}};
    CsvReader csv(lines, columns);
    if (!csv.has_header()) csv.assume_columns();

    const Schedule rules(places.map(), 1);
    std::vector<Closure> closures;
    while (csv.next()) {
        const double across = csv.coordinate(x, places);
        const double along = csv.coordinate(y, places);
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
