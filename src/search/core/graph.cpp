#include "search/core/graph.hpp"

#include <cstdlib>
#include <iterator>
#include <map>
#include <utility>

#include "model/geometry.hpp"
#include "model/map_layers.hpp"

namespace gridhelm {
namespace {

std::vector<Probe> weight_probes(const Motion& motion, unsigned weight_layers) {
    std::vector<Probe> probes;
    const auto probe = [&](int layer, Cell offset) {
        if ((weight_layers >> layer & 1) != 0) probes.push_back({layer, offset});
    };
    for (const Cell cell : motion.passes) probe(weight_layer({}), cell);
    for (const auto& [cell, direction] : motion.crossings) probe(weight_layer(direction), cell);
    sort_unique(probes);
    return probes;
}

}  // namespace

MapTraits::MapTraits(const Map& map)
    : bit_layers(MapLayers(map).layers_in_use()),
      max_weight(map.max_weight()),
      whole_weights(MapLayers(map).weight_step() == 1) {
    if (max_weight == 1) return;
    weight_layers = unsigned{map.has_weights()} << weight_layer({});
    for (const Direction way : all_directions) weight_layers |= unsigned{map.has_weights(way)} << weight_layer(way);
}

std::pair<Edge, std::vector<Probe>> compile_command(const Robot& robot, int command, Way way, unsigned bit_layers) {
    const Motion& motion = motions_of(robot)[command];
    Edge edge{.from = motion.from, .to = motion.to, .move = motion.move, .command = command};
    const Cell origin = way == Way::forward ? Cell{} : motion.move;
    if (way == Way::backward)
        edge = {.from = motion.to, .to = motion.from, .move = Cell{} - motion.move, .command = command};
    return {edge, translated(needs_of_motion(motion, bit_layers, robot.body(edge.from), origin), Cell{} - origin)};
}

Graph::Graph(const Robot& robot, const Timing& timing, const MapTraits& traits, Way way, Clocking clocking)
    : modes_(robot.mode_count()), traits_(traits) {
    for (int mode = 0; mode < modes_; ++mode) {
        for (const Cell cell : robot.body(mode)) reach_.add(cell);
        body_stencils_.push_back(stencils_.add(needs_of_body(robot.body(mode), traits.bit_layers)));
    }
    weight_extent_.add({});
    std::map<Weighing, int> weighing_numbers;
    const auto number_of = [&](const Weighing& weighing) {
        const auto [entry, is_new] = weighing_numbers.try_emplace(weighing, static_cast<int>(weighings_.size()));
        if (is_new) weighings_.push_back(weighing);
        return entry->second;
    };
    for (int index = 0; index < std::ssize(motions_of(robot)); ++index) {
        const Motion& motion = motions_of(robot)[index];
        const Cell origin = way == Way::forward ? Cell{} : motion.move;
        const double base = timing.base_cost(robot.commands()[index]);
        auto [edge, needs] = compile_command(robot, index, way, traits.bit_layers);
        edge.cost = weighted_cost(base, 1);
        edge.stencil = stencils_.add(needs);
        assert(edge.move == Cell{} || edge.stencil != Stencils::none);

        const Weighing weighing{base, translated(weight_probes(motion, traits.weight_layers), Cell{} - origin)};
        Ticks dearest = edge.cost;
        if (!weighing.probes.empty()) {
            for (const Probe& probe : weighing.probes) weight_extent_.add(probe.offset);
            edge.weighing = number_of(weighing);
            dearest = weighted_cost(base, traits.max_weight);
        }
        max_cost_ = std::max(max_cost_, dearest);
        // Unrolling a clock can make any edge keep its mode.
        const bool may_repeat = edge.from == edge.to || clocking == Clocking::unrolled;
        const bool along_a_row =
            may_repeat && edge.move.y == 0 && edge.move.x != 0 && std::abs(edge.move.x) < block_width;
        const int repeats = along_a_row ? (block_width - 1) / std::abs(edge.move.x) : 1;
        headroom_ = std::max(headroom_, dearest * repeats);
        if (along_a_row && edge.weighing != Edge::unweighted)
            edge.running_total = number_of({base, weighing.probes, edge.move.x});
        if (along_a_row) add_doubled_stencils(edge, std::move(needs));
        for (const Cell cell : motion.swept) reach_.add(cell - origin);
        for (const Cell cell : motion.passes) reach_.add(cell - origin);
        edges_.push_back(edge);
    }
    if (timing.every() > 0) {
        // A clock runs forward, so the edges point that way while it is added.
        const auto turn_round = [&] {
            for (Edge& edge : way == Way::backward ? std::span(edges_) : std::span<Edge>())
                std::swap(edge.from, edge.to);
        };
        turn_round();
        add_clock(robot, timing.every(), clocking);
        turn_round();
    }
    index_edges();
}

void Graph::add_doubled_stencils(Edge& edge, std::vector<Probe> needs) {
    edge.doubling = static_cast<int>(doubled_stencils_.size());
    needs = translated(std::move(needs), Cell{} - edge.move);
    for (int length = edge.move.x; std::abs(length) < block_width; length *= 2) {
        doubled_stencils_.push_back(stencils_.add(needs));
        const std::vector<Probe> later = std::exchange(needs, {});
        std::ranges::set_union(later, translated(later, {-length, 0}), std::back_inserter(needs));
    }
}

void Graph::add_clock(const Robot& robot, Ticks every, Clocking clocking) {
    if (clocking == Clocking::ignored) return;
    for (int mode = 0; mode < modes_; ++mode) {
        if (clocking == Clocking::relaxed) {
            edges_.push_back({.from = mode, .to = robot.shifted(mode), .move = {}, .cost = 0});
        } else if (robot.can_wait(mode)) {
            edges_.push_back({.from = mode, .to = mode, .move = {}, .cost = 1});
        }
    }
    if (clocking == Clocking::relaxed) return;

    const int period = phases_ = static_cast<int>(every);
    modes_ *= period;
    for (const Edge& edge : std::exchange(edges_, {})) {
        for (int phase = 0; phase < period; ++phase) {
            Edge& copy = edges_.emplace_back(edge);
            const Ticks end = phase + edge.cost;
            copy.from = edge.from * period + phase;
            copy.to = robot.shifted(edge.to, end / period) * period + static_cast<int>(end % period);
        }
    }
}

void Graph::index_edges() {
    std::ranges::stable_sort(edges_, {}, &Edge::from);
    for (int mode = 0; mode <= modes_; ++mode) {
        first_edge_.push_back(std::ranges::lower_bound(edges_, mode, {}, &Edge::from) - edges_.begin());
    }
    incoming_.resize(modes_);
    for (const Edge& edge : edges_) incoming_[edge.to].push_back(&edge);
}

}  // namespace gridhelm
