#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "search/core/buffer.hpp"
#include "search/core/stencils.hpp"

namespace gridhelm {

/// Bit planes, stored in strips 32 cells wide. A strip's rows lie together, so that a vector holds a block of cells,
/// a move north or south is a load from another address, and a move east or west is a shift within each lane.
class BitGrid {
public:
    /// The contents are then undefined. It allocates only to grow.
    void reshape(int planes, int strips, int rows) {
        // Odd numbers of cache lines keep the strips and planes out of each other's cache sets.
        strip_stride_ = odd_lines(rows);
        plane_stride_ = odd_lines(strip_stride_ * strips);
        const std::size_t bytes = static_cast<std::size_t>(plane_stride_) * planes * sizeof(std::uint32_t);
        if (bytes > words_.bytes()) words_ = Buffer(bytes, "the search's bit planes");
    }

    std::ptrdiff_t strip_stride() const { return strip_stride_; }
    std::ptrdiff_t plane_stride() const { return plane_stride_; }
    std::uint32_t* plane(std::ptrdiff_t number) const { return words_.as<std::uint32_t>() + number * plane_stride_; }

private:
    static std::ptrdiff_t odd_lines(std::ptrdiff_t words) { return ((words + 15) / 16 | 1) * 16; }

    Buffer words_;
    std::ptrdiff_t strip_stride_ = 0;
    std::ptrdiff_t plane_stride_ = 0;
};

/// Writes where each stencil is clear, for the 16 rows from each of `words`, to `out[stencil * stencil_stride + word]`.
/// Words count from `origin` in each plane. The grid must reach one strip past the stencils' offsets.
void match_stencils(const BitGrid& grid, std::ptrdiff_t origin, const Stencils& stencils,
                    std::span<const std::uint32_t> words, std::uint32_t* out, std::ptrdiff_t stencil_stride);

}  // namespace gridhelm
