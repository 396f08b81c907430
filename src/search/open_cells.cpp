#include "search/open_cells.hpp"

namespace gridhelm {

OpenCells::OpenCells(const WaveBoard& board, const Timetable& timetable, const ClosurePages& pages)
    : board_(board),
      timetable_(timetable),
      pages_(pages),
      next_change_(pages.changes().begin()),
      bookmarks_(board.grid().plane_stride() / block_height) {}

void OpenCells::apply_changes_until(HalfTicks moment) {
    for (; next_change_ != pages_.changes().end() && next_change_->moment <= moment; ++next_change_) {
        const Gate gate = next_change_->gate;
        std::uint32_t& count = long_closures_[gate];
        count = (count == FlatMap::none ? 0 : count) + next_change_->closures;
        std::uint32_t& row = board_.extra(kind_of(gate))[board_.word_of(cell_of(gate))];
        const std::uint32_t bit = WaveBoard::bit_of(cell_of(gate));
        row = count > 0 ? row | bit : row & ~bit;
    }
}

const OpenCells::Bookmark& OpenCells::bookmark(std::uint32_t word, HalfTicks moment) {
    Bookmark& mark = bookmarks_[word / block_height];
    if (mark.page_number == moment / ClosurePages::page_length) return mark;
    mark.page_number = moment / ClosurePages::page_length;
    const Cell corner = board_.first_cell_of(word);
    mark.rhythm_index = timetable_.rhythms().index_of(corner);
    mark.pages[0] = pages_.page(gate_of(corner), moment);
    for (int kind = 1; kind < gate_kinds && timetable_.closes_borders(); ++kind) {
        mark.pages[kind] = pages_.page(gate_of(Border{corner, static_cast<Direction>(kind - 1)}), moment);
    }
    return mark;
}

void OpenCells::fill_layer(std::uint32_t* layer, int kind, HalfTicks moment, std::span<const std::uint32_t> words) {
    if (layer == nullptr) return;
    rhythms_now_.clear();
    for (std::size_t i = 0; kind == 0 && i < timetable_.rhythms().size(); ++i)
        rhythms_now_.push_back(timetable_.rhythms().at(i, moment));
    const std::uint32_t* long_closed = board_.extra(kind);
    for (const std::uint32_t word : words) {
        ClosedBlock closed;
        std::copy_n(long_closed + word, block_height, closed.begin());
        const auto also = [&](const ClosedBlock& more) {
            for (int row = 0; row < block_height; ++row) closed[row] |= more[row];
        };
        const Bookmark& mark = bookmark(word, moment);
        if (mark.pages[kind] != nullptr) also((*mark.pages[kind])[moment % ClosurePages::page_length]);
        for (const ClosedBlock* blocks : rhythms_now_) also(blocks[mark.rhythm_index]);
        for (std::uint32_t& row : closed) row = ~row;
        std::ranges::copy(closed, layer + word);
    }
}

void OpenCells::fill(Ticks end, std::span<const std::uint32_t> words) {
    apply_changes_until(2 * end - 1);
    for (int kind = 0; kind < gate_kinds; ++kind)
        fill_layer(board_.layer(open_between_layer + kind), kind, 2 * end - 1, words);
    apply_changes_until(2 * end);
    fill_layer(board_.layer(open_at_end_layer), 0, 2 * end, words);
}

}  // namespace gridhelm
