#include "search/overlay/overlay.hpp"

#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <unordered_map>

#include "model/geometry.hpp"
#include "search/core/lanes.hpp"
#include "search/overlay/stall_finder.hpp"

namespace gridhelm {

/// One edge out of a tile, from one cell. Both ends are relative to the tile that it leaves.
struct WayOut {
    Cell tile_move;
    State end;
    Cell source;
    const Edge* edge = nullptr;

    auto exit() const { return std::tie(tile_move, end.mode, end.cell); }
};

namespace {

/// On an open floor, and sorted by exit.
std::vector<WayOut> ways_out(const SweepProgram& program) {
    std::vector<WayOut> ways;
    for (const SweepProgram::Mode& mode : program.modes) {
        for (const Segment& segment : mode.dear()) {
            for (int row = segment.first_row; row < segment.end_row; ++row) {
                for (std::uint32_t lanes = segment.lanes; lanes != 0; lanes &= lanes - 1) {
                    const Cell cell{std::countr_zero(lanes), row};
                    ways.push_back({segment.tile_move,
                                    {segment.tile_move + cell, segment.edge.to},
                                    cell + segment.source,
                                    &segment.edge});
                }
            }
        }
    }
    std::ranges::sort(ways, {}, &WayOut::exit);
    return ways;
}

}  // namespace

/// What the overlays of a map and of its changed copies have in common.
struct Overlay::Shared {
    Shared(const Graph& graph, int lane_bytes, int tile_width, double most)
        : program(graph, tile_width, graph.max_cost()), stall_finder(graph), most_bytes(most) {
        for (const WayOut& way : ways) tile_moves.push_back(way.tile_move);
        sort_unique(tile_moves);
        // A cheapest way across a tile passes each of its states at most once.
        const double worst = static_cast<double>(graph.max_cost()) * graph.modes() * block_cells;
        needs_crossings_noted = worst > static_cast<double>(lane_limit(lane_bytes)) / 4;
        if (!needs_crossings_noted) longest_crossing = static_cast<Ticks>(worst);
    }

    /// Where the clique of such a boundary is kept; null in a tile with weights. Under the mutex.
    const Clique** place_of_twin(const Overlay& overlay, const Boundary& boundary) {
        const EdgeMasks& masks = overlay.masks();
        const Cell block = block_of(boundary.into);
        if (masks.weights(block, overlay.lane_bytes()) != nullptr) return nullptr;
        const std::string look(reinterpret_cast<const char*>(masks.of_block(block)),
                               sizeof(std::uint32_t) * block_height * masks.graph().stencils().size());
        return &twins[look][{boundary.count, boundary.states}];
    }

    SweepProgram program;
    std::vector<WayOut> ways = ways_out(program);
    bool has_parallel_edges = std::ranges::adjacent_find(ways, {}, &WayOut::exit) != ways.end();
    std::vector<Cell> tile_moves;
    StallFinder stall_finder;
    double most_bytes;
    bool needs_crossings_noted = false;
    std::atomic<Ticks> longest_crossing = 0;
    std::atomic<std::size_t> bytes = 0;
    std::atomic<std::size_t> tiles_built = 0;

    ForkSafeMutex mutex;
    Arena cliques{"the overlay"};
    std::unordered_map<std::string, std::map<std::pair<int, Boundary::States>, const Clique*>> twins;
};

bool Overlay::serves(const Robot& robot) {
    if (robot.mode_count() * block_cells > 1 << 16) return false;
    // The states that a tile leads to in one mode lie in the tile widened by the moves into that mode.
    return std::ranges::all_of(std::array{&Motion::from, &Motion::to}, [&](auto end) {
        std::vector<Box> moves(robot.mode_count(), Box{{}, {}});
        for (const Motion& motion : motions_of(robot)) moves[motion.*end].add(motion.move);
        std::int64_t exits = 0;
        for (const auto& [low, high] : moves)
            exits += (block_width + high.x - low.x) * (block_height + high.y - low.y) - block_cells;
        return exits <= most_exits;
    });
}

Overlay::Overlay(const EdgeMasks& masks, int lane_bytes, int tile_width, double most_bytes)
    : masks_(masks),
      lane_bytes_(lane_bytes),
      tile_width_(tile_width),
      shared_(std::make_shared<Shared>(masks.graph(), lane_bytes, tile_width, most_bytes)),
      tiles_(masks.map().width() * (block_width / tile_width), masks.map().height()) {}

Overlay::Overlay(const EdgeMasks& masks, const Overlay& other, std::span<const Cell> stale_blocks)
    : masks_(masks),
      lane_bytes_(other.lane_bytes_),
      tile_width_(other.tile_width_),
      shared_(other.shared_),
      tiles_(other.tiles_, tiles_touching(stale_blocks)) {}

bool Overlay::is_mostly_stale() const { return static_cast<double>(shared_->tiles_built) > 2 * tile_count() + 1000; }

std::vector<Cell> Overlay::tiles_touching(std::span<const Cell> blocks) const {
    std::vector<Cell> tiles;
    const auto add = [&](Cell origin) {
        if (masks_.map().contains(origin)) tiles.push_back({origin.x / tile_width_, origin.y / block_height});
    };
    for (const Cell block : blocks) {
        for (int x = 0; x < block_width; x += tile_width_) {
            const Cell origin{block.x * block_width + x, block.y * block_height};
            add(origin);
            for (const Cell move : tile_moves()) add(origin - move);
        }
    }
    return tiles;
}

const SweepProgram& Overlay::program() const { return shared_->program; }
std::span<const Cell> Overlay::tile_moves() const { return shared_->tile_moves; }
bool Overlay::has_parallel_edges() const { return shared_->has_parallel_edges; }
bool Overlay::has_room() const { return static_cast<double>(shared_->bytes) < shared_->most_bytes; }
Ticks Overlay::longest_crossing() const { return shared_->longest_crossing; }
bool Overlay::needs_crossings_noted() const { return shared_->needs_crossings_noted; }

void Overlay::note_crossing(Ticks cost) const {
    for (Ticks known = longest_crossing(); known < cost;) {
        if (shared_->longest_crossing.compare_exchange_weak(known, cost)) break;
    }
}

double Overlay::tile_count() const {
    return 1.0 * blocks_for(masks_.map().width(), tile_width_) * blocks_for(masks_.map().height(), block_height);
}

double Overlay::mean_clique_size() const {
    constexpr int samples = 32;
    double mean = 0;
    for (int i = 0; i < samples; ++i) {
        const Cell cell{i * 13 % samples * masks_.map().width() / samples, i * masks_.map().height() / samples};
        const double exits = tile(origin_of(cell)).exits;
        mean += exits * exits / samples;
    }
    return mean;
}

bool Overlay::can_hold_all() const {
    return mean_clique_size() * tile_count() * (lane_bytes_ == 2 ? 1 : lane_bytes_) <= shared_->most_bytes;
}

const Clique* Overlay::find_twin(const Boundary& boundary) const {
    const std::scoped_lock lock(shared_->mutex);
    const Clique** twin = shared_->place_of_twin(*this, boundary);
    return twin == nullptr ? nullptr : *twin;
}

const Clique* Overlay::keep(const Boundary& boundary, const OverlayTile& behind, const void* costs) const {
    const std::size_t count = static_cast<std::size_t>(boundary.count) * behind.exits;
    const Stalls stalls = shared_->stall_finder.find(*this, boundary, behind);
    const auto* lanes = static_cast<const std::int16_t*>(costs);
    std::int16_t outside_a_byte = lane_bytes_ == 2 ? 0 : 1;
    for (std::size_t i = 0; i < count; ++i) outside_a_byte |= (lanes[i] + 1) & ~0x7f;
    const bool is_narrow = outside_a_byte == 0;
    const std::size_t size = count * (is_narrow ? 1 : lane_bytes_);

    const std::scoped_lock lock(shared_->mutex);
    shared_->bytes += size;
    auto* clique =
        new (shared_->cliques.allocate(sizeof(Clique) + size + 2 * Buffer::alignment)) Clique{stalls, is_narrow};
    auto* rows = reinterpret_cast<std::int8_t*>(clique + 1);
    if (is_narrow) {
        std::transform(lanes, lanes + count, rows, [](std::int16_t cost) { return static_cast<std::int8_t>(cost); });
    } else {
        std::memcpy(rows, costs, size);
    }
    if (const Clique** twin = shared_->place_of_twin(*this, boundary)) *twin = clique;
    return clique;
}

std::shared_ptr<const OverlayTile> Overlay::build_tile(Cell origin) const {
    auto tile = std::make_shared<OverlayTile>();
    tile->origin = origin;
    tile->exit_edges.reserve(shared_->ways.size());
    std::vector<const WayOut*> exits;
    std::vector<int> first_exits;
    const std::uint32_t* own_masks = masks_.of_block(block_of(origin));
    for (const WayOut& way : shared_->ways) {
        const Cell source = origin + way.source;
        if (!EdgeMasks::is_clear(own_masks, masks_.graph().body_stencil(way.edge->from), source) ||
            !EdgeMasks::is_clear(own_masks, way.edge->stencil, source))
            continue;
        if (exits.empty() || exits.back()->exit() != way.exit()) {
            const bool begins_a_boundary = exits.empty() || exits.back()->tile_move != way.tile_move ||
                                           std::ssize(exits) - first_exits.back() == tile_width_;
            if (begins_a_boundary) first_exits.push_back(static_cast<int>(exits.size()));
            exits.push_back(&way);
        }
        tile->exit_edges.push_back(
            {static_cast<std::uint16_t>((way.edge->from * block_height + way.source.y) * tile_width_ + way.source.x),
             static_cast<std::uint16_t>(exits.size() - 1), static_cast<std::uint32_t>(masks_.cost(*way.edge, source))});
    }
    tile->exits = static_cast<int>(exits.size());
    assert(tile->exits <= most_exits);
    tile->boundaries = std::vector<Boundary>(first_exits.size());
    first_exits.push_back(tile->exits);
    for (std::size_t i = 0; i < tile->boundaries.size(); ++i) {
        Boundary& boundary = tile->boundaries[i];
        boundary.first_exit = first_exits[i];
        boundary.count = first_exits[i + 1] - first_exits[i];
        boundary.into = origin + exits[boundary.first_exit]->tile_move;
        for (int number = 0; number < boundary.count; ++number) {
            const auto [cell, mode] = exits[boundary.first_exit + number]->end;
            boundary.states[number] = static_cast<std::uint16_t>(index_in_block({origin + cell, mode}));
        }
    }
    ++shared_->tiles_built;
    return tile;
}

}  // namespace gridhelm
