#include "search/bfs/bfs_board.hpp"

#include <cstring>

namespace gridhelm {

bool BfsBoard::reset(int width, int height) {
    const auto layers = static_cast<int>(program_.stencils().planes().size());
    const int planes = layers + program_.stencils().size() + extra_planes_;
    const int strips = blocks_for(width, block_width);
    const int rows = blocks_for(height, block_height) * block_height;
    const bool grows = strips > strip_capacity_ || rows > row_capacity_;
    if (grows) {
        // Keeping both capacities would let a wide map and a tall one ask for the square of their size.
        const bool is_small = std::max(strips, strip_capacity_) * std::max(rows, row_capacity_) <= 4096;
        strip_capacity_ = is_small ? std::max(strips, strip_capacity_) : strips;
        row_capacity_ = is_small ? std::max(rows, row_capacity_) : rows;
        grid_.reshape(planes, strip_capacity_ + 2, row_capacity_ + 2 * block_height);
        std::fill(grid_.plane(0), grid_.plane(planes), 0);
        steps_ = {compile(false), compile(true)};
    } else {
        for (int plane = 0; plane < layers; ++plane)
            blank(grid_.plane(plane), {{0, 0}, {strips_ * block_width - 1, rows_ - 1}});
    }
    if (!grows && strips == strips_ && rows == rows_) return false;
    strips_ = strips;
    rows_ = rows;
    all_words_.clear();
    for (int strip = 0; strip < strips; ++strip) {
        for (int row = 0; row < rows; row += block_height)
            all_words_.push_back(static_cast<std::uint32_t>(word_of({strip * block_width, row})));
    }
    return grows;
}

void BfsBoard::read_layers(const Map& map) {
    for (int number = 0; number < bit_layer::count; ++number) {
        std::uint32_t* plane = layer(number);
        for (int strip = 0; plane != nullptr && strip < strips_; ++strip) {
            MapLayers(map).read_clear(number, strip, 0, rows_, plane + word_of({strip * block_width, 0}));
        }
    }
}

void BfsBoard::build_masks(std::span<const std::uint32_t> words) const {
    match_stencils(grid_, 0, program_.stencils(), words, masks(), grid_.plane_stride());
}

std::uint32_t* BfsBoard::layer(int number) const {
    const int plane = program_.stencils().find_plane(number, 0);
    return plane == Stencils::none ? nullptr : grid_.plane(plane);
}

BfsBoard::Step BfsBoard::compile(bool strikes) const {
    Step step;
    for (int mode = 0; mode < program_.modes(); ++mode) {
        const auto add_those = [&](bool masked, bool shifted) {
            for (const auto& [from, move, stencil] : program_.terms(strikes, mode)) {
                if (masked != (stencil != Stencils::none) || shifted != (move.x != 0)) continue;
                const std::ptrdiff_t strip = move.x < 0 ? grid_.strip_stride() : 0;
                step.reads.push_back(
                    {from * grid_.plane_stride() + strip - move.y, stencil * grid_.plane_stride(), move.x & 31});
            }
            return step.reads.size();
        };
        step.modes.push_back({add_those(false, false), add_those(true, false), add_those(true, true)});
    }
    return step;
}

}  // namespace gridhelm
