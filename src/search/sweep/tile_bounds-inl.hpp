// Lower bounds on the cost to the goal, for the lanes of a tile. Included once for each SIMD target.
#if defined(GRIDHELM_TILE_BOUNDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_TILE_BOUNDS_INL
#undef GRIDHELM_TILE_BOUNDS_INL
#else
#define GRIDHELM_TILE_BOUNDS_INL
#endif

#include "search/core/lanes.hpp"
#include "search/sweep/plane_ops-inl.hpp"
#include "search/sweep/sweep.hpp"
#include "search/sweep/tile_scans.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class TileBounds {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;
    /// Each of three parts is cut here, so that in wide lanes their sum with a cost cannot wrap.
    static constexpr Ticks largest = sizeof(T) == 2 ? 0xffff : std::min(lane_limit(sizeof(T)) / 3, Heuristic::largest);

public:
    TileBounds(const EdgeMasks& masks, const SweepJob& job, std::vector<Heuristic::Detours>& scratch)
        : heuristic_(masks.heuristic()),
          landmarks_(job.landmarks),
          map_width_(masks.map().width()),
          directed_(job.directed) {
        if (!directed_) return;
        for (const State& target : job.targets) goal_.add(target.cell);
        // A landmark's bound holds the turns already, so a detour may not be added to it.
        if (landmarks_.empty()) detours_ = least_detours(job.targets, scratch);
    }

    void fill(Tile& tile) const {
        V rows[block_height];
        GRIDHELM_EACH_ROW(row) rows[row] = hn::Zero(d);
        for (const Heuristic::Slope slope : heuristic_.slopes()) {
            alignas(64) T across[width];
            alignas(64) T down[block_height];
            ramp(tile.origin.x, goal_.low.x, goal_.high.x, slope.x, across);
            ramp(tile.origin.y, goal_.low.y, goal_.high.y, slope.y, down);
            const V columns = hn::Load(d, across);
            GRIDHELM_EACH_ROW(row) rows[row] = hn::Max(rows[row], Ops::add_saturated(columns, hn::Set(d, down[row])));
        }
        if constexpr (sizeof(T) <= 4) {
            const std::size_t first = index_by_blocks(map_width_, tile.origin);
            for (const LandmarkBound& landmark : landmarks_) {
                if (landmark.scale > (sizeof(T) == 2 ? 0 : 14)) continue;
                GRIDHELM_EACH_ROW(row)
                rows[row] = hn::Max(rows[row], beyond(landmark, first + std::size_t{block_width} * row));
            }
        }
        GRIDHELM_EACH_ROW(row) hn::Store(rows[row], d, static_cast<T*>(tile.bound) + row * width);
    }

    /// The least of cost and bound over some rows of a plane. `rows(row)` is called once for each, and gives
    /// its costs and the lanes that count.
    template <class Rows>
    HWY_INLINE Ticks least_key(const Tile& tile, int mode, int first_row, int end_row, const Rows& rows) const {
        const auto least_of = [&](int first, int end, const auto& key_of) HWY_ATTR {
            V least = hn::Set(d, static_cast<T>(lane_limit(sizeof(T))));
            Ops::for_rows(first, end, [&](int row) HWY_ATTR {
                const auto [costs, counts] = rows(row);
                least = hn::IfThenElse(counts, hn::Min(least, key_of(costs, row)), least);
            });
            return least;
        };
        const auto bounded = [bound = static_cast<const T*>(tile.bound)](V costs, int row)
                                 HWY_ATTR { return Ops::add_saturated(costs, hn::Load(d, bound + row * width)); };
        V least;
        if (!directed_) {
            least = least_of(first_row, end_row, [](V costs, int /*row*/) HWY_ATTR { return costs; });
        } else {
            // The rows north of the goal, level with it and south of it each have their own detours.
            least = hn::Set(d, hwy::LimitsMax<T>());
            for (int first = first_row; first < end_row;) {
                const int way = goal_.offset_from({0, tile.origin.y + first}).y;
                const int band_end = way > 0 ? first + way : way == 0 ? goal_.high.y + 1 - tile.origin.y : end_row;
                const int end = detours_ == nullptr ? end_row : std::min(band_end, end_row);
                V keys = least_of(first, end, bounded);
                if (detours_ != nullptr)
                    keys = Ops::add_saturated(keys, detour_by_lane(tile, detours_[mode][Heuristic::sign_class(way)]));
                least = hn::Min(least, keys);
                first = end;
            }
        }
        return static_cast<Ticks>(hn::GetLane(hn::MinOfLanes(d, least)));
    }

private:
    HWY_INLINE V detour_by_lane(const Tile& tile, const std::array<Ticks, 3>& detours) const {
        const auto first_lanes = [](int count) HWY_ATTR { return hn::FirstN(d, std::clamp(count, 0, width)); };
        const auto towards = [&](int x) HWY_ATTR {
            return hn::Set(d, static_cast<T>(std::min(detours[Heuristic::sign_class(x)], largest)));
        };
        return hn::IfThenElse(first_lanes(goal_.low.x - tile.origin.x), towards(1),
                              hn::IfThenElse(first_lanes(goal_.high.x + 1 - tile.origin.x), towards(0), towards(-1)));
    }

    template <int count>
    static HWY_INLINE void ramp(int first, int low, int high, double slope, T (&out)[count]) {
        using Whole = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;
        for (int i = 0; i < count; ++i) {
            const int cells = std::max(std::max(low - first - i, first + i - high), 0);
            const double ticks = cells * slope + Heuristic::rounding;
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

    const Heuristic::Detours* least_detours(std::span<const State> targets,
                                            std::vector<Heuristic::Detours>& scratch) const {
        const auto of_first = [&](const State& target) { return target.mode == targets[0].mode; };
        if (std::ranges::all_of(targets, of_first)) return heuristic_.detours(targets[0].mode).data();
        scratch = heuristic_.detours(targets[0].mode);
        std::vector<bool> seen(scratch.size() + 1);
        for (const State& target : targets) {
            if (seen[target.mode + 1]) continue;
            seen[target.mode + 1] = true;
            const std::vector<Heuristic::Detours>& more = heuristic_.detours(target.mode);
            for (std::size_t i = 0; i < 9 * scratch.size(); ++i) {
                Ticks& least = scratch[i / 9][i / 3 % 3][i % 3];
                least = std::min(least, more[i / 9][i / 3 % 3][i % 3]);
            }
        }
        return scratch.data();
    }

    const Heuristic& heuristic_;
    std::span<const LandmarkBound> landmarks_;
    const Heuristic::Detours* detours_ = nullptr;
    Box goal_;
    int map_width_;
    bool directed_;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
