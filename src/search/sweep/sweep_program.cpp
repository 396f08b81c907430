#include "search/sweep/sweep_program.hpp"

#include "model/geometry.hpp"
#include "search/core/block_weights.hpp"

namespace gridhelm {
namespace {

std::vector<Segment> segments_of(const Edge& edge, int width) {
    std::vector<Segment> segments;
    const Cell first{floor_div(edge.move.x, width) * width, floor_div(edge.move.y, block_height) * block_height};
    for (const int y : {first.y, first.y + block_height}) {
        for (const int x : {first.x, first.x + width}) {
            const Cell source = Cell{x, y} - edge.move;
            Segment segment{.edge = edge,
                            .tile_move = {x, y},
                            .first_row = std::max(0, -source.y),
                            .end_row = std::min(block_height, block_height - source.y),
                            .source = source};
            for (int lane = std::max(0, -source.x); lane < std::min(width, width - source.x); ++lane) {
                segment.lanes |= 1U << lane;
            }
            if (segment.lanes != 0 && segment.first_row < segment.end_row) segments.push_back(segment);
        }
    }
    return segments;
}

template <class T>
void fill_totals(Totals<T>& totals, const Edge& edge, int width) {
    totals.fill(static_cast<T>(edge.cost));
    sum_along_row(totals.data(), width, edge.move.x);
}

}  // namespace

SweepProgram::SweepProgram(const Graph& graph, int tile_width, Ticks cheap_cost)
    : modes(graph.modes()), grain(cheap_cost) {
    const bool has_cost_planes = !weight_window_serves(graph);
    for (int index = 0; index < graph.modes(); ++index) {
        Mode& mode = modes[index];
        std::vector<Segment> cheap;
        std::vector<Segment> dear;
        for (const Edge& edge : graph.edges_from(index)) {
            if (edge.from == edge.to && edge.move == Cell{}) continue;
            for (const Segment& segment : segments_of(edge, tile_width)) {
                const bool stays = segment.tile_move == Cell{};
                if (stays && edge.from == edge.to) {
                    mode.runs.push_back(segment);
                    if (edge.move.y != 0) continue;
                    mode.runs.back().totals = static_cast<std::uint32_t>(totals.size());
                    std::apply([&](auto&... lanes) { (fill_totals(lanes, edge, tile_width), ...); },
                               totals.emplace_back());
                } else if (!stays || edge.cost > grain) {
                    dear.push_back(segment);
                } else if (edge.stencil == Stencils::none && (edge.weighing == Edge::unweighted || has_cost_planes)) {
                    mode.pushes.push_back(segment);
                    modes[edge.to].turns_in.push_back(edge);
                } else {
                    cheap.push_back(segment);
                }
            }
        }
        mode.turn_count = mode.pushes.size();
        mode.cheap_count = cheap.size();
        mode.pushes.insert(mode.pushes.end(), cheap.begin(), cheap.end());
        mode.pushes.insert(mode.pushes.end(), dear.begin(), dear.end());
    }
}

}  // namespace gridhelm
