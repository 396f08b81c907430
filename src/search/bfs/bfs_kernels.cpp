#include <bit>
#include <utility>

#include "search/bfs/bfs.hpp"
#include "search/bfs/timed_bfs.hpp"
#include "search/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/bfs/bfs_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include "search/bfs/bfs_step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <bool clocked>
class Spread {
    using V = BfsStep::V;
    static constexpr BfsStep::D d{};

    /// Appends to an agenda, from registers.
    struct Appender {
        std::uint32_t* next;
        std::uint16_t* listed;

        /// Without a branch: whether a neighbour wakes cannot be predicted.
        HWY_INLINE void add_if(bool wanted, std::uint32_t word) {
            const unsigned was_listed = listed[word / block_height];
            *next = word;
            next += unsigned{wanted} & ~was_listed;
            listed[word / block_height] = static_cast<std::uint16_t>(was_listed | unsigned{wanted});
        }
    };

public:
    Spread(Bfs& bfs, const BfsJob& job)
        : bfs_(bfs), job_(job), board_(bfs.board()), wanted_(board_.extra(Bfs::wanted_plane)) {
        const Box reach = board_.program().reach();
        const int longest = std::max({1, -reach.low.x, -reach.low.y, reach.high.x, reach.high.y});
        constexpr int cells_a_round = 3;
        round_ = clocked || job.notes_arrivals ? 1 : std::max(1, cells_a_round / longest);
        diagonal_ = round_ > 1 || board_.program().moves_diagonally();
        west_columns_ = (1U << -reach.low.x * round_) - 1;
        east_columns_ = ~(~0U >> reach.high.x * round_);
        north_rows_ = (1U << -reach.low.y * round_) - 1;
        south_rows_ = 0xffff0000U >> reach.high.y * round_;
    }

    std::size_t run(JobControl& control) {
        const Ticks every = job_.every;
        BfsStep kernel{&board_.step(false),
                       board_.masks(),
                       board_.extra(Bfs::first_frame),
                       board_.extra(Bfs::first_frame + board_.program().modes()),
                       board_.grid().plane_stride(),
                       board_.grid().strip_stride()};
        std::size_t rounds = 0;
        const Ticks first_strike = clocked && job_.depart > 0 ? every - job_.depart % every : every;
        for (Ticks now = 1, next_strike = first_strike; now <= job_.last_step; now += round_) {
            const bool strikes = clocked && now == next_strike;
            if (strikes) next_strike += every;
            Bfs::Agenda& agenda = bfs_.agendas[strikes ? 1 : 0];
            if (agenda.size == 0) {
                // Nothing gains under this kind of step, so go on to the next of the other kind.
                if (!clocked || every == 1 || bfs_.agendas[strikes ? 0 : 1].size == 0) break;
                if (!strikes) now = next_strike - 1;
                continue;
            }
            if (++rounds % 1024 == 0) control.poll();
            kernel.terms = &board_.step(strikes);
            if (step_round(agenda, kernel, now)) break;
        }
        return rounds * round_;
    }

private:
    /// Steps the agenda's blocks `round_` times; the last step draws up the next agenda. True once the job is done.
    HWY_INLINE bool step_round(Bfs::Agenda& agenda, BfsStep& kernel, Ticks now) {
        agenda.words.swap(bfs_.current);
        const std::span words(bfs_.current.data(), std::exchange(agenda.size, 0));
        for (const std::uint32_t word : words) agenda.listed[word / block_height] = 0;
        if constexpr (!clocked) {
            for (int i = 1; i < round_; ++i) {
                if (step(words, kernel, now++, std::span<Appender, 0>())) return true;
            }
        }
        Appender appenders[clocked ? 2 : 1];
        for (std::size_t i = 0; i < std::size(appenders); ++i) {
            appenders[i] = {bfs_.agendas[i].words.data() + bfs_.agendas[i].size, bfs_.agendas[i].listed.data()};
        }
        const bool done = step(words, kernel, now, std::span(appenders));
        for (std::size_t i = 0; i < std::size(appenders); ++i)
            bfs_.agendas[i].size = appenders[i].next - bfs_.agendas[i].words.data();
        // Last, since it may run out of memory. The frames have changed places by now.
        if (job_.notes_arrivals) bfs_.arrivals().note(words, kernel.after, kernel.before, now);
        return done;
    }

    template <class Appenders>
    HWY_INLINE bool step(std::span<const std::uint32_t> words, BfsStep& kernel, Ticks now, Appenders appenders) {
        bool done = false;

        std::size_t next = 0;
        for (; next + BfsStep::blocks_at_once <= words.size(); next += BfsStep::blocks_at_once) {
            done |= step_blocks<BfsStep::blocks_at_once>(kernel, &words[next], appenders, now);
        }
        for (; next < words.size(); ++next) done |= step_blocks<1>(kernel, &words[next], appenders, now);
        std::swap(kernel.before, kernel.after);
        return done;
    }

    template <int blocks, class Appenders>
    HWY_INLINE bool step_blocks(const BfsStep& kernel, const std::uint32_t* words, Appenders appenders, Ticks now) {
        constexpr int per_block = BfsStep::vectors_per_block;
        V gains[blocks * per_block];
        kernel.run<true, blocks>(words, gains);
        const auto hits = [&](int block, int i) HWY_ATTR {
            return hn::And(gains[block * per_block + i], hn::Load(d, wanted_ + words[block] + i * BfsStep::lanes));
        };
        V any_hit = hn::Zero(d);
#pragma GCC unroll 4
        for (int block = 0; block < blocks; ++block) {
            const auto rows_in = [&](std::uint32_t columns) HWY_ATTR {
                return BfsStep::rows_with(
                    [&](int i) HWY_ATTR { return hn::And(gains[block * per_block + i], hn::Set(d, columns)); });
            };
            for (Appender& appender : appenders)
                wake(appender, words[block], rows_in(~0U), rows_in(west_columns_), rows_in(east_columns_));
            for (int i = 0; i < per_block; ++i) any_hit = hn::Or(any_hit, hits(block, i));
        }
        if (HWY_LIKELY(hn::AllTrue(d, hn::Eq(any_hit, hn::Zero(d))))) return false;

        std::uint64_t rows = 0;
#pragma GCC unroll 4
        for (int block = 0; block < blocks; ++block) {
            rows |= std::uint64_t{BfsStep::rows_with([&](int i) HWY_ATTR { return hits(block, i); })}
                    << block * block_height;
        }
        bool done = false;
        for (; rows != 0; rows &= rows - 1) {
            const int row = std::countr_zero(rows);
            done |= bfs_.collect(words[row / block_height] + row % block_height, kernel.after, now);
        }
        return done;
    }

    /// A block that gained is stepped again even if it has no more to gain: that copies it into the other frame.
    HWY_INLINE void wake(Appender& appender, std::uint32_t word, std::uint32_t rows, std::uint32_t west_rows,
                         std::uint32_t east_rows) const {
        appender.add_if(rows != 0, word);
        if (alone_) return;
        const auto above_and_below = [&](std::uint32_t level, std::uint32_t gained) {
            appender.add_if((gained & north_rows_) != 0, level - block_height);
            appender.add_if((gained & south_rows_) != 0, level + block_height);
        };
        above_and_below(word, rows);
        appender.add_if(west_rows != 0, word - strip_stride_);
        appender.add_if(east_rows != 0, word + strip_stride_);
        if (!diagonal_) return;
        above_and_below(word - strip_stride_, west_rows);
        above_and_below(word + strip_stride_, east_rows);
    }

    Bfs& bfs_;
    const BfsJob& job_;
    const BfsBoard& board_;
    const std::uint32_t* wanted_;
    std::uint32_t strip_stride_ = static_cast<std::uint32_t>(board_.grid().strip_stride());
    int round_;  // Steps for which one agenda serves: drawing one up costs as much as a step.
    bool diagonal_;
    bool alone_ = board_.strips() == 1 && board_.rows() == block_height;
    // The cells from which the BFS can leave a block within a round.
    std::uint32_t west_columns_;
    std::uint32_t east_columns_;
    std::uint32_t north_rows_;
    std::uint32_t south_rows_;
};

std::size_t spread(Bfs& bfs, const BfsJob& job, JobControl& control) {
    return bfs.board().program().clocked() ? Spread<true>(bfs, job).run(control) : Spread<false>(bfs, job).run(control);
}

template <int blocks>
HWY_INLINE bool step_and_copy(const BfsStep& kernel, const std::uint32_t* words, std::uint32_t*& copy,
                              std::uint8_t* occupied) {
    constexpr int per_block = BfsStep::vectors_per_block;
    constexpr BfsStep::D d{};
    BfsStep::V reached[blocks * per_block];
    kernel.run<false, blocks>(words, reached);
    BfsStep::V changes = hn::Zero(d);
    for (int block = 0; block < blocks; ++block) {
        occupied[block] =
            BfsStep::rows_with([&](int i) HWY_ATTR { return reached[block * per_block + i]; }) != 0 ? 1 : 0;
        std::ptrdiff_t at = words[block];
        for (std::size_t modes = kernel.terms->modes.size(); modes > 0; --modes, at += kernel.plane_stride) {
            for (int row = 0; row < block_height; row += BfsStep::lanes, copy += BfsStep::lanes) {
                const BfsStep::V states = hn::Load(d, kernel.after + at + row);
                changes = hn::Or(changes, hn::Xor(states, hn::Load(d, kernel.before + at + row)));
                hn::Store(states, d, copy);
            }
        }
    }
    return !hn::AllTrue(d, hn::Eq(changes, hn::Zero(d)));
}

bool step_all(const BfsBoard& board, bool strikes, std::span<const std::uint32_t> words, std::uint32_t* before,
              std::uint32_t* after, std::uint32_t* copy, std::uint8_t* occupied) {
    const BfsStep kernel{&board.step(strikes),       board.masks(), before, after, board.grid().plane_stride(),
                         board.grid().strip_stride()};
    bool changed = false;
    std::size_t next = 0;
    for (; next + BfsStep::blocks_at_once <= words.size(); next += BfsStep::blocks_at_once) {
        changed |= step_and_copy<BfsStep::blocks_at_once>(kernel, &words[next], copy, occupied + next);
    }
    for (; next < words.size(); ++next) changed |= step_and_copy<1>(kernel, &words[next], copy, occupied + next);
    return changed;
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

std::size_t spread_bfs(Bfs& bfs, const BfsJob& job, JobControl& control) {
    return GRIDHELM_DISPATCH(spread)(bfs, job, control);
}

bool step_exactly(const BfsBoard& board, bool strikes, std::span<const std::uint32_t> words, std::uint32_t* before,
                  std::uint32_t* after, std::uint32_t* copy, std::uint8_t* occupied) {
    return GRIDHELM_DISPATCH(step_all)(board, strikes, words, before, after, copy, occupied);
}

}  // namespace gridhelm
#endif
