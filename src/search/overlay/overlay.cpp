#include "search/overlay/overlay.hpp"

#include <bit>
#include <cstring>
#include <tuple>

#include "model/geometry.hpp"
#include "search/core/lanes.hpp"

namespace gridhelm {
namespace {

/// Estimated, for the costs across all tiles.
constexpr double most_bytes = 256e6;
/// A larger map's rooms alone could pass 100 MB.
constexpr std::int64_t most_blocks = 16'384;

}  // namespace

/// One edge out of a tile, from one cell.
struct WayOut {
    Cell tile_move;
    State end;  // Relative to the tile that it leaves, as is `source`.
    Cell source;
    const Edge* edge = nullptr;

    auto portal() const { return std::tie(tile_move, end); }
};

namespace {

/// On an open floor, and sorted by portal.
std::vector<WayOut> ways_out(const SweepProgram& program, std::size_t most) {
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
            if (ways.size() > most) return {};
        }
    }
    std::ranges::sort(ways, {}, &WayOut::portal);
    return ways;
}

}  // namespace

struct Overlay::Ways : std::vector<WayOut> {};

int Overlay::lane_bytes_for(const EdgeMasks& masks) {
    const Map& map = masks.map();
    if (std::int64_t{blocks_for(map.width(), block_width)} * blocks_for(map.height(), block_height) > most_blocks)
        return 0;
    // The queue's buckets are as wide as the dearest edge, so they would be too coarse.
    if (static_cast<double>(masks.graph().max_cost()) > 16 * masks.heuristic().pace()) return 0;
    const Ticks dearest = dearest_crossing(masks.graph());
    return dearest <= lane_limit(2) / 4 ? 2 : dearest <= lane_limit(4) / 4 ? 4 : 0;
}

Overlay::Overlay(const EdgeMasks& masks, int tile_width)
    : masks_(masks),
      tile_width_(tile_width),
      lane_bytes_(lane_bytes_for(masks)),
      program_(masks.graph(), tile_width, masks.graph().max_cost()),
      ways_(std::make_unique<Ways>(Ways{ways_out(program_, std::size_t{4} * most_lanes)})),
      bucket_bits_(std::bit_width(static_cast<std::uint64_t>(masks.graph().max_cost())) - 1),
      rooms_(static_cast<std::size_t>(blocks_for(masks.map().width(), tile_width)) *
             blocks_for(masks.map().height(), block_height)) {
    int lanes = 0;
    for (std::size_t i = 0; i < ways_->size(); ++i)
        lanes += i == 0 || (*ways_)[i].portal() != (*ways_)[i - 1].portal() ? 1 : 0;
    if (lane_bytes_ == 0 || lanes == 0 || lanes > most_lanes || tile_width < least_tile_width) return;
    for (const WayOut& way : *ways_) tile_moves_.push_back(way.tile_move);
    sort_unique(tile_moves_);

    crossings_per_tile_ = sample_crossings_per_tile();
    const double per_tile = crossings_per_tile_ * (lane_bytes_ == 2 ? 1 : lane_bytes_);
    const double bytes =
        per_tile * blocks_for(masks.map().width(), tile_width) * blocks_for(masks.map().height(), block_height);
    serves_ = bytes <= most_bytes;
    // Either each tile's costs are less to read than its times, or all of them stay in the processor's cache.
    serves_single_queries_ = serves_ && (per_tile <= 4'000 || bytes <= 16e6);
}

double Overlay::sample_crossings_per_tile() const {
    constexpr int samples = 32;
    const Cell tiles{blocks_for(masks_.map().width(), tile_width_), blocks_for(masks_.map().height(), block_height)};
    double per_tile = 0;
    for (int i = 0; i < samples; ++i) {
        const int lanes =
            room({i * 13 % samples * tiles.x / samples * tile_width_, i * tiles.y / samples * block_height}).lanes;
        per_tile += static_cast<double>(lanes * lanes) / samples;
    }
    return per_tile;
}

Overlay::~Overlay() = default;

const Room& Overlay::room(Cell origin) const {
    const std::size_t tiles_across = blocks_for(masks_.map().width(), tile_width_);
    return rooms_.get(origin.y / block_height * tiles_across + origin.x / tile_width_,
                      [&] { return build_room(origin); });
}

std::vector<const Door*> Overlay::doors_into(Cell origin) const {
    std::vector<const Door*> doors;
    for (const Cell move : tile_moves_) {
        if (!masks_.map().contains(origin - move)) continue;
        for (const Door& door : room(origin - move).doors) {
            if (door.into == origin) doors.push_back(&door);
        }
    }
    return doors;
}

std::string Overlay::likeness(const Door& door) const {
    const Cell block = block_of(door.into);
    if (masks_.weights(block, lane_bytes_) != nullptr) return {};
    std::string bytes(reinterpret_cast<const char*>(masks_.of_block(block)),
                      sizeof(std::uint32_t) * block_height * masks_.graph().stencils().size());
    for (int lane = 0; lane < door.count; ++lane) {
        for (const int part :
             {door.x[lane] % block_width, door.y[lane] % block_height, door.mode[lane] / 64, door.mode[lane] % 64}) {
            bytes.push_back(static_cast<char>(part));
        }
    }
    return bytes;
}

Crossings Overlay::find_twin(const Door& door) const {
    const std::string wanted = likeness(door);
    if (wanted.empty()) return {};
    const std::scoped_lock lock(keeping_);
    for (auto [entry, end] = by_likeness_.equal_range(std::hash<std::string>{}(wanted)); entry != end; ++entry) {
        if (likeness(*entry->second.first) == wanted) return entry->second.second;
    }
    return {};
}

Crossings Overlay::keep(const Door& door, const void* costs, std::size_t count) const {
    const auto* lanes = static_cast<const std::int16_t*>(costs);
    std::int16_t outside_a_byte = lane_bytes_ == 2 ? 0 : 1;
    for (std::size_t i = 0; i < count; ++i) outside_a_byte |= (lanes[i] + 1) & ~0x7f;
    const bool narrow = outside_a_byte == 0;
    const std::string bytes = likeness(door);

    const std::scoped_lock lock(keeping_);
    const std::size_t size = count * (narrow ? 1 : lane_bytes_);
    std::byte* memory = arena_.allocate(size + 2 * Buffer::alignment);
    auto* copy = reinterpret_cast<std::int8_t*>(memory);
    if (narrow) {
        std::transform(lanes, lanes + count, copy, [](std::int16_t cost) { return static_cast<std::int8_t>(cost); });
    } else {
        std::memcpy(copy, costs, size);
    }
    const Crossings crossings(memory, narrow);
    if (!bytes.empty()) by_likeness_.emplace(std::hash<std::string>{}(bytes), std::pair(&door, crossings));
    return crossings;
}

std::shared_ptr<const Room> Overlay::build_room(Cell origin) const {
    auto room = std::make_shared<Room>();
    room->origin = origin;
    std::vector<const WayOut*> lanes;
    std::vector<int> first_lanes;
    for (const WayOut& way : *ways_) {
        const Cell source = origin + way.source;
        if (!masks_.fits({source, way.edge->from}) || !masks_.allows(*way.edge, source)) continue;
        if (lanes.empty() || lanes.back()->portal() != way.portal()) {
            const bool new_door = lanes.empty() || lanes.back()->tile_move != way.tile_move ||
                                  std::ssize(lanes) - first_lanes.back() == tile_width_;
            if (new_door) first_lanes.push_back(static_cast<int>(lanes.size()));
            lanes.push_back(&way);
        }
        room->exits.push_back(
            {static_cast<std::uint32_t>((way.edge->from * block_height + way.source.y) * tile_width_ + way.source.x),
             static_cast<std::uint32_t>(lanes.size() - 1), static_cast<std::uint32_t>(masks_.cost(*way.edge, source))});
    }
    room->lanes = static_cast<int>(lanes.size());
    room->doors = std::vector<Door>(first_lanes.size());
    first_lanes.push_back(room->lanes);
    const std::uint32_t first_id = door_count_.fetch_add(static_cast<std::uint32_t>(room->doors.size()));
    for (std::uint32_t i = 0; i < room->doors.size(); ++i) {
        Door& door = room->doors[i];
        door.id = first_id + i;
        door.first_lane = first_lanes[i];
        door.count = first_lanes[i + 1] - first_lanes[i];
        door.into = origin + lanes[door.first_lane]->tile_move;
        for (int lane = 0; lane < door.count; ++lane) {
            const State end = lanes[door.first_lane + lane]->end;
            door.x[lane] = static_cast<std::int16_t>(origin.x + end.cell.x);
            door.y[lane] = static_cast<std::int16_t>(origin.y + end.cell.y);
            door.mode[lane] = static_cast<std::uint16_t>(end.mode);
        }
    }
    return room;
}

}  // namespace gridhelm
