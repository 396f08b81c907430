#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <span>

#include "search/core/simd.hpp"
#include "search/sweep/sweep.hpp"

namespace gridhelm {

/// ALT (A*, landmarks and the triangle inequality; Goldberg and Harrelson, 2005): an admissible heuristic that knows
/// the obstacles, from the costs of all cells to a few far-flung ones. A start that is further from a landmark than the
/// goal is must spend at least the difference. They change no answer and no plan. Threads share them.
class Landmarks {
public:
    static constexpr std::size_t most = 16;

    struct Advice {
        std::array<LandmarkBound, 2> bounds{};
        std::size_t count = 0;
        std::span<const LandmarkBound> span() const { return std::span(bounds).first(count); }
    };

    /// The map must outlive them.
    explicit Landmarks(const Map& map) : map_(map) {}
    /// Takes those of another map's that stay admissible, because none of the `changed` cells is cheaper than they
    /// know.
    void inherit(const Landmarks& other, std::span<const Cell> changed);

    /// The best landmarks for this query, if they promise more than `known_bound`.
    Advice advise(Cell start, std::span<const State> goals, Ticks known_bound) const;
    std::size_t count() const { return count_.load(std::memory_order_acquire); }
    std::size_t bytes_each() const;

    /// Puts about `most_work` into the next landmark, which is one that `start` can reach, unless another thread is
    /// doing so. Returns all the work that it took if that finished it, or else 0. If it throws, it frees what it
    /// began.
    std::size_t extend(const EdgeMasks& backward, Cell start, std::size_t most_work, JobControl& control);
    /// Frees the memory that adding them takes.
    void stop_extending();

private:
    struct Landmark {
        Map map;                              // On which it was made.
        Buffer costs{};                       // Of each cell's cheapest mode, by index_by_blocks().
        std::vector<std::uint32_t> ragged{};  // A bit for each cell where one mode gets there and another does not.
        int scale = 0;
        int spread = 0;  // The most by which a cell's other modes exceed its entry.

        int at(Cell cell) const { return costs.as<std::uint16_t>()[index_by_blocks(map.width(), cell)]; }
    };
    /// The search from the next landmark.
    struct Flood {
        std::vector<Seed> seeds;  // Empty between two landmarks.
        Simd simd = Simd::baseline;
        Sweep sweep;
    };

    std::span<const std::shared_ptr<const Landmark>> all() const { return std::span(landmarks_).first(count()); }
    Cell next_place(const EdgeMasks& backward, Cell start) const;
    std::shared_ptr<const Landmark> summarise(const TileStore& costs) const;

    const Map& map_;
    std::array<std::shared_ptr<const Landmark>, most> landmarks_;
    std::atomic<std::size_t> count_ = 0;

    std::mutex extending_;  // Only ever tried, so a forked child that inherits it locked just adds no landmark.
    std::unique_ptr<Flood> flood_;
};

/// The `number`th of an endless sequence of cells that cover a map evenly.
Cell scattered_cell(const Map& map, std::size_t number);

}  // namespace gridhelm
