#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/fork_safe_mutex.hpp"
#include "search/sweep/sweep.hpp"

namespace gridhelm {

struct Room;

/// For each of a door's states, a row of what it costs to reach each lane of the room behind it.
class Crossings {
public:
    Crossings() = default;
    /// `costs` is aligned, which leaves its lowest bit to hold `narrow`.
    Crossings(const std::byte* costs, bool narrow) : tagged_(costs + (narrow ? 1 : 0)) {}

    explicit operator bool() const { return tagged_ != nullptr; }
    /// They are signed bytes, -1 for unreachable, and not lanes: reading them is most of a search's time.
    bool are_narrow() const { return (reinterpret_cast<std::uintptr_t>(tagged_) & 1) != 0; }
    template <class Cost>
    const Cost* as() const {
        return reinterpret_cast<const Cost*>(tagged_ - (sizeof(Cost) == 1 ? 1 : 0));
    }

private:
    const std::byte* tagged_ = nullptr;
};

/// Up to one vector of states by which edges enter a tile from one other tile.
struct Door {
    std::uint32_t id = 0;  ///< Dense, over all doors built so far.
    int count = 0;
    int first_lane = 0;  ///< Among the lanes of the room that it leads out of.
    Cell into;           ///< The origin of the tile that it leads into.
    /// Both are filled in when a search first passes the door.
    mutable std::atomic<const Room*> room = nullptr;
    mutable std::atomic<Crossings> crossings{};
    std::array<std::int16_t, block_width> x{};
    std::array<std::int16_t, block_width> y{};
    std::array<std::uint16_t, block_width> mode{};

    State state(int lane) const { return {{x[lane], y[lane]}, mode[lane]}; }
};

/// A tile's ways out. Its lanes are the states of its doors, one door after another.
struct Room {
    struct Exit {
        std::uint32_t source = 0;  ///< Into the tile's planes.
        std::uint32_t lane = 0;
        std::uint32_t cost = 0;
    };

    Cell origin;
    int lanes = 0;
    std::vector<Door> doors;
    std::vector<Exit> exits;
};

/// What it costs to cross each tile, from each way in to each way out. With these a search steps from door to door and
/// never looks inside a tile, so it finds costs but no routes. They are worked out on first use, and threads share
/// them.
class Overlay {
public:
    static constexpr int most_lanes = 160;
    /// With fewer lanes, passing a door costs as much as looking inside a tile.
    static constexpr int least_tile_width = 4;

    /// The lanes in which the costs across a tile fit, or 0 if there are none or the map is too large for portals.
    static int lane_bytes_for(const EdgeMasks& masks);
    /// The most that crossing a tile of any width can cost.
    static Ticks dearest_crossing(const Graph& graph) {
        return (Ticks{graph.modes()} * block_cells + 1) * graph.max_cost();
    }

    Overlay(const EdgeMasks& masks, int tile_width);
    ~Overlay();

    const EdgeMasks& masks() const { return masks_; }
    int tile_width() const { return tile_width_; }
    int lane_bytes() const { return lane_bytes_; }
    /// False where tiles have too many ways out, or the costs across them would take too much memory.
    bool serves() const { return serves_; }
    /// For one source at a time: false where reading the costs across would be slower than sweeping.
    bool serves_single_queries() const { return serves_single_queries_; }
    /// Ways in times ways out: the mean of a sample.
    double crossings_per_tile() const { return crossings_per_tile_; }
    /// A search's queue keeps its doors by their keys without this many bits.
    int bucket_bits() const { return bucket_bits_; }
    /// Every edge that stays in a tile is cheap in it.
    const SweepProgram& program() const { return program_; }
    const Room& room(Cell origin) const;
    const Room& room_behind(const Door& door) const {
        const Room* behind = door.room.load(std::memory_order_acquire);
        if (behind == nullptr) door.room.store(behind = &room(door.into), std::memory_order_release);
        return *behind;
    }
    std::vector<const Door*> doors_into(Cell origin) const;
    /// Those of a door that is just like this one, into a tile just like its own; or null.
    Crossings find_twin(const Door& door) const;
    /// Keeps a copy of `costs`, which are lanes. Two vectors past the copy may be read.
    Crossings keep(const Door& door, const void* costs, std::size_t count) const;

private:
    struct Ways;

    std::shared_ptr<const Room> build_room(Cell origin) const;

    double sample_crossings_per_tile() const;
    /// What decides a door's crossings, as bytes; empty in a tile with weights.
    std::string likeness(const Door& door) const;

    const EdgeMasks& masks_;
    int tile_width_;
    int lane_bytes_;
    SweepProgram program_;
    std::unique_ptr<Ways> ways_;
    std::vector<Cell> tile_moves_;
    int bucket_bits_;
    double crossings_per_tile_ = 0;
    bool serves_ = false;
    bool serves_single_queries_ = false;
    LazyArray<Room> rooms_;
    mutable std::atomic<std::uint32_t> door_count_ = 0;
    mutable ForkSafeMutex keeping_;
    mutable std::unordered_multimap<std::size_t, std::pair<const Door*, Crossings>> by_likeness_;
    mutable Arena arena_{"the costs across tiles"};
};

/// The width of the tiles on the current SIMD target.
int tile_width_for(int lane_bytes);

/// Numbers the doors that one search meets, from 0.
class DoorPlaces {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    void clear() {
        for (const std::uint32_t id : met_) places_[id] = none;
        met_.clear();
    }
    std::uint32_t find(std::uint32_t id) const { return id < places_.size() ? places_[id] : none; }
    std::uint32_t add(std::uint32_t id) {
        if (id >= places_.size()) places_.resize(std::size_t{id} * 2 + 1, none);
        met_.push_back(id);
        return places_[id] = static_cast<std::uint32_t>(met_.size() - 1);
    }

private:
    std::vector<std::uint32_t> places_;
    std::vector<std::uint32_t> met_;
};

/// A thread's memory for looking inside one tile.
struct RoomScratch {
    TileStore store;
    RelaxScratch relax;
};

}  // namespace gridhelm
