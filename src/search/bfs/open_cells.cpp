#include "search/bfs/open_cells.hpp"

namespace gridhelm {

OpenCells::OpenCells(const BfsBoard& board, const ClosureBits& bits, bool closes_transfers)
    : board_(board),
      bits_(bits),
      next_change_(bits.changes().begin()),
      bookmarks_per_block_(bits.cycles().size() + (closes_transfers ? Resource::near_kinds - 1 : 0)),
      bookmarks_(board.grid().plane_stride() / block_height * bookmarks_per_block_) {}

void OpenCells::apply_changes_until(Moment moment) {
    for (; next_change_ != bits_.changes().end() && next_change_->moment <= moment; ++next_change_) {
        const Resource resource = next_change_->resource;
        std::uint32_t& row = board_.extra(resource.kind())[board_.word_of(resource.cell)];
        std::uint32_t& count = long_closures_[(&row - board_.extra(0)) * block_width + resource.cell.x % block_width];
        count = (count == FlatMap::none ? 0 : count) + next_change_->closures;
        const std::uint32_t bit = BfsBoard::bit_of(resource.cell);
        row = count > 0 ? row | bit : row & ~bit;
    }
}

void OpenCells::fill_layer(std::uint32_t* layer, int kind, Moment moment, std::span<const std::uint32_t> words) {
    if (layer == nullptr) return;
    const std::span<const ClosureBits::Cycle> cycles = bits_.cycles();
    readings_.clear();
    const auto read = [&](std::size_t cycle, std::size_t bookmark, Moment phase) {
        readings_.push_back({cycle, bookmark, phase / ClosureBits::page_length, phase % ClosureBits::page_length});
    };
    if (bits_.has_brief()) read(0, kind == 0 ? 0 : cycles.size() + kind - 1, moment);
    for (std::size_t cycle = 1; kind == 0 && cycle < cycles.size(); ++cycle) {
        if (moment >= cycles[cycle].begins) read(cycle, cycle, cycles[cycle].phase(moment));
    }
    const Cell towards = kind == 0 ? Cell{} : step_of(all_directions[kind - 1]);
    const std::uint32_t* long_closed = board_.extra(kind);
    for (const std::uint32_t word : words) {
        ClosedBlock closed;
        std::copy_n(long_closed + word, block_height, closed.begin());
        for (const auto& [cycle, bookmark, number, place] : readings_) {
            Bookmark& mark = bookmarks_[word / block_height * bookmarks_per_block_ + bookmark];
            if (mark.number != number)
                mark = {number,
                        bits_.page(cycle, {board_.first_cell_of(word), towards}, number * ClosureBits::page_length)};
            if (mark.page == nullptr) continue;
            const ClosedBlock& more = (*mark.page)[place];
            for (int row = 0; row < block_height; ++row) closed[row] |= more[row];
        }
        for (std::uint32_t& row : closed) row = ~row;
        std::ranges::copy(closed, layer + word);
    }
}

void OpenCells::fill(Ticks end, std::span<const std::uint32_t> words) {
    apply_changes_until(2 * end - 1);
    for (int kind = 0; kind < Resource::near_kinds; ++kind)
        fill_layer(board_.layer(open_between_layer + kind), kind, 2 * end - 1, words);
    apply_changes_until(2 * end);
    fill_layer(board_.layer(open_at_end_layer), 0, 2 * end, words);
}

}  // namespace gridhelm
