// One step of a BFS over a few blocks. Included once for each SIMD target.
#if defined(GRIDHELM_BFS_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_BFS_STEP_INL
#undef GRIDHELM_BFS_STEP_INL
#else
#define GRIDHELM_BFS_STEP_INL
#endif

#include "search/core/simd.hpp"
// After simd.hpp, which chooses the targets.
#include <hwy/highway.h>

#include "search/bfs/bfs_board.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

struct BfsStep {
    using D = hn::CappedTag<std::uint32_t, block_height>;
    using V = hn::Vec<D>;
    static constexpr D d{};
    static constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
    static constexpr int vectors_per_block = block_height / lanes;
    /// Stepping several blocks together shares the cost of reading the robot's terms.
    static constexpr int blocks_at_once = vectors_per_block < 4 ? 4 / vectors_per_block : 1;

    const BfsBoard::Step* terms;
    const std::uint32_t* masks;
    std::uint32_t* before;
    std::uint32_t* after;
    std::ptrdiff_t plane_stride;
    std::ptrdiff_t strip_stride;

    /// Steps the blocks that begin at `words`. `gains` gets the cells of any mode: if the BFS is `growing`, the new
    /// ones.
    template <bool growing, int blocks>
    HWY_INLINE void run(const std::uint32_t* words, V (&gains)[blocks * vectors_per_block]) const {
        constexpr int count = blocks * vectors_per_block;
        std::size_t at[count];
        for (int i = 0; i < count; ++i) {
            at[i] = std::size_t{words[i / vectors_per_block]} + i % vectors_per_block * lanes;
            gains[i] = hn::Zero(d);
        }
        std::ptrdiff_t plane = 0;
        const BfsBoard::Read* reads = terms->reads.data();
        std::size_t next = 0;
        for (const BfsBoard::Ends& ends : terms->modes) {
            V old[count];
            V now[count];
            const std::uint32_t* own = pinned(before + plane);
            for (int i = 0; i < count; ++i) now[i] = old[i] = growing ? hn::Load(d, own + at[i]) : hn::Zero(d);
            for (; next < ends.plain; ++next) {
                const std::uint32_t* states = pinned(before + reads[next].states);
                for (int i = 0; i < count; ++i) now[i] = hn::Or(now[i], hn::Load(d, states + at[i]));
            }
            for (; next < ends.masked; ++next) {
                const std::uint32_t* states = pinned(before + reads[next].states);
                const std::uint32_t* mask = pinned(masks + reads[next].mask);
                for (int i = 0; i < count; ++i)
                    now[i] = hn::OrAnd(now[i], hn::LoadU(d, states + at[i]), hn::Load(d, mask + at[i]));
            }
            for (; next < ends.shifted; ++next) {
                const std::uint32_t* east = pinned(before + reads[next].states);
                const std::uint32_t* west = pinned(east - strip_stride);
                const std::uint32_t* mask = pinned(masks + reads[next].mask);
                const int shift = reads[next].shift;
                for (int i = 0; i < count; ++i) {
                    const V moved = hn::Or(hn::ShiftLeftSame(hn::LoadU(d, east + at[i]), shift),
                                           hn::ShiftRightSame(hn::LoadU(d, west + at[i]), block_width - shift));
                    now[i] = hn::OrAnd(now[i], moved, hn::Load(d, mask + at[i]));
                }
            }
            std::uint32_t* out = pinned(after + plane);
            for (int i = 0; i < count; ++i) {
                hn::Store(now[i], d, out + at[i]);
                gains[i] = hn::Or(gains[i], hn::Xor(now[i], old[i]));
            }
            plane += plane_stride;
        }
    }

    /// A bit for each row of a block in which `select(vector number)` has a cell.
    template <class Select>
    static HWY_INLINE std::uint32_t rows_with(const Select& select) {
        std::uint32_t rows = 0;
        for (int i = 0; i < vectors_per_block; ++i) {
            std::uint64_t bits = 0;
            hn::StoreMaskBits(d, hn::Ne(select(i), hn::Zero(d)), reinterpret_cast<std::uint8_t*>(&bits));
            rows |= static_cast<std::uint32_t>(bits) << i * lanes;
        }
        return rows;
    }
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
