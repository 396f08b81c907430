#include "formats/plans/field_rows.hpp"

#include <algorithm>

#include "formats/text/file_io.hpp"
#include "formats/text/npy.hpp"
#include "gridhelm/files.hpp"

namespace gridhelm {

void read_field_row(const Field& field, int mode, int row, std::optional<Coordinates> coordinates,
                    std::span<double> costs) {
    const int y = coordinates == Coordinates::indices ? field.height() - 1 - row : row;
    const std::size_t first = (static_cast<std::size_t>(mode) * field.height() + y) * costs.size();
    field.ticks().read_costs(first, costs);
}

void save_field(const std::string& path, const Field& field, std::optional<Coordinates> coordinates) {
    constexpr int values_per_write = 1 << 15;
    const auto width = static_cast<std::size_t>(field.width());
    const int rows_per_write = std::max(values_per_write / field.width(), 1);
    std::vector<double> values(std::min(rows_per_write, field.height()) * width);

    OutputFile file(path);
    file.write(npy_header(field.mode_count(), field.height(), field.width()));
    for (int mode = 0; mode < field.mode_count(); ++mode) {
        for (int first = 0; first < field.height(); first += rows_per_write) {
            const int rows = std::min(rows_per_write, field.height() - first);
            for (int i = 0; i < rows; ++i) {
                read_field_row(field, mode, first + i, coordinates, std::span(values).subspan(i * width, width));
            }
            file.write({reinterpret_cast<const char*>(values.data()), rows * width * sizeof(double)});
        }
    }
    file.commit();
}

}  // namespace gridhelm
