#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scene.hpp"
#include "formats/costs_csv.hpp"
#include "formats/tables.hpp"

namespace gridhelm::cli {
namespace {

void note_misfits(const Scene& scene, std::string_view file, const std::vector<NamedPoint>& points) {
    constexpr std::size_t most_named = 5;
    std::size_t count = 0;
    for (const NamedPoint& point : points) {
        if (scene.planner().fits(point.pose) || ++count > most_named) continue;
        note(located(
            file, point.line,
            fmt::format("point {} at {} is {}, so its row and column are empty", in_quotes(point.name),
                        scene.text_of(point.pose),
                        scene.map().contains(point.pose.cell()) ? "blocked for this robot" : "outside the map")));
    }
    if (count > most_named) note(fmt::format("the same goes for {} more points", count - most_named));
}

}  // namespace

int table_command(const Arguments& arguments) {
    const Scene scene(arguments);
    LineReader lines(arguments.input);
    const std::vector<NamedPoint> points = read_points(lines, scene.places());
    note_misfits(scene, lines.name(), points);

    SnapSummary snapping;
    std::vector<Pose> poses;
    std::string text = "name";
    for (const NamedPoint& point : points) {
        snapping.add(scene, point);
        poses.push_back(point.pose);
        append_csv_field(text += ',', point.name);
    }
    text += '\n';
    snapping.report();

    Progress progress("points");
    const Table table = scene.planner().table(poses, poses, progress.run(arguments.threads));
    for (std::size_t row = 0; row < table.rows; ++row) {
        append_csv_field(text, points[row].name);
        append_costs(text += ',', std::span(table.costs).subspan(row * table.columns, table.columns));
        print_if_long(text);
    }
    print(text);
    return exit_answered;
}

}  // namespace gridhelm::cli
