// Relaxes one edge over one plane of a tile. Included once for each SIMD target.
#if defined(GRIDHELM_PLANE_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_PLANE_OPS_INL
#undef GRIDHELM_PLANE_OPS_INL
#else
#define GRIDHELM_PLANE_OPS_INL
#endif

#include "search/core/simd.hpp"
// After simd.hpp, which chooses the targets.
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "search/sweep/sweep_program.hpp"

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
        V cost;
        HWY_INLINE FlatCost reloaded() const { return *this; }
        HWY_INLINE V from(int /*row*/, int /*column*/) const { return cost; }
    };
    struct PlaneCost {
        const T* costs;
        HWY_INLINE PlaneCost reloaded() const { return {pinned(costs)}; }
        HWY_INLINE V from(int row, int column) const { return hn::LoadU(d, costs + row * block_width + column); }
    };

    /// Where a segment is allowed, by the rows and lanes that it leads to.
    class Allowed {
    public:
        /// `first_column` is the tile's, within the block that `masks` is for.
        HWY_INLINE Allowed(const std::uint32_t* masks, int first_column, const Segment& segment)
            : rows_(masks + segment.edge.stencil * block_height),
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
    struct Gain {
        V costs;
        Mask lanes;
    };
    struct Everywhere {
        static HWY_INLINE V select(int /*row*/, V yes, V /*no*/) { return yes; }
    };

    /// Moves lanes east by `cells` (west if negative). The lanes that it uncovers hold what they held, or all ones.
    class Slide {
    public:
#if HWY_TARGET == HWY_SCALAR
        explicit Slide(int /*cells*/) {}
        V even(V v) const { return v; }
        V odd(V v) const { return v; }
#else
        HWY_INLINE explicit Slide(int cells)
            : near_(indices(cells * static_cast<int>(sizeof(T)) >> 2)),
              far_(indices((cells >> 1) + 1)),
              uncovered_(hn::VecFromMask(d, hn::Not(covered(cells)))) {}

        /// For a slide by a whole number of 32-bit words.
        HWY_INLINE V even(V v) const { return hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(d32, v), near_)); }
        /// Highway 1.0 permutes only 32-bit words, so an odd slide of 16-bit lanes is made of two permutes.
        HWY_INLINE V odd(V v) const {
            const auto high = hn::ShiftLeft<16>(hn::TableLookupLanes(hn::BitCast(d32, v), near_));
            const auto low = hn::ShiftRight<16>(hn::TableLookupLanes(hn::BitCast(d32, v), far_));
            return hn::Or3(hn::BitCast(d, high), hn::BitCast(d, low), uncovered_);
        }

    private:
        static constexpr hn::Repartition<std::uint32_t, D> d32{};
        static HWY_INLINE auto indices(int words) {
            const auto own = hn::Load(d32, counting.data());
            const auto from = hn::Sub(own, hn::Set(d32, static_cast<std::uint32_t>(words)));
            const auto inside = hn::And(from, hn::Set(d32, hn::MaxLanes(d32) - 1));
            return hn::IndicesFromVec(d32, hn::IfThenElse(hn::Eq(from, inside), from, own));
        }

        alignas(64) static constexpr std::array<std::uint32_t, 16> counting{0, 1, 2,  3,  4,  5,  6,  7,
                                                                            8, 9, 10, 11, 12, 13, 14, 15};
        decltype(hn::IndicesFromVec(d32, hn::Zero(d32))) near_;
        decltype(hn::IndicesFromVec(d32, hn::Zero(d32))) far_;
        V uncovered_;
#endif
    };
    static constexpr bool is_odd(int cells) { return sizeof(T) == 2 && (cells & 1) != 0; }
    /// The lanes that a slide fills from inside the tile.
    static HWY_INLINE Mask covered(int cells) {
        constexpr std::uint32_t all = ~0U >> (block_width - width);
        return mask_of(cells > 0 ? all << cells : all >> -cells);
    }

    /// A row of a mask, as the lanes of the tile that begins at `first_column` of its block.
    static HWY_INLINE Mask lanes_of(const std::uint32_t* row, int first_column) {
        if constexpr (width == block_width) first_column = 0;
        if constexpr (width >= 8)
            return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(row) + first_column / 8);
        return mask_of(*row >> first_column);
    }
    static HWY_INLINE V add_saturated(V a, V b) {
        if constexpr (sizeof(T) == 2)
            return hn::SaturatedAdd(a, b);
        else
            return hn::Add(a, b);
    }
    static HWY_INLINE Mask mask_of(std::uint32_t bits) {
        static_assert(std::endian::native == std::endian::little);
        const std::uint64_t padded = bits;
        return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&padded));
    }
    static HWY_INLINE std::uint32_t bits_of(Mask mask) {
        std::uint64_t bits = 0;
        hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
        return static_cast<std::uint32_t>(bits);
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

    /// A whole tile is the common case, and is unrolled, but for rare kinds of lane that would only slow the build.
    template <class Each>
    static HWY_INLINE void for_rows(int first, int end, const Each& each) {
        if (sizeof(T) <= 4 && width >= 8 && end - first == block_height) {
            GRIDHELM_EACH_ROW(row) each(row);
        } else {
            for (int row = first; row < end; ++row) each(row);
        }
    }

    /// Whether push() would change anything; with `stores`, it does so. The planes differ.
    template <bool stores, class Where, class Cost>
    static HWY_INLINE bool push(const T* HWY_RESTRICT source, T* HWY_RESTRICT target, const Segment segment,
                                const Where where, const Cost cost) {
        V changes = hn::Zero(d);
        for_rows(segment.first_row, segment.end_row, [&](int row) HWY_ATTR {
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
            if (move.x != 0) source = is_odd(move.x) ? slide.odd(source) : slide.even(source);
            const V old = hn::Load(d, plane + row * width);
            last = allowed.select(row, hn::Min(old, hn::Add(source, cost.from(row - move.y, -move.x))), old);
            hn::Store(last, d, plane + row * width);
            changes = note_change(changes, old, last);
        }
        return any(changes);
    }

    /// A plane in registers.
    struct Rows {
        V row[block_height];

        HWY_INLINE explicit Rows(const T* plane) { GRIDHELM_EACH_ROW(r) row[r] = hn::Load(d, plane + r * width); }

        HWY_INLINE bool differ_from(const T* plane) const {
            V changes[2] = {hn::Zero(d), hn::Zero(d)};
            GRIDHELM_EACH_ROW(r) changes[r % 2] = note_change(changes[r % 2], hn::Load(d, plane + r * width), row[r]);
            return any(hn::Or(changes[0], changes[1]));
        }
        HWY_INLINE void store(T* plane) const { GRIDHELM_EACH_ROW(r) hn::Store(row[r], d, plane + r * width); }

        /// Relaxes an edge from another plane that goes nowhere and needs nothing.
        template <class Cost>
        HWY_INLINE void turn_from(const T* source, const Cost cost) {
            GRIDHELM_EACH_ROW(r) row[r] = hn::Min(row[r], hn::Add(hn::Load(d, source + r * width), cost.from(r, 0)));
        }

        /// Repeats a move of one cell south (`step` 1) or north (-1).
        template <int step, class Cost>
        HWY_INLINE void run_along_columns(const std::uint32_t* mask, int first_column, const Cost cost) {
            GRIDHELM_EACH_ROW(done) {
                if (done == 0) continue;
                const int r = step > 0 ? done : block_height - 1 - done;
                const V arrival = hn::Add(row[r - step], cost.from(r - step, 0));
                row[r] = hn::IfThenElse(lanes_of(mask + r - step, first_column), hn::Min(row[r], arrival), row[r]);
            }
        }

        /// Repeats a move along the rows. Adding `totals`, the cost of going on to the row's end, makes every move
        /// free, so that only minima remain; and those are taken by doubling: over one move, then two, then four.
        template <class Cost>
        HWY_INLINE void run_along_rows(int move, const std::uint32_t* masks, const int* doubled_stencils,
                                       int first_column, const Cost totals) {
            GRIDHELM_EACH_ROW(r) row[r] = hn::Add(row[r], totals.from(r, 0));
            if (is_odd(move)) {
                take_minima<true>(move, masks + *doubled_stencils++ * block_height, first_column);
                move *= 2;
            }
            for (; std::abs(move) < width; move *= 2)
                take_minima<false>(move, masks + *doubled_stencils++ * block_height, first_column);
            const Cost again = totals.reloaded();
            GRIDHELM_EACH_ROW(r) row[r] = hn::Sub(row[r], again.from(r, 0));
        }

        template <bool odd>
        HWY_INLINE void take_minima(int move, const std::uint32_t* mask, int first_column) {
            const Slide slide(move);
            mask = pinned(mask);
            GRIDHELM_EACH_ROW(r) {
                const V source = odd ? slide.odd(row[r]) : slide.even(row[r]);
                row[r] = hn::IfThenElse(lanes_of(mask + r, first_column), hn::Min(row[r], source), row[r]);
            }
        }
    };
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
