// Lower bounds on the cost to the goal, for the lanes of a tile. Included once for each SIMD target.
#if defined(GRIDHELM_TILE_BOUNDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_TILE_BOUNDS_INL
#undef GRIDHELM_TILE_BOUNDS_INL
#else
#define GRIDHELM_TILE_BOUNDS_INL
#endif

#include "search/lanes.hpp"
#include "search/plane_ops-inl.hpp"
#include "search/sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class TileBounds {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    /// Each of three parts is cut here, so that in wide lanes their sum with a time cannot wrap.
    static constexpr Ticks largest = sizeof(T) == 2 ? 0xffff : std::min(lane_limit(sizeof(T)) / 3, LowerBound::largest);

public:
    TileBounds(const Terrain& terrain, const SweepJob& job, std::vector<LowerBound::Detours>& scratch)
        : bound_(terrain.bound()),
          landmarks_(job.landmarks),
          blocks_across_(blocks_for(terrain.map().width(), block_width)),
          directed_(job.directed) {
        if (!directed_) return;
        for (const State& target : job.targets) goal_.add(target.cell);
        // A landmark's bound holds the turns already, so a detour may not be added to it.
        if (landmarks_.empty()) detours_ = least_detours(job.targets, scratch);
    }

    bool directed() const { return directed_; }

    static HWY_INLINE V add(V a, V b) {
        if constexpr (sizeof(T) == 2) {
            return hn::SaturatedAdd(a, b);
        } else {
            return hn::Add(a, b);
        }
    }

    void fill(Tile& tile) const {
        V rows[block_height];
        GRIDHELM_EACH_ROW(row) rows[row] = hn::Zero(d);
        for (const LowerBound::Slope slope : bound_.slopes()) {
            alignas(64) T across[width];
            alignas(64) T down[block_height];
            ramp(tile.origin.x, goal_.low.x, goal_.high.x, slope.x, across);
            ramp(tile.origin.y, goal_.low.y, goal_.high.y, slope.y, down);
            const V columns = hn::Load(d, across);
            GRIDHELM_EACH_ROW(row) rows[row] = hn::Max(rows[row], add(columns, hn::Set(d, down[row])));
        }
        if constexpr (sizeof(T) <= 4) {
            const Cell block = block_of(tile.origin);
            const std::size_t first = (static_cast<std::size_t>(block.y) * blocks_across_ + block.x) * block_cells +
                                      tile.origin.x % block_width;
            for (const LandmarkBound& landmark : landmarks_) {
                if (landmark.scale > (sizeof(T) == 2 ? 0 : 14)) continue;
                GRIDHELM_EACH_ROW(row)
                rows[row] = hn::Max(rows[row], beyond(landmark, first + std::size_t{block_width} * row));
            }
        }
        GRIDHELM_EACH_ROW(row) hn::Store(rows[row], d, static_cast<T*>(tile.bound) + row * width);
    }

    /// The bounds of one plane.
    class Rows {
    public:
        HWY_INLINE Rows(const TileBounds& bounds, const Tile& tile, int mode)
            : plane_(static_cast<const T*>(tile.bound)),
              first_level_row_(bounds.goal_.low.y - tile.origin.y),
              last_level_row_(bounds.goal_.high.y - tile.origin.y) {
            const auto first_lanes = [](int count) HWY_ATTR { return hn::FirstN(d, std::clamp(count, 0, width)); };
            const auto west_of_goal = first_lanes(bounds.goal_.low.x - tile.origin.x);
            const auto not_east_of_goal = first_lanes(bounds.goal_.high.x - tile.origin.x + 1);
            for (int y = 0; y < 3; ++y) {
                const auto detour = [&](int x) HWY_ATTR {
                    const Ticks ticks =
                        bounds.detours_ == nullptr ? 0 : bounds.detours_[mode][y][LowerBound::sign_class(x)];
                    return hn::Set(d, static_cast<T>(std::min(ticks, largest)));
                };
                detours_[y] =
                    hn::IfThenElse(west_of_goal, detour(1), hn::IfThenElse(not_east_of_goal, detour(0), detour(-1)));
            }
        }

        HWY_INLINE V add_to(V times, int row) const {
            const V detour = detours_[int{row < first_level_row_} + int{row <= last_level_row_}];
            return add(times, add(hn::Load(d, plane_ + row * width), detour));
        }

    private:
        const T* plane_;
        int first_level_row_;
        int last_level_row_;
        V detours_[3];
    };

private:
    template <int count>
    static HWY_INLINE void ramp(int first, int low, int high, double slope, T (&out)[count]) {
        using Whole = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;
        for (int i = 0; i < count; ++i) {
            const int cells = std::max(std::max(low - first - i, first + i - high), 0);
            const double ticks = cells * slope + LowerBound::rounding;
            out[i] = static_cast<T>(static_cast<Whole>(ticks < largest ? ticks : largest));
        }
    }

    static HWY_INLINE V beyond(const LandmarkBound& landmark, std::size_t at) {
        const hn::Rebind<std::uint16_t, typename Ops::D> d16;
        const auto more = hn::SaturatedSub(hn::LoadU(d16, landmark.costs + at), hn::Set(d16, landmark.at_goal));
        if constexpr (sizeof(T) == 2) {
            return more;
        } else {
            return hn::ShiftLeftSame(hn::PromoteTo(d, more), landmark.scale);
        }
    }

    const LowerBound::Detours* least_detours(std::span<const State> targets,
                                             std::vector<LowerBound::Detours>& scratch) const {
        const auto of_first = [&](const State& target) { return target.mode == targets[0].mode; };
        if (std::ranges::all_of(targets, of_first)) return bound_.detours(targets[0].mode).data();
        scratch = bound_.detours(targets[0].mode);
        std::vector<bool> seen(scratch.size() + 1);
        for (const State& target : targets) {
            if (seen[target.mode + 1]) continue;
            seen[target.mode + 1] = true;
            const std::vector<LowerBound::Detours>& more = bound_.detours(target.mode);
            for (std::size_t i = 0; i < 9 * scratch.size(); ++i) {
                Ticks& least = scratch[i / 9][i / 3 % 3][i % 3];
                least = std::min(least, more[i / 9][i / 3 % 3][i % 3]);
            }
        }
        return scratch.data();
    }

    const LowerBound& bound_;
    std::span<const LandmarkBound> landmarks_;
    const LowerBound::Detours* detours_ = nullptr;
    Box goal_;
    int blocks_across_;
    bool directed_;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
