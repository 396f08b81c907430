#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "search/bucket_queue.hpp"
#include "search/sweep.hpp"

namespace gridhelm {

struct Room;

/// For each of a door's states, a row of what it costs to reach each lane of the room behind it.
struct Crossings {
    const void* costs = nullptr;
    /// They are signed bytes, -1 for unreachable, and not lanes: reading them is most of a search's time.
    bool narrow = false;
};

/// Up to one vector of states by which edges enter a tile from one other tile.
struct Door {
    std::uint32_t id = 0;  ///< Dense, over all doors built so far.
    int count = 0;
    int first_lane = 0;  ///< Among the lanes of the room that it leads out of.
    Cell into;           ///< The origin of the tile that it leads into.
    /// Both are filled in when a search first passes the door.
    mutable std::atomic<const Room*> room = nullptr;
    mutable std::atomic<const Crossings*> crossings = nullptr;
    std::array<std::int16_t, block_width> x{};
    std::array<std::int16_t, block_width> y{};
    std::array<std::uint16_t, block_width> mode{};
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
class Portals {
public:
    static constexpr int most_lanes = 160;

    /// The lanes in which the costs across a tile fit, or 0 if there are none or the map is too large for portals.
    static int lane_bytes_for(const Terrain& terrain);
    /// The most that crossing a tile of any width can cost.
    static Ticks dearest_crossing(const Graph& graph) {
        return (Ticks{graph.modes()} * block_cells + 1) * graph.max_cost();
    }

    Portals(const Terrain& terrain, int tile_width);
    ~Portals();

    /// False where tiles have so many ways out that reading the costs across would be slower than sweeping.
    bool serves() const { return serves_; }
    /// Every edge that stays in a tile is cheap in it.
    const SweepProgram& program() const { return program_; }
    const Room& room(Cell origin) const;
    /// Those of a door that is just like this one, into a tile just like its own; or null.
    const Crossings* find_twin(const Door& door) const;
    /// Keeps a copy of `costs`, which are lanes. Two vectors past the copy may be read.
    const Crossings* keep(const Door& door, const void* costs, std::size_t count) const;

private:
    struct Ways;

    std::shared_ptr<const Room> build_room(Cell origin) const;

    bool are_small_enough() const;
    /// What decides a door's crossings, as bytes; empty in a tile with weights.
    std::string likeness(const Door& door) const;

    const Terrain& terrain_;
    int tile_width_;
    int lane_bytes_;
    SweepProgram program_;
    std::unique_ptr<Ways> ways_;
    bool serves_ = false;
    LazyArray<Room> rooms_;
    mutable std::atomic<std::uint32_t> door_count_ = 0;
    mutable std::mutex keeping_;
    mutable std::unordered_multimap<std::size_t, std::pair<const Door*, const Crossings*>> by_likeness_;
    mutable Arena arena_{"the costs across tiles"};
};

/// A thread's memory for searches from door to door.
struct DoorScratch {
    /// By door; it holds for the search whose stamp it bears.
    struct alignas(Buffer::alignment) Progress {
        std::array<std::byte, 64> times;
        std::array<std::byte, 64> bounds;
        const Door* door = nullptr;
        std::uint64_t stamp = 0;
        std::uint32_t key = 0;
        std::uint32_t fallen = 0;  ///< The lanes whose times fell since the door was last passed.
    };

    std::vector<Progress> doors;
    BucketQueue queue;
    std::uint64_t stamp = 0;
    TileStore store;
    RelaxScratch relax;
};

struct DoorOutcome {
    Ticks best = forever;
    std::size_t work = 0;  ///< As in Sweep::work().
};

/// The cost to the nearest of the job's targets, from seeds on one cell. `portals` has a place for each tile width.
/// Unset where portals do not serve, or a time does not fit their lanes.
std::optional<DoorOutcome> search_doors(const Terrain& terrain, const LazyArray<Portals>& portals, const SweepJob& job,
                                        DoorScratch& scratch, Watch& watch);

}  // namespace gridhelm
