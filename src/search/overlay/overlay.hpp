#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "search/core/edge_masks.hpp"

namespace gridhelm {

/// For stall-on-demand (Schultes and Sanders, 2007). A search that has reached some exit of a tile could also have
/// reached a nearby entry, from inside. If that is no dearer than the entry's own cost, the entry adds nothing. Most
/// entries that point back the way that the search came are like that.
struct Stalls {
    std::uint32_t states = 0;                        ///< Those of the boundary that have such an exit.
    std::array<std::uint16_t, block_width> exit{};   ///< Its boundary's number times the tile width, plus its own.
    std::array<std::uint16_t, block_width> extra{};  ///< The entry costs at most this much more than the exit.
};

/// For each state of a boundary, a row of what it costs to cross the tile behind it to each of that tile's exits.
struct Clique {
    Stalls stalls;
    /// The costs are signed bytes, -1 for unreachable, and not lanes. Reading them is most of a search's time.
    bool is_narrow = false;

    /// Two vectors past their end may be read.
    template <class Cost>
    const Cost* rows() const {
        return reinterpret_cast<const Cost*>(this + 1);
    }
};

/// Up to one vector of boundary states: those by which edges enter a tile from one other tile.
struct Boundary {
    using States = std::array<std::uint16_t, block_width>;

    int count = 0;
    int first_exit = 0;                                   ///< Among the exits of the tile that it leads out of.
    Cell into;                                            ///< The origin of the tile that it leads into.
    mutable std::atomic<const Clique*> clique = nullptr;  ///< Null until a search builds it.
    States states{};                                      ///< Each by its index_in_block().

    State state(int number) const { return state_in_block(block_of(into), states[number]); }
};

/// A tile's exits: the states of its boundaries, one boundary after another.
struct OverlayTile {
    struct ExitEdge {
        std::uint16_t source = 0;  ///< Into the tile's planes.
        std::uint16_t exit = 0;
        std::uint32_t cost = 0;
    };

    Cell origin;
    int exits = 0;
    std::vector<Boundary> boundaries;
    std::vector<ExitEdge> exit_edges;
};

/// The overlay graph of customizable route planning (Delling, Goldberg, Pajor and Werneck, 2011), in one level whose
/// cells are the sweep's tiles. A search on it steps from boundary to boundary, and does not look inside the tiles
/// between. Tiles and cliques are built on first use, and threads share them.
class Overlay {
public:
    static constexpr int most_exits = 512;
    /// With fewer lanes, passing a boundary costs as much as looking inside a tile.
    static constexpr int least_tile_width = 4;

    /// Whether the robot has few enough modes and exits, both ways.
    static bool serves(const Robot& robot);

    /// Its cliques take at most about `most_bytes`.
    Overlay(const EdgeMasks& masks, int lane_bytes, int tile_width, double most_bytes);
    /// For the masks of a changed map. It shares the tiles that neither lie in the `stale_blocks` nor lead into them.
    Overlay(const EdgeMasks& masks, const Overlay& other, std::span<const Cell> stale_blocks);

    /// The cliques of tiles that changes have replaced are never freed, so after many changes it is better dropped.
    bool is_mostly_stale() const;

    const EdgeMasks& masks() const { return masks_; }
    int lane_bytes() const { return lane_bytes_; }
    int tile_width() const { return tile_width_; }
    /// In it, every edge that stays in a tile is cheap.
    const SweepProgram& program() const;
    /// From a tile's origin to those of the tiles that it may lead into.
    std::span<const Cell> tile_moves() const;
    /// Whether several edges lead from one tile to the same state, on an open floor.
    bool has_parallel_edges() const;
    Cell origin_of(Cell cell) const { return {cell.x & -tile_width_, cell.y & -block_height}; }
    const OverlayTile& tile(Cell origin) const {
        return tiles_.get({origin.x / tile_width_, origin.y / block_height}, [&] { return build_tile(origin); });
    }
    /// Entries times exits: the mean over a sample of tiles.
    double mean_clique_size() const;
    /// Whether all cliques would fit its memory, if they were of that size.
    bool can_hold_all() const;

    /// That of a boundary just like this one, into a tile just like its own; or null.
    const Clique* find_twin(const Boundary& boundary) const;
    bool has_room() const;
    /// Keeps a copy of the `rows`, which are lanes, for a boundary and the tile `behind` it.
    const Clique* keep(const Boundary& boundary, const OverlayTile& behind, const void* rows) const;

    /// No search has found a state inside a tile to cost more than this above the dearest state that it entered by.
    Ticks longest_crossing() const;
    /// False where the robot's data alone makes that short enough for the lanes.
    bool needs_crossings_noted() const;
    void note_crossing(Ticks cost) const;

private:
    struct Shared;

    std::shared_ptr<const OverlayTile> build_tile(Cell origin) const;
    std::vector<Cell> tiles_touching(std::span<const Cell> blocks) const;
    double tile_count() const;

    const EdgeMasks& masks_;
    int lane_bytes_;
    int tile_width_;
    std::shared_ptr<Shared> shared_;
    BlockCache<OverlayTile> tiles_;
};

}  // namespace gridhelm
