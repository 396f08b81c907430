#pragma once

#include <span>
#include <vector>

#include "search/bfs/bfs_board.hpp"
#include "search/core/buffer.hpp"

namespace gridhelm {

/// When a growing BFS first held each state. Its memory follows the area that the BFS covers.
class BfsArrivals {
public:
    explicit BfsArrivals(const BfsBoard& board) : board_(board) {}

    /// Forgets all but the starts, at step 0.
    void reset(std::span<const Seed> starts);
    /// Notes what the blocks that begin at `words` hold `after` a step and did not `before` it.
    void note(std::span<const std::uint32_t> words, const std::uint32_t* before, const std::uint32_t* after,
              Ticks step);
    /// For a cell on the map; `forever` if it was not reached.
    Ticks at(State state) const;

private:
    /// By index_in_block(), each into steps_.
    std::uint32_t* marks_of(std::size_t block);

    const BfsBoard& board_;
    Arena arena_{"the search"};
    std::vector<std::uint32_t*> marks_;  // By block; null until it is reached.
    std::vector<std::size_t> reached_blocks_;
    std::vector<Ticks> steps_;  // Those that were taken: a BFS skips the many in which a slow clock changes nothing.
};

}  // namespace gridhelm
