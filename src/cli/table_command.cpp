#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/pipeline.hpp"
#include "cli/scene.hpp"
#include "formats/plans/costs_csv.hpp"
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

/// Writing the numbers out can take as long as finding them, so threads share that too.
void print_rows(const Table& table, const std::vector<NamedPoint>& points, int threads) {
    struct Piece {
        std::size_t first = 0;
        std::size_t end = 0;
        std::string text;
    };
    constexpr std::size_t costs_in_a_piece = 20'000;
    std::vector<Piece> pieces(pipeline_slots(threads));
    std::size_t next = 0;
    const auto take = [&](std::size_t slot) {
        if (next == table.rows) return false;
        pieces[slot].first = next;
        pieces[slot].end = next = std::min(table.rows, next + 1 + costs_in_a_piece / table.columns);
        return true;
    };
    const auto write_out = [&](std::size_t slot) {
        auto& [first, end, text] = pieces[slot];
        text.clear();
        for (std::size_t row = first; row < end; ++row) {
            append_csv_field(text, points[row].name);
            append_costs(text += ',', std::span(table.costs).subspan(row * table.columns, table.columns));
        }
    };
    run_pipeline(threads, {take, write_out, [&](std::size_t slot) { print(pieces[slot].text); }});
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

    Progress progress(arguments, "points");
    const Table table = scene.planner().table(poses, poses, progress.run());
    print(text);
    print_rows(table, points, arguments.threads);
    return exit_answered;
}

}  // namespace gridhelm::cli
