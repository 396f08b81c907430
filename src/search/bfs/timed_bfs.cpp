#include "search/bfs/timed_bfs.hpp"

#include "search/bfs/open_cells.hpp"
#include "search/bfs/tick_trace.hpp"
#include "search/sweep/tile_scans.hpp"

namespace gridhelm {
namespace {

/// One pass, up to one deadline. A state that cannot make the deadline may be lost, or be false where it read a block
/// that is no longer stepped; neither matters, since it leads to no goal in time.
class Walk {
public:
    enum class End : std::uint8_t { arrived, no_route, too_late, gave_up };

    Walk(const TimedBfs::Job& job, BfsBoard& board, const ClosureBits& bits, TimedBfs::History& history, Ticks deadline)
        : job_(job),
          board_(board),
          bits_(bits),
          open_(board, bits, job.request.closures->timetable().closes_transfers()),
          history_(history),
          deadline_(deadline),
          modes_(job.program.modes()),
          blocks_(board.grid().plane_stride() / block_height),
          before_(board.extra(OpenCells::planes)),
          after_(board.extra(OpenCells::planes + modes_)) {
        std::fill(board.extra(0), board.extra(OpenCells::planes + 2 * modes_), 0);
        history.states.clear();
        history.states_of_step.clear();
        history.words.clear();
        history.first_word_of_step.assign(1, 0);
    }

    End run(JobControl& control) {
        plant();
        const Closures& closures = *job_.request.closures;
        const bool comes_to_rest = closures.period() == 1 && job_.request.every == 0;
        while (!find_goal()) {
            if (now() >= deadline_) return End::too_late;
            if (steps_ >= job_.most_steps ||
                history_.words.size() * modes_ * sizeof(ClosedBlock) > job_.most_history_bytes)
                return End::gave_up;
            if (++steps_ % 256 == 0) control.poll();
            const bool changed = step();
            const bool is_over =
                std::ranges::count(occupied_, 1) == 0 || (!changed && comes_to_rest && now() > closures.horizon());
            if (is_over) return deadline_ == forever ? End::no_route : End::too_late;
        }
        return End::arrived;
    }

    Ticks steps() const { return steps_; }

    Route route() const {
        const auto was_held = [this](Ticks step, State state) { return held(step, state); };
        const auto is_closed = [this](Resource resource, Moment moment) {
            return job_.request.closures->is_closed_once(resource, moment) ||
                   (resource.kind() == 0 && bits_.is_closed_periodically(resource.cell, moment));
        };
        return trace_ticks(job_.masks, job_.robot, job_.request, goal_, steps_, was_held, is_closed);
    }

private:
    struct Block {
        Ticks rest = -1;       // The least heuristic of its states, once known.
        Ticks last_tick = -1;  // At which it is stepped, once it has been met.
        bool has_spread = false;
    };

    Ticks now() const { return job_.request.depart + steps_; }
    bool strikes_at(Ticks step) const {
        return job_.request.every > 0 && (job_.request.depart + step) % job_.request.every == 0;
    }
    std::ptrdiff_t plane(int mode) const { return mode * board_.grid().plane_stride(); }

    /// Calls `each` with the first word of the block at `corner` and of those round it.
    template <class Each>
    void around(Cell corner, const Each& each) const {
        for (const int x : {-block_width, 0, block_width}) {
            for (const int y : {-block_height, 0, block_height}) {
                if (job_.masks.map().contains(corner + Cell{x, y}))
                    each(static_cast<std::uint32_t>(board_.word_of(corner + Cell{x, y})));
            }
        }
    }

    Ticks rest_of(std::uint32_t word) {
        Ticks& rest = blocks_[word / block_height].rest;
        if (rest < 0)
            rest = std::min(least_in_block(job_.heuristic.only_leg().costs(), block_of(board_.first_cell_of(word))),
                            job_.heuristic.only_leg().frontier());
        return rest;
    }

    /// Begins to step the blocks round one that holds a state.
    void spread_from(std::uint32_t word) {
        blocks_[word / block_height].has_spread = true;
        around(board_.first_cell_of(word), [&](std::uint32_t next) {
            Block& block = blocks_[next / block_height];
            if (block.last_tick >= 0) return;
            Ticks rest = rest_of(next);
            // A body in the next block needs this block's open cells.
            if (job_.program.sweeps_other_cells())
                around(board_.first_cell_of(next), [&](std::uint32_t other) { rest = std::min(rest, rest_of(other)); });
            // One tick more, for the cell that a robot leaves.
            block.last_tick = rest >= forever ? 0 : std::max<Ticks>(deadline_ - rest + 1, 0);
            words_.push_back(next);
        });
    }

    std::uint32_t* record() {
        auto* states =
            reinterpret_cast<std::uint32_t*>(history_.states.allocate(words_.size() * modes_ * sizeof(ClosedBlock)));
        history_.states_of_step.push_back(states);
        history_.words.insert(history_.words.end(), words_.begin(), words_.end());
        history_.first_word_of_step.push_back(history_.words.size());
        return states;
    }

    void plant() {
        const Cell cell = job_.request.starts[0].state.cell;
        const auto word = static_cast<std::uint32_t>(board_.word_of({cell.x, cell.y & -block_height}));
        for (const Seed& start : job_.request.starts)
            before_[plane(start.state.mode) + board_.word_of(cell)] = BfsBoard::bit_of(cell);
        words_ = {word};
        std::uint32_t* copy = record();
        for (int mode = 0; mode < modes_; ++mode) copy = std::copy_n(before_ + plane(mode) + word, block_height, copy);
        words_.clear();
        spread_from(word);
    }

    /// Whether any state came or went.
    bool step() {
        std::erase_if(words_, [&](std::uint32_t word) {
            if (blocks_[word / block_height].last_tick >= now()) return false;
            for (int frame_plane = 0; frame_plane < 2 * modes_; ++frame_plane)
                std::fill_n(board_.extra(OpenCells::planes + frame_plane) + word, block_height, 0);
            return true;
        });
        open_.fill(now(), words_);
        board_.build_masks(words_);
        occupied_.resize(words_.size());
        const bool changed =
            step_exactly(board_, strikes_at(steps_), words_, before_, after_, record(), occupied_.data());
        std::swap(before_, after_);
        for (std::size_t i = 0; i < occupied_.size(); ++i) {
            if (occupied_[i] != 0 && !blocks_[words_[i] / block_height].has_spread) spread_from(words_[i]);
        }
        return changed;
    }

    bool find_goal() {
        for (const State& goal : job_.request.goals) {
            for (int mode = 0; mode < modes_; ++mode) {
                goal_ = {goal.cell, mode};
                const bool is_reached =
                    (before_[plane(mode) + board_.word_of(goal.cell)] & BfsBoard::bit_of(goal.cell)) != 0;
                if (is_reached && job_.request.ends_at(job_.robot, goal_, now())) return true;
            }
        }
        return false;
    }

    bool held(Ticks step, State state) const {
        const auto word = static_cast<std::uint32_t>(board_.word_of(state.cell));
        const std::uint32_t* first = history_.words.data() + history_.first_word_of_step[step];
        const std::uint32_t* end = history_.words.data() + history_.first_word_of_step[step + 1];
        const std::uint32_t* block = std::find(first, end, word / block_height * block_height);
        if (block == end) return false;
        const std::ptrdiff_t row = ((block - first) * modes_ + state.mode) * block_height + word % block_height;
        return (history_.states_of_step[step][row] & BfsBoard::bit_of(state.cell)) != 0;
    }

    const TimedBfs::Job& job_;
    BfsBoard& board_;
    const ClosureBits& bits_;
    OpenCells open_;
    TimedBfs::History& history_;
    Ticks deadline_;
    int modes_;
    std::vector<Block> blocks_;
    std::vector<std::uint32_t> words_;  // Of the blocks that are stepped.
    std::vector<std::uint8_t> occupied_;
    std::uint32_t* before_;
    std::uint32_t* after_;
    Ticks steps_ = 0;
    State goal_;
};

}  // namespace

Result TimedBfs::run(const Job& job, JobControl& control) {
    const Request& request = job.request;
    assert(request.closures && request.scale == 1 && request.via.empty());
    const Ticks trip = job.heuristic.tour_cost();
    const Ticks earliest = std::max(job.heuristic.goal_opens(), request.depart + trip);
    Result result{Status::search_limit};
    if (earliest - request.depart > job.most_steps || request.depart + job.most_steps > request.latest) return result;
    const std::shared_ptr<const ClosureBits> bits = request.closures->bits();
    if (!bits->holds_all()) return result;

    BfsBoard board(job.program, OpenCells::planes + 2 * job.program.modes());
    board.reset(job.masks.map().width(), job.masks.map().height());
    board.read_layers(job.masks.map());
    // The slack is how long after the earliest arrival the deadline falls. Once it is as long as the trip, a deadline
    // spares few blocks, so the last pass has none. Periodic closures usually delay a robot that much.
    constexpr Ticks first_slack = 24;
    for (Ticks slack = request.closures->timetable().has_periodic() ? forever : first_slack;; slack *= 4) {
        Walk walk(job, board, *bits, history_, slack > trip + first_slack ? forever : earliest + slack);
        const Walk::End end = walk.run(control);
        result.work += walk.steps();
        if (end == Walk::End::arrived) return {Status::ok, walk.steps(), walk.route(), result.work};
        if (end == Walk::End::no_route) result.status = Status::no_route;
        if (end != Walk::End::too_late) return result;
    }
}

}  // namespace gridhelm
