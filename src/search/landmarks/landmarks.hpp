#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <span>

#include "search/sweep/sweep.hpp"

namespace gridhelm {

/// Lower bounds that know the map's obstacles, from the costs of all cells to a few far-flung ones: a start that is
/// further from a landmark than the goal is must spend at least the difference.
/// They change no answer and no plan. Threads share them.
class Landmarks {
public:
    struct Advice {
        std::array<LandmarkBound, 2> bounds{};
        std::size_t count = 0;
        std::span<const LandmarkBound> span() const { return std::span(bounds).first(count); }
    };

    explicit Landmarks(const Map& map);

    /// The best landmarks for this query, if they promise more than `known_bound`.
    Advice advise(Cell start, std::span<const State> goals, Ticks known_bound) const;
    std::size_t count() const { return count_.load(); }
    bool is_full() const { return count() == wanted_; }
    /// Adds one that `start` can reach, by a search in `sweep`. False if another thread is doing so.
    bool add(const EdgeMasks& backward, Cell start, Sweep& sweep, JobControl& control);

private:
    struct Landmark {
        Buffer costs;                       // Of each cell's cheapest mode, laid out as in LandmarkBound.
        std::vector<std::uint32_t> ragged;  // A bit for each cell where one mode gets there and another does not.
        int scale = 0;
        int spread = 0;  // The most by which a cell's other modes exceed its entry.
    };
    /// A place for a landmark, and its cost to the nearest so far.
    struct Candidate {
        Cell cell;
        Ticks nearest = forever;
    };

    std::size_t index_of(Cell cell) const;

    void add_candidates(const TileStore& costs);
    std::unique_ptr<Landmark> summarise(const TileStore& costs) const;

    static constexpr std::size_t most = 16;

    int map_width_;
    std::size_t cells_;
    std::size_t wanted_;
    std::array<std::unique_ptr<Landmark>, most> landmarks_;
    std::atomic<std::size_t> count_ = 0;

    std::mutex adding_;  // Only ever tried, so a forked child that inherits it locked just adds no landmark.
    std::vector<Candidate> candidates_;
};

}  // namespace gridhelm
