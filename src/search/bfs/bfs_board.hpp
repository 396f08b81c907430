#pragma once

#include <array>
#include <vector>

#include "search/bfs/bfs_program.hpp"
#include "search/core/bit_grid.hpp"

namespace gridhelm {

/// Where a BFS keeps a map: in a BitGrid with a blank block all round it.
class BfsBoard {
public:
    /// A Term as offsets, in words, into the planes of states and of masks.
    struct Read {
        std::ptrdiff_t states = 0;
        std::ptrdiff_t mask = 0;
        int shift = 0;  ///< Left, of the word at `states`; the rest comes from the strip to its west.
    };
    /// Where a mode's reads end: first come those with no mask, then those with one, then those that also shift.
    struct Ends {
        std::size_t plain = 0;
        std::size_t masked = 0;
        std::size_t shifted = 0;
    };
    struct Step {
        std::vector<Ends> modes;
        std::vector<Read> reads;
    };

    /// After the program's layers and masks, the grid gets `extra_planes` of the caller's own.
    BfsBoard(const BfsProgram& program, int extra_planes) : program_(program), extra_planes_(extra_planes) {}

    /// Blanks the map's layers. If it had to grow, it blanks all planes and returns true.
    bool reset(int width, int height);
    void read_layers(const Map& map);
    /// In the blocks that begin at `words`, or in all.
    void build_masks(std::span<const std::uint32_t> words) const;
    void build_masks() const { build_masks(all_words_); }

    const BfsProgram& program() const { return program_; }
    const BitGrid& grid() const { return grid_; }
    const Step& step(bool strikes) const { return steps_[strikes ? 1 : 0]; }
    int strips() const { return strips_; }
    /// A multiple of block_height.
    int rows() const { return rows_; }

    std::ptrdiff_t word_of(Cell cell) const {
        return (cell.x / block_width + 1) * grid_.strip_stride() + cell.y + block_height;
    }
    Cell first_cell_of(std::uint32_t word) const {
        const auto stride = static_cast<int>(grid_.strip_stride());
        return {(static_cast<int>(word) / stride - 1) * block_width, static_cast<int>(word) % stride - block_height};
    }
    static std::uint32_t bit_of(Cell cell) { return 1U << cell.x % block_width; }

    /// Clears the blocks of a plane that hold any of `cells`, which lie on the map.
    void blank(std::uint32_t* plane, Box cells) const {
        const Cell low = block_of(cells.low);
        const Cell high = block_of(cells.high);
        for (int x = low.x; x <= high.x; ++x) {
            for (int y = low.y; y <= high.y; ++y) {
                std::fill_n(plane + word_of({x * block_width, y * block_height}), block_height, 0);
            }
        }
    }

    /// Null if no stencil reads that layer.
    std::uint32_t* layer(int number) const;
    std::uint32_t* masks() const { return grid_.plane(std::ssize(program_.stencils().planes())); }
    std::uint32_t* extra(int number) const {
        return masks() + static_cast<std::ptrdiff_t>(program_.stencils().size() + number) * grid_.plane_stride();
    }

private:
    Step compile(bool strikes) const;

    const BfsProgram& program_;
    int extra_planes_;
    BitGrid grid_;
    std::array<Step, 2> steps_;
    std::vector<std::uint32_t> all_words_;
    int strips_ = 0;
    int rows_ = 0;
    int strip_capacity_ = 0;
    int row_capacity_ = 0;
};

}  // namespace gridhelm
