#pragma once

#include "search/bfs/bfs_board.hpp"
#include "search/sweep/timed_heuristic.hpp"

namespace gridhelm {

/// Bit-parallel BFS over the time-expanded graph, for a crowded map, where SIPP's intervals are short and many. It
/// steps an exact BfsProgram one tick at a time, over the blocks from which the goal can still be reached by a
/// deadline, and puts the deadline off until the goal is reached. It keeps its memory between searches. One per thread.
class TimedBfs {
public:
    struct Job {
        const BfsProgram& program;
        const EdgeMasks& masks;
        const Robot& robot;
        const Request& request;  ///< With closures, in the planner's ticks, and no stops on the way.
        const TimedHeuristic& heuristic;
        Ticks most_steps = 0;
        std::size_t most_history_bytes = 0;
    };

    /// It gives up at either limit, and where the closures have no bitmaps.
    Result run(const Job& job, JobControl& control);

    /// The states at each tick, in the blocks that were stepped.
    struct History {
        Arena states{"the search through time"};
        std::vector<const std::uint32_t*> states_of_step;  ///< [block][mode][row].
        std::vector<std::uint32_t> words;                  ///< Each block's first.
        std::vector<std::size_t> first_word_of_step;
    };

private:
    History history_;
};

/// Steps the blocks that begin at `words`, and copies their new states to `copy`. Returns whether any changed, and
/// sets each block's entry in `occupied` to whether it holds a state.
bool step_exactly(const BfsBoard& board, bool strikes, std::span<const std::uint32_t> words, std::uint32_t* before,
                  std::uint32_t* after, std::uint32_t* copy, std::uint8_t* occupied);

}  // namespace gridhelm
