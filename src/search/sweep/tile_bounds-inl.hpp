// The heuristic, for a vector of states at a time. Included once for each SIMD target.
#if defined(GRIDHELM_TILE_BOUNDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_TILE_BOUNDS_INL
#undef GRIDHELM_TILE_BOUNDS_INL
#else
#define GRIDHELM_TILE_BOUNDS_INL
#endif

#include "search/core/lanes.hpp"
#include "search/sweep/plane_ops-inl.hpp"
#include "search/sweep/sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class TileBounds {
    using Ops = PlaneOps<T>;
    using V = typename Ops::V;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;

public:
    TileBounds(const StaticJob& job, std::vector<Heuristic::Detours>& scratch)
        : heuristic_(job.masks->heuristic()),
          landmarks_(job.landmarks),
          map_width_(job.masks->map().width()),
          directed_(job.directed) {
        if (!directed_) return;
        for (const State& target : job.targets) goal_.add(target.cell);
        detours_ = least_detours(job.targets, scratch);
    }

    /// Holds all the targets.
    Box goal() const { return goal_; }

    /// The tile's plane of bounds, which are the same for all modes and so have no detours.
    void fill(Tile& tile) const {
        V rows[block_height];
        GRIDHELM_EACH_ROW(row) rows[row] = hn::Zero(d);
        for (const auto& [along_x, along_y] : heuristic_.rates()) {
            alignas(64) T across[width];
            alignas(64) T down[block_height];
            ramp([](int i) { return i; }, goal_.low.x - tile.origin.x, goal_.high.x - tile.origin.x, along_x, across);
            ramp([](int i) { return i; }, goal_.low.y - tile.origin.y, goal_.high.y - tile.origin.y, along_y, down);
            const V columns = hn::Load(d, across);
            GRIDHELM_EACH_ROW(row) rows[row] = hn::Max(rows[row], Ops::add_saturated(columns, hn::Set(d, down[row])));
        }
        for (const LandmarkBound& landmark : landmarks_) {
            const std::uint16_t* costs = landmark.costs + index_by_blocks(map_width_, tile.origin);
            GRIDHELM_EACH_ROW(row) rows[row] = hn::Max(rows[row], beyond(landmark, costs + row * block_width));
        }
        GRIDHELM_EACH_ROW(row) hn::Store(rows[row], d, static_cast<T*>(tile.bound) + row * width);
    }

    /// For a vector of a block's states, each given by its index_in_block(). The first `count` are sorted by mode.
    V of_states(Cell block, const std::uint16_t* states, int count) const {
        const Cell corner = state_in_block(block, 0).cell;
        const Box goal{goal_.low - corner, goal_.high - corner};
        const auto column = [=](int i) { return states[i] % block_width; };
        const auto row = [=](int i) { return states[i] / block_width % block_height; };
        V bounds = hn::Zero(d);
        for (const auto& [along_x, along_y] : heuristic_.rates()) {
            alignas(64) T across[width];
            alignas(64) T down[width];
            ramp(column, goal.low.x, goal.high.x, along_x, across);
            ramp(row, goal.low.y, goal.high.y, along_y, down);
            bounds = hn::Max(bounds, Ops::add_saturated(hn::Load(d, across), hn::Load(d, down)));
        }
        bounds = Ops::add_saturated(bounds, detours_of(goal, states, count));
        for (const LandmarkBound& landmark : landmarks_) {
            const std::uint16_t* costs = landmark.costs + index_by_blocks(map_width_, corner);
            alignas(64) std::uint16_t gathered[width] = {};
            for (int i = 0; i < count; ++i) gathered[i] = costs[states[i] % block_cells];
            bounds = hn::Max(bounds, beyond(landmark, gathered));
        }
        return bounds;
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
                // A landmark's bound holds the turns already, so a detour may not be added to it.
                const int end = landmarks_.empty() ? std::min(band_end, end_row) : end_row;
                V keys = least_of(first, end, bounded);
                if (landmarks_.empty())
                    keys = Ops::add_saturated(keys, detour_by_lane(tile, detours_[mode][Heuristic::sign_class(way)]));
                least = hn::Min(least, keys);
                first = end;
            }
        }
        return static_cast<Ticks>(hn::GetLane(hn::MinOfLanes(d, least)));
    }

private:
    using Mask = typename Ops::Mask;

    /// By where the goal lies along x: to the east, or else level or to the east, or else to the west.
    static HWY_INLINE V detour_by_side(const std::array<Ticks, 3>& detours, Mask is_east, Mask is_not_west) {
        const auto towards = [&](int x) HWY_ATTR {
            return hn::Set(
                d, static_cast<T>(std::min(detours[Heuristic::sign_class(x)], Heuristic::largest_in(sizeof(T)))));
        };
        return hn::IfThenElse(is_east, towards(1), hn::IfThenElse(is_not_west, towards(0), towards(-1)));
    }

    HWY_INLINE V detour_by_lane(const Tile& tile, const std::array<Ticks, 3>& detours) const {
        const auto first_lanes = [](int count) HWY_ATTR { return hn::FirstN(d, std::clamp(count, 0, width)); };
        return detour_by_side(detours, first_lanes(goal_.low.x - tile.origin.x),
                              first_lanes(goal_.high.x + 1 - tile.origin.x));
    }

    /// `goal` is relative to the states' block.
    HWY_INLINE V detours_of(Box goal, const std::uint16_t* states, int count) const {
        alignas(64) T widened[width];
        std::copy_n(states, width, widened);
        const V indices = hn::Load(d, widened);
        const auto is_below = [&](int bits, int unit, int limit) HWY_ATTR {
            const V part = hn::And(indices, hn::Set(d, static_cast<T>((bits - 1) * unit)));
            return hn::Lt(part, hn::Set(d, static_cast<T>(std::clamp(limit, 0, bits) * unit)));
        };
        const Mask is_east = is_below(block_width, 1, goal.low.x);
        const Mask is_not_west = is_below(block_width, 1, goal.high.x + 1);
        V found = hn::Zero(d);
        for (int mode = states[0] / block_cells; mode <= states[count - 1] / block_cells; ++mode) {
            const auto towards = [&](int y) HWY_ATTR {
                return detour_by_side(detours_[mode][Heuristic::sign_class(y)], is_east, is_not_west);
            };
            const V own = hn::IfThenElse(
                is_below(block_height, block_width, goal.low.y), towards(1),
                hn::IfThenElse(is_below(block_height, block_width, goal.high.y + 1), towards(0), towards(-1)));
            found = hn::IfThenElse(hn::Lt(indices, hn::Set(d, static_cast<T>(mode * block_cells))), found, own);
        }
        return found;
    }

    /// What it costs at least to get from each `position(i)` along one axis to between `low` and `high`. All of it fits
    /// 16 bits, so the compiler can vectorise it.
    template <int count, class Position>
    static HWY_INLINE void ramp(const Position& position, int low, int high, const Heuristic::Rate& rate,
                                T (&out)[count]) {
        using Short = std::int16_t;
        const auto first = static_cast<Short>(std::max(low, -1));
        const auto last = static_cast<Short>(std::clamp(high, block_width - limits::map_side, block_width));
        const auto most_cells = static_cast<Short>(rate.most_cells[sizeof(T) / 4]);
        const auto whole = static_cast<T>(rate.whole);
        const std::uint16_t fraction = rate.fraction;
#pragma GCC unroll 1
        for (int i = 0; i < count; ++i) {
            const auto at = static_cast<Short>(position(i));
            const Short outside = std::max(static_cast<Short>(first - at), static_cast<Short>(at - last));
            const auto cells = static_cast<std::uint16_t>(std::min(std::max(outside, Short{0}), most_cells));
            out[i] = static_cast<T>(cells * whole + (std::uint32_t{cells} * fraction >> 16));
        }
    }

    /// ALT's bound, for cells with these `costs` to the landmark; 0 where it might not fit the lanes.
    static HWY_INLINE V beyond(const LandmarkBound& landmark, const std::uint16_t* costs) {
        if constexpr (sizeof(T) <= 4) {
            const hn::Rebind<std::uint16_t, typename Ops::D> d16;
            const auto more = hn::SaturatedSub(hn::LoadU(d16, costs), hn::Set(d16, landmark.at_goal));
            if constexpr (sizeof(T) == 2) {
                if (landmark.scale == 0) return more;
            } else {
                if (landmark.scale <= 14) return hn::ShiftLeftSame(hn::PromoteTo(d, more), landmark.scale);
            }
        }
        return hn::Zero(d);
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
