#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/timetable.hpp"
#include "search/wave_board.hpp"

namespace gridhelm {

/// Keeps a board's layers of open cells and borders up to date as time runs on.
class OpenCells {
public:
    /// How many of the board's extra planes it uses, from the first. They must be blank.
    static constexpr int planes = gate_kinds;

    OpenCells(const WaveBoard& board, const Timetable& timetable, const ClosurePages& pages);

    /// Fills the layers for the tick that ends at `end`, in the blocks that begin at `words`. Ticks come in order.
    void fill(Ticks end, std::span<const std::uint32_t> words);

private:
    /// The pages that a block last read.
    struct Bookmark {
        HalfTicks page_number = -1;
        int rhythm_index = 0;
        std::array<const ClosurePages::Page*, gate_kinds> pages{};
    };

    void apply_changes_until(HalfTicks moment);
    const Bookmark& bookmark(std::uint32_t word, HalfTicks moment);
    void fill_layer(std::uint32_t* layer, int kind, HalfTicks moment, std::span<const std::uint32_t> words);

    const WaveBoard& board_;
    const Timetable& timetable_;
    const ClosurePages& pages_;
    std::multiset<ClosurePages::Change>::const_iterator next_change_;
    FlatMap long_closures_;  // How many hold each gate now.
    std::vector<Bookmark> bookmarks_;
    std::vector<const ClosedBlock*> rhythms_now_;
};

}  // namespace gridhelm
