#pragma once

#include <optional>

#include "search/request.hpp"
#include "search/terrain.hpp"
#include "search/watch.hpp"
#include "search/wave_board.hpp"

namespace gridhelm {

/// The search through time for a small map that is dense with periodic closures, where safe intervals are a tick or
/// two long and gain nothing: it steps an exact WaveProgram over the whole map at each tick. One per thread.
class RhythmWave {
public:
    /// The request has no stops on the way, and its timetable has rhythms. Unset if no goal is reached while the
    /// history has room: it cannot tell whether one ever is.
    std::optional<Result> run(const WaveProgram& program, const Terrain& terrain, const Robot& robot, Ticks every,
                              const Request& request, Watch& watch);

private:
    Buffer history_;  // The states at each tick, laid out as the board's planes.
};

/// False if no state is left.
bool step_whole_board(const WaveBoard& board, bool strikes, std::uint32_t* before, std::uint32_t* after);

}  // namespace gridhelm
