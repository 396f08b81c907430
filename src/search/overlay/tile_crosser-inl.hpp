// Looks inside one tile at a time, for the searches on an overlay. Included once for each SIMD target.
#if defined(GRIDHELM_TILE_CROSSER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDHELM_TILE_CROSSER_INL
#undef GRIDHELM_TILE_CROSSER_INL
#else
#define GRIDHELM_TILE_CROSSER_INL
#endif

#include "search/core/lanes.hpp"
#include "search/overlay/overlay_front.hpp"
#include "search/sweep/tile_relaxer-inl.hpp"
#include "search/sweep/tile_scans.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridhelm::HWY_NAMESPACE {

template <class T>
class TileCrosser {
    using Ops = PlaneOps<T>;
    static constexpr typename Ops::D d{};
    static constexpr int width = Ops::width;

public:
    static constexpr auto unreached = static_cast<T>(lane_limit(sizeof(T)));

    TileCrosser(const Overlay& overlay, OverlayScratch& scratch)
        : overlay_(overlay),
          kept_(scratch.kept),
          store_(scratch.store),
          relaxer_(overlay.masks(), overlay.program(), unreached - overlay.masks().graph().headroom(), scratch.relax) {
        assert(overlay.tile_width() == width && overlay.lane_bytes() == sizeof(T));
        store_.reset({{1, 1}, overlay.masks().graph().modes(), width, sizeof(T), ceiling()});
        tile_ = spare_ = &store_.add({});
    }

    /// Costs below it are exact. Others may have been dropped.
    T ceiling() const { return relaxer_.ceiling(); }
    /// Whether a search that reached no boundary state dearer than `latest` has surely dropped no cost.
    bool dropped_none(Ticks latest) const {
        return latest + overlay_.longest_crossing() + overlay_.masks().graph().max_cost() < ceiling();
    }
    /// Planes relaxed.
    std::size_t work() const { return relaxer_.work(); }

    /// Begins on the tile that holds `cell`, with nothing reached. It settles sooner if only costs up to `most` matter.
    void enter(Cell cell, Ticks most = forever) {
        tile_ = spare_;
        tile_->origin = overlay_.origin_of(cell);
        tile_ceiling_ = static_cast<T>(std::min<Ticks>(most + 1, ceiling()));
        relaxer_.prepare(*tile_, tile_ceiling_);
        dearest_entry_ = 0;
    }
    /// Goes on with a kept tile, if the one at `origin` is.
    bool enter_kept(Cell origin) {
        Tile* kept = kept_.find(origin);
        if (kept != nullptr) std::tie(tile_, tile_ceiling_) = std::pair(kept, ceiling());
        return kept != nullptr;
    }
    void keep(Cell origin) { relaxer_.prepare(kept_.add(origin), ceiling()); }
    void forget_kept() {
        const Map& map = overlay_.masks().map();
        kept_.reset({{map.width(), map.height()}, store_.layout().modes, width, sizeof(T), ceiling()});
    }
    HWY_INLINE bool holds(Cell cell) const { return overlay_.origin_of(cell) == tile_->origin; }

    /// Whether that lowered its cost.
    HWY_INLINE bool plant(State state, Ticks cost) {
        dearest_entry_ = std::max(dearest_entry_, cost);
        const bool falls = relaxer_.plant(*tile_, state, static_cast<T>(std::min<Ticks>(cost, ceiling())));
        if (falls) tile_->keys[state.mode] = 0;
        return falls;
    }
    /// Enters its tile, and plants each mode that `state` covers and in which the robot fits.
    void begin_at(State state) {
        enter(state.cell);
        for_modes(store_.layout().modes, state, [&](State one) {
            if (overlay_.masks().fits(one)) plant(one, 0);
        });
    }

    void settle() {
        relaxer_.settle_tile(*tile_, 0);
        if (overlay_.needs_crossings_noted() && tile_ == spare_ && tile_ceiling_ == ceiling())
            overlay_.note_crossing(largest_cost(store_) - dearest_entry_);
    }
    /// After settling, for a state in the tile; `forever` if it was not reached.
    HWY_INLINE Ticks at(State state) const {
        const Cell inside = state.cell - tile_->origin;
        const T* lane = relaxer_.plane_of(*tile_, std::max(state.mode, 0)) + inside.y * width + inside.x;
        T least = *lane;
        for (int mode = 1; state.mode == any_mode && mode < store_.layout().modes; ++mode)
            least = std::min(least, lane[mode * Ops::plane_size]);
        return least < tile_ceiling_ ? least : forever;
    }

    /// Settles the tile, and writes what it then costs to reach each of its exits, and up to a vector more.
    HWY_NOINLINE void cross(const OverlayTile& tile, T* exits) {
        settle();
        const T* planes = static_cast<const T*>(tile_->costs);
        const T ceiling = tile_ceiling_;
        for (int exit = 0; exit < tile.exits; exit += width) hn::StoreU(hn::Set(d, unreached), d, exits + exit);
        for (const OverlayTile::ExitEdge& edge : tile.exit_edges) {
            const T cost = planes[edge.source];
            exits[edge.exit] =
                std::min(exits[edge.exit], cost == ceiling ? unreached : static_cast<T>(cost + edge.cost));
        }
    }

    /// The boundary's clique, for the tile `behind` it. To build one leaves that tile entered.
    HWY_INLINE const Clique& clique_of(const Boundary& boundary, const OverlayTile& behind) {
        const Clique* clique = boundary.clique.load(std::memory_order_acquire);
        if (clique == nullptr) boundary.clique.store(clique = find_clique(boundary, behind), std::memory_order_release);
        return *clique;
    }
    /// Calls `use` with the rows: signed bytes, or lanes.
    template <class Use>
    static HWY_INLINE void with_rows(const Clique& clique, const Use& use) {
        if (sizeof(T) == 2 && clique.is_narrow) return use(clique.rows<std::int8_t>());
        use(clique.rows<T>());
    }

private:
    HWY_NOINLINE const Clique* find_clique(const Boundary& boundary, const OverlayTile& behind) {
        if (const Clique* twin = overlay_.find_twin(boundary)) return twin;
        T rows[width * (Overlay::most_exits + 1)];
        for (int number = 0; number < boundary.count; ++number) {
            enter(behind.origin);
            plant(boundary.state(number), 0);
            cross(behind, rows + number * behind.exits);
        }
        return overlay_.keep(boundary, behind, rows);
    }

    const Overlay& overlay_;
    TileStore& kept_;
    TileStore& store_;
    TileRelaxer<T> relaxer_;
    Tile* spare_ = nullptr;
    Tile* tile_ = nullptr;
    T tile_ceiling_ = 0;
    Ticks dearest_entry_ = 0;
};

}  // namespace gridhelm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
