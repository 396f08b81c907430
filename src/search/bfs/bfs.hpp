#pragma once

#include <array>
#include <span>
#include <vector>

#include "search/bfs/bfs_arrivals.hpp"
#include "search/bfs/bfs_board.hpp"
#include "search/core/job_control.hpp"

namespace gridhelm {

struct BfsJob {
    std::span<const Seed> starts;  ///< The robot fits in each.
    Until until = Until::every_target;
    std::size_t skipped = 0;  ///< The first so many targets are not sought.
    /// The clock, if there is one, strikes where `depart` plus the steps taken is a multiple of `every`.
    Ticks every = 0;
    Ticks depart = 0;
    Ticks last_step = forever;  ///< It may take a few more.
    bool notes_arrivals = false;
};

/// Bit-parallel breadth-first search, for a growing BfsProgram: one bit for each state, and a step is shifts, ANDs and
/// ORs. It steps only the blocks next to one that gained a state in the step before. One per thread.
class Bfs {
public:
    explicit Bfs(const BfsProgram& program) : board_(program, first_frame + 2 * program.modes()) {}
    Bfs(const Bfs&) = delete;
    Bfs& operator=(const Bfs&) = delete;

    /// Begins a map with no targets. Then fill the board's layers, and build its masks.
    void reset(int width, int height);
    /// All of that, from a map.
    void read(const Map& map);
    BfsBoard& board() { return board_; }
    const BfsBoard& board() const { return board_; }

    /// They lie on the map.
    void set_targets(std::span<const State> targets);
    /// The steps from the nearest start to each target, or `forever`.
    std::span<const Ticks> run(const BfsJob& job, JobControl& control);
    /// Of all states, after a job that notes them.
    BfsArrivals& arrivals() { return all_arrivals_; }

    /// Steps taken in the last run.
    std::size_t work() const { return steps_; }

    // The rest is for the kernel.
    /// Blocks to step, each by its first word. A block is in it at most once.
    struct Agenda {
        std::vector<std::uint32_t> words;
        std::size_t size = 0;
        std::vector<std::uint16_t> listed;  ///< By block; set for good off the map.
    };
    static constexpr int wanted_plane = 0;        ///< Cells with a target that is still open.
    static constexpr int first_target_plane = 1;  ///< For each word with a target, where its targets begin.
    static constexpr int first_frame = 2;

    /// Notes the targets in a word that `states` has reached. True once enough are.
    bool collect(std::size_t word, const std::uint32_t* states, Ticks now);

    /// For steps without and with a strike: a block that is still under one kind may yet gain under the other.
    std::array<Agenda, 2> agendas;
    std::vector<std::uint32_t> current;

private:
    struct Target {
        std::uint32_t word = 0;
        std::uint32_t bit = 0;
        int mode = any_mode;
        std::uint32_t number = 0;
    };

    void plant(State start);
    void clear_frames();

    BfsBoard board_;
    Cell size_;
    Cell blocks_;
    std::vector<Target> targets_;  // By word; the last is a stop.
    std::vector<Ticks> arrivals_;
    std::ptrdiff_t open_targets_ = 0;  // How many more must be reached.
    Box reached_;
    std::size_t steps_ = 0;
    BfsArrivals all_arrivals_{board_};
};

/// Steps until the job is done or nothing more is reached; returns the number of steps taken.
std::size_t spread_bfs(Bfs& bfs, const BfsJob& job, JobControl& control);

}  // namespace gridhelm
