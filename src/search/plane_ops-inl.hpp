// Relaxes one edge over one plane of a tile. Included once for each SIMD target.
#if defined(GRIDHELM_PLANE_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_PLANE_OPS_INL
#undef GRIDHELM_PLANE_OPS_INL
#else
#define GRIDHELM_PLANE_OPS_INL
#endif

#include "search/simd.hpp"
// After simd.hpp, which chooses the targets.
#include <hwy/highway.h>

#include <bit>
#include <cstdint>
#include <cstdlib>

#include "search/sweep_program.hpp"

#define GRIDHELM_EACH_ROW(row) _Pragma("GCC unroll 16") for (int row = 0; (row) < block_height; ++(row))

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// No sum here can overflow: a lane holds at most the ceiling, which lies Graph::headroom() below the lane's limit.
template <class T>
struct PlaneOps {
    using D = hn::CappedTag<T, block_width>;
    using V = hn::Vec<D>;
    using Mask = hn::Mask<D>;
    static constexpr D d{};
    static constexpr int width = static_cast<int>(hn::MaxLanes(d));
    static constexpr int plane_size = width * block_height;

    /// What an edge costs from each cell: the same everywhere, or read from a plane with rows of block_width.
    struct FlatCost {
        static constexpr bool varies = false;
        V cost;
        HWY_INLINE V from(int /*row*/, int /*column*/) const { return cost; }
    };
    struct PlaneCost {
        static constexpr bool varies = true;
        const T* costs;
        HWY_INLINE V from(int row, int column) const { return hn::LoadU(d, costs + row * block_width + column); }
    };

    /// Where a segment is allowed, by the rows and lanes that it leads to.
    class Allowed {
    public:
        /// `first_column` is the tile's, within the block that `masks` is for.
        HWY_INLINE Allowed(const std::uint32_t* masks, int first_column, const Segment& segment)
            : rows_(masks + segment.edge.shape * block_height),
              first_row_(segment.source.y),
              turn_(first_column + segment.source.x),
              lanes_(segment.lanes) {}

        HWY_INLINE std::uint32_t bits(int row) const { return std::rotr(rows_[first_row_ + row], turn_ & 31) & lanes_; }
        HWY_INLINE V select(int row, V yes, V no) const { return hn::IfThenElse(mask_of(bits(row)), yes, no); }

    private:
        const std::uint32_t* rows_;
        int first_row_;
        int turn_;
        std::uint32_t lanes_;
    };
    struct Everywhere {
        static HWY_INLINE V select(int /*row*/, V yes, V /*no*/) { return yes; }
    };

    /// Moves lanes east by `cells` (west if negative). The lanes that it uncovers hold anything.
    class Slide {
    public:
#if HWY_TARGET == HWY_SCALAR
        explicit Slide(int /*cells*/) {}
        V operator()(V v) const { return v; }
#else
        // Highway 1.0 permutes only 32-bit lanes, so an odd slide of 16-bit ones is made of two permutes.
        HWY_INLINE explicit Slide(int cells)
            : odd_(sizeof(T) == 2 && (cells & 1) != 0),
              near_(indices(cells * static_cast<int>(sizeof(T)) >> 2)),
              far_(indices((cells >> 1) + 1)) {}

        HWY_INLINE V operator()(V v) const {
            const auto words = hn::BitCast(d32, v);
            const auto moved = hn::TableLookupLanes(words, near_);
            if (!odd_) return hn::BitCast(d, moved);
            return hn::BitCast(d,
                               hn::Or(hn::ShiftLeft<16>(moved), hn::ShiftRight<16>(hn::TableLookupLanes(words, far_))));
        }

    private:
        static constexpr hn::Repartition<std::uint32_t, D> d32{};
        static HWY_INLINE auto indices(int words) {
            const auto from = hn::Sub(hn::Iota(d32, 0), hn::Set(d32, static_cast<std::uint32_t>(words)));
            return hn::IndicesFromVec(d32, hn::And(from, hn::Set(d32, hn::MaxLanes(d32) - 1)));
        }

        bool odd_;
        decltype(hn::IndicesFromVec(d32, hn::Zero(d32))) near_;
        decltype(hn::IndicesFromVec(d32, hn::Zero(d32))) far_;
#endif
    };

    static HWY_INLINE Mask mask_of(std::uint32_t bits) {
        static_assert(std::endian::native == std::endian::little);
        const std::uint64_t padded = bits;
        return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&padded));
    }
    static HWY_INLINE bool any(V v) { return !hn::AllTrue(d, hn::Eq(v, hn::Zero(d))); }
    static HWY_INLINE V note_change(V changes, V before, V after) { return hn::Or(changes, hn::Xor(before, after)); }

    /// A row of the plane that `segment` leads to, as it would be after it.
    template <class Where, class Cost>
    static HWY_INLINE V relaxed(const T* source, V old, int row, const Segment& segment, const Where& where,
                                Cost cost) {
        const int source_row = row + segment.source.y;
        const V arrival = hn::Add(hn::LoadU(d, source + source_row * width + segment.source.x),
                                  cost.from(source_row, segment.source.x));
        return where.select(row, hn::Min(old, arrival), old);
    }

    /// Calls `each` for the segment's rows. A whole tile is the common case, and is unrolled.
    template <class Each>
    static HWY_INLINE void for_rows(const Segment& segment, const Each& each) {
        if (segment.end_row - segment.first_row == block_height) {
            GRIDHELM_EACH_ROW(row) each(row);
        } else {
            for (int row = segment.first_row; row < segment.end_row; ++row) each(row);
        }
    }

    /// Whether push() would change anything; with `stores`, it does so. The planes differ.
    template <bool stores, class Where, class Cost>
    static HWY_INLINE bool push(const T* HWY_RESTRICT source, T* HWY_RESTRICT target, const Segment segment,
                                const Where where, const Cost cost) {
        V changes = hn::Zero(d);
        for_rows(segment, [&](int row) HWY_ATTR {
            const V old = hn::Load(d, target + row * width);
            const V now = relaxed(source, old, row, segment, where, cost);
            if constexpr (stores) hn::Store(now, d, target + row * width);
            changes = note_change(changes, old, now);
        });
        return any(changes);
    }

    /// Repeats an edge that changes the row, in the order of its rows, so that one pass is enough.
    template <class Cost>
    static HWY_INLINE bool run_across_rows(T* plane, const Segment& segment, const Allowed allowed, const Cost cost) {
        const Cell move = segment.edge.move;
        const int step = move.y > 0 ? 1 : -1;
        const int first = move.y > 0 ? segment.first_row : segment.end_row - 1;
        const int count = segment.end_row - segment.first_row;
        const Slide slide(move.x);
        V changes = hn::Zero(d);
        V last = hn::Load(d, plane + (first - move.y) * width);
        for (int done = 0, row = first; done < count; ++done, row += step) {
            V source = move.y == step ? last : hn::Load(d, plane + (row - move.y) * width);
            if (move.x != 0) source = slide(source);
            const V old = hn::Load(d, plane + row * width);
            last = allowed.select(row, hn::Min(old, hn::Add(source, cost.from(row - move.y, -move.x))), old);
            hn::Store(last, d, plane + row * width);
            changes = note_change(changes, old, last);
        }
        return any(changes);
    }

    /// Repeats an edge along the rows by doubling: one step, then two at once, then four.
    template <class Cost>
    static HWY_INLINE bool run_along_rows(T* plane, const Segment& segment, const Allowed allowed, const Cost cost) {
        const int move = segment.edge.move.x;
        V rows[block_height];
        V changes = hn::Zero(d);
        GRIDHELM_EACH_ROW(row) {
            const V old = hn::Load(d, plane + row * width);
            const V arrival = hn::Add(hn::LoadU(d, plane + row * width - move), cost.from(row, -move));
            rows[row] = allowed.select(row, hn::Min(old, arrival), old);
            changes = note_change(changes, old, rows[row]);
        }
        if (!any(changes)) return false;

        alignas(64) std::uint32_t bits[block_height];
        for (int row = 0; row < block_height; ++row) bits[row] = allowed.bits(row);
        constexpr int cost_rows = Cost::varies ? block_height : 1;
        V costs[cost_rows];
        for (int row = 0; row < cost_rows; ++row) costs[row] = cost.from(row, -move);

        for (int half = move; 2 * std::abs(half) < width; half *= 2) {
            std::uint32_t open = 0;
            for (std::uint32_t& row : bits) {
                row &= half > 0 ? row << half : row >> -half;
                open |= row;
            }
            if (open == 0) break;
            if constexpr (Cost::varies) {
                const Slide by_half(half);
                GRIDHELM_EACH_ROW(row) costs[row] = hn::Add(costs[row], by_half(costs[row]));
            } else {
                costs[0] = hn::Add(costs[0], costs[0]);
            }
            const Slide slide(2 * half);
            GRIDHELM_EACH_ROW(row) {
                const V arrival = hn::Add(slide(rows[row]), costs[row % cost_rows]);
                rows[row] = hn::IfThenElse(mask_of(bits[row]), hn::Min(rows[row], arrival), rows[row]);
            }
        }
        GRIDHELM_EACH_ROW(row) hn::Store(rows[row], d, plane + row * width);
        return true;
    }
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
