#include "search/sweep/tile_scans.hpp"

#include <stdexcept>

#include "search/core/lanes.hpp"
#include "search/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/sweep/tile_scans.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each target.
#include "search/sweep/plane_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
struct TileScans {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;

    explicit TileScans(const TileStore& store) : costs(store), layout(store.layout()) {
        if (layout.tile_width != width) throw std::logic_error("the SIMD target changed during a search");
    }

    HWY_INLINE V ceiling() const { return hn::Set(d, static_cast<T>(layout.ceiling)); }
    static HWY_INLINE V row_of(const Tile& tile, int mode, int row) {
        return hn::Load(d, static_cast<const T*>(tile.costs) + (mode * block_height + row) * width);
    }

    /// Writes `count` lanes as `Out`, with all bits set for those at the ceiling.
    template <class Out>
    HWY_INLINE void write(V reached, V values, int count, Out* out) const {
        const V lanes = hn::IfThenElse(hn::Eq(reached, ceiling()), hn::Set(d, hwy::LimitsMax<T>()), values);
        if constexpr (sizeof(Out) == sizeof(T)) {
            if (count == width) return hn::StoreU(lanes, d, out);
        }
        alignas(64) T wide[width];
        hn::Store(lanes, d, wide);
        for (int i = 0; i < count; ++i) out[i] = static_cast<Out>(wide[i]);
    }

    Ticks largest() const {
        V above = hn::Zero(d);
        for (const Tile* tile : costs.tiles()) {
            for (int mode = 0; mode < layout.modes; ++mode) {
                V of_plane = hn::Zero(d);
                GRIDHELM_EACH_ROW(row) {
                    const V lanes = row_of(*tile, mode, row);
                    of_plane =
                        hn::Max(of_plane, hn::IfThenZeroElse(hn::Eq(lanes, ceiling()), hn::Add(lanes, hn::Set(d, 1))));
                }
                above = hn::Max(above, of_plane);
            }
        }
        return static_cast<Ticks>(hn::GetLane(hn::MaxOfLanes(d, above))) - 1;
    }

    Ticks least(Cell block) const {
        V least = ceiling();
        for (int x = 0; x < block_width; x += width) {
            const Tile* tile = costs.find({block.x * block_width + x, block.y * block_height});
            for (int mode = 0; tile != nullptr && mode < layout.modes; ++mode) {
                GRIDHELM_EACH_ROW(row) least = hn::Min(least, row_of(*tile, mode, row));
            }
        }
        const auto found = static_cast<Ticks>(hn::GetLane(hn::MinOfLanes(d, least)));
        return found < layout.ceiling ? found : forever;
    }

    template <class Out>
    void field(int mode_stride, Out* out) const {
        const Cell size = layout.map_size;
        for (int mode = 0; mode < layout.modes; mode += mode_stride, out += std::ptrdiff_t{size.x} * size.y) {
            for (int y = 0; y < size.y; y += block_height) {
                for (int x = 0; x < size.x; x += width) {
                    const Tile* tile = costs.find({x, y});
                    for (int row = 0; row < std::min(block_height, size.y - y); ++row) {
                        const V lanes = tile == nullptr ? ceiling() : row_of(*tile, mode, row);
                        write(lanes, lanes, std::min(width, size.x - x), out + std::ptrdiff_t{y + row} * size.x + x);
                    }
                }
            }
        }
    }

    Ticks summarise(const CellSummary& out) const {
        V spread = hn::Zero(d);
        for (const Tile* tile : costs.tiles()) {
            std::size_t index = index_by_blocks(layout.map_size.x, tile->origin);
            for (int row = 0; row < block_height; ++row, index += block_width) {
                V least = row_of(*tile, 0, row);
                V greatest = least;
                for (int mode = 1; mode < layout.modes; ++mode) {
                    least = hn::Min(least, row_of(*tile, mode, row));
                    greatest = hn::Max(greatest, row_of(*tile, mode, row));
                }
                const auto misses_a_mode = hn::Eq(greatest, ceiling());
                spread = hn::Max(spread, hn::IfThenZeroElse(misses_a_mode, hn::Sub(greatest, least)));
                const std::uint32_t ragged = Ops::bits_of(hn::And(misses_a_mode, hn::Ne(least, ceiling())));
                if (ragged != 0) out.ragged[index / 32] |= ragged << index % 32;
                write(least, hn::ShiftRightSame(least, out.scale), width, out.least + index);
            }
        }
        return static_cast<Ticks>(hn::GetLane(hn::MaxOfLanes(d, spread)));
    }

    const TileStore& costs;
    const TileStore::Layout layout;
};

Ticks scan_largest(const TileStore& costs) {
    return with_lane_type(costs.layout().lane_bytes, [&]<class T>(T) { return TileScans<T>(costs).largest(); });
}

Ticks scan_least(const TileStore& costs, Cell block) {
    return with_lane_type(costs.layout().lane_bytes, [&]<class T>(T) { return TileScans<T>(costs).least(block); });
}

void scan_field(const TileStore& costs, int mode_stride, int bytes_each, void* out) {
    with_lane_type(costs.layout().lane_bytes, [&]<class T>(T) {
        with_lane_type(bytes_each, [&]<class Out>(Out) {
            if constexpr (sizeof(Out) <= sizeof(T)) TileScans<T>(costs).field(mode_stride, static_cast<Out*>(out));
        });
    });
}

Ticks scan_cells(const TileStore& costs, const CellSummary& out) {
    return with_lane_type(costs.layout().lane_bytes, [&]<class T>(T) { return TileScans<T>(costs).summarise(out); });
}

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridhelm {

Ticks largest_cost(const TileStore& costs) { return GRIDHELM_DISPATCH(scan_largest)(costs); }

Ticks least_in_block(const TileStore& costs, Cell block) { return GRIDHELM_DISPATCH(scan_least)(costs, block); }

void write_field(const TileStore& costs, int mode_stride, int bytes_each, void* out) {
    GRIDHELM_DISPATCH(scan_field)(costs, mode_stride, bytes_each, out);
}

Ticks summarise_cells(const TileStore& costs, const CellSummary& out) {
    return GRIDHELM_DISPATCH(scan_cells)(costs, out);
}

}  // namespace gridhelm
#endif
