#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/closure_bits.hpp"
#include "search/bfs/bfs_board.hpp"

namespace gridhelm {

/// Keeps a board's layers of open cells and transfers up to date as time runs on.
class OpenCells {
public:
    /// How many of the board's extra planes it uses, from the first. They must be blank.
    static constexpr int planes = Resource::near_kinds;

    OpenCells(const BfsBoard& board, const ClosureBits& bits, bool closes_transfers);

    /// Fills the layers for the tick that ends at `end`, in the blocks that begin at `words`. Ticks come in order.
    void fill(Ticks end, std::span<const std::uint32_t> words);

private:
    /// The page that a block last read, of one kind of transfer or one cycle of cells.
    struct Bookmark {
        Moment number = -1;
        const ClosureBits::Page* page = nullptr;
    };
    /// Where one cycle is at the moment being filled.
    struct Reading {
        std::size_t cycle = 0;
        std::size_t bookmark = 0;  // Among a block's.
        Moment page_number = 0;
        Moment place_in_page = 0;
    };

    void apply_changes_until(Moment moment);
    void fill_layer(std::uint32_t* layer, int kind, Moment moment, std::span<const std::uint32_t> words);

    const BfsBoard& board_;
    const ClosureBits& bits_;
    std::multiset<ClosureBits::Change>::const_iterator next_change_;
    FlatMap long_closures_;  // How many hold each resource now.
    std::size_t bookmarks_per_block_;
    std::vector<Bookmark> bookmarks_;
    std::vector<Reading> readings_;
};

}  // namespace gridhelm
