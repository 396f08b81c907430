#include "search/bfs/bfs_arrivals.hpp"

#include <bit>

namespace gridhelm {

void BfsArrivals::reset(std::span<const Seed> starts) {
    for (const std::size_t block : reached_blocks_) marks_[block] = nullptr;
    reached_blocks_.clear();
    marks_.resize(board_.grid().plane_stride() / block_height);
    arena_.clear();
    steps_ = {forever, 0};
    for (const auto& [state, cost] : starts) {
        const auto word = static_cast<std::size_t>(board_.word_of(state.cell));
        marks_of(word / block_height)[index_in_block(state)] = 1;
    }
}

std::uint32_t* BfsArrivals::marks_of(std::size_t block) {
    if (marks_[block] != nullptr) return marks_[block];
    const std::size_t count = std::size_t{block_cells} * board_.program().modes();
    auto* marks = reinterpret_cast<std::uint32_t*>(arena_.allocate(count * sizeof(std::uint32_t)));
    std::fill_n(marks, count, 0);
    reached_blocks_.push_back(block);
    return marks_[block] = marks;
}

void BfsArrivals::note(std::span<const std::uint32_t> words, const std::uint32_t* before, const std::uint32_t* after,
                       Ticks step) {
    const auto mark = static_cast<std::uint32_t>(steps_.size());
    steps_.push_back(step);
    for (const std::uint32_t word : words) {
        std::ptrdiff_t first = word;
        for (int mode = 0; mode < board_.program().modes(); ++mode, first += board_.grid().plane_stride()) {
            // Two rows at a time, which lie side by side in the marks too.
            for (int row = 0; row < block_height; row += 2) {
                const std::ptrdiff_t at = first + row;
                std::uint64_t gains = (after[at] ^ before[at]) | std::uint64_t{after[at + 1] ^ before[at + 1]}
                                                                     << block_width;
                if (gains == 0) continue;
                std::uint32_t* marks = marks_of(word / block_height) + index_in_block({{0, row}, mode});
                for (; gains != 0; gains &= gains - 1) marks[std::countr_zero(gains)] = mark;
            }
        }
    }
}

Ticks BfsArrivals::at(State state) const {
    const std::uint32_t* marks = marks_[board_.word_of(state.cell) / block_height];
    return marks == nullptr ? forever : steps_[marks[index_in_block(state)]];
}

}  // namespace gridhelm
