#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "search/overlay/overlay.hpp"
#include "search/sweep/sweep.hpp"

namespace gridhelm {

/// The labels and the queue of one search on an overlay. The queue is Dial's buckets, each about as wide as the
/// cheapest move; within one, the latest comes first, which takes A* straight across a plateau of ties.
class OverlayFront {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    /// What the search knows of one boundary.
    struct Label {
        const Boundary* boundary = nullptr;
        void* lanes = nullptr;  ///< The shared blank ones, until the search gives it its own.
        std::uint32_t bucket = none;
        std::uint32_t fallen = 0;  ///< The states whose costs fell since the boundary was last passed.
    };
    /// A tile that the search has reached. The labels of its boundaries follow each other.
    struct Visit {
        const OverlayTile* tile = nullptr;
        std::uint32_t first_label = 0;
    };

    /// `blank_vectors` is the most that a label's lanes have.
    template <class T>
    void reset(const Overlay& overlay, std::size_t blank_vectors) {
        for (const std::size_t place : visited_) visits_[place] = {};
        visited_.clear();
        labels_.clear();
        arena_.clear();
        if (least_ < heads_.size()) std::fill(heads_.begin() + least_, heads_.begin() + greatest_ + 1, none);
        entries_.clear();
        least_ = none;
        greatest_ = 0;

        overlay_ = &overlay;
        blank_ = allocate<T>(blank_vectors);
        width_bits_ = std::countr_zero(static_cast<unsigned>(overlay.tile_width()));
        bucket_bits_ = std::bit_width(static_cast<std::uint64_t>(overlay.masks().heuristic().pace()) | 1) - 1;
        tiles_across_ = blocks_for(overlay.masks().map().width(), overlay.tile_width());
        visits_.reserve(tiles_across_ * blocks_for(overlay.masks().map().height(), block_height));
    }

    /// Its `tile` is null if the search has not reached it.
    Visit find(Cell origin) const { return visits_[place_of(origin)]; }
    /// References to labels do not outlive it.
    Visit visit(Cell origin) {
        Visit& found = visits_[place_of(origin)];
        if (found.tile != nullptr) return found;
        const OverlayTile& tile = overlay_->tile(origin);
        visited_.push_back(place_of(origin));
        found = {&tile, static_cast<std::uint32_t>(labels_.size())};
        for (const Boundary& boundary : tile.boundaries) labels_.push_back({&boundary, blank_});
        return found;
    }
    std::span<Label> labels() { return labels_; }
    std::span<Label> labels_of(Visit visit) {
        return labels().subspan(visit.first_label, visit.tile->boundaries.size());
    }
    bool is_blank(const Label& label) const { return label.lanes == blank_; }
    /// Vectors in which nothing is reached. They last until the next reset.
    template <class T>
    [[gnu::always_inline]] T* allocate(std::size_t vectors) {
        const std::size_t count = vectors * overlay_->tile_width();
        T* lanes = reinterpret_cast<T*>(arena_.allocate(count * sizeof(T)));
        std::fill_n(lanes, count, static_cast<T>(lane_limit(sizeof(T))));
        return lanes;
    }

    /// Notes that some of a label's costs fell, and that it is to be passed no later than `key`.
    void lower(Label& label, std::uint32_t fallen, Ticks key) {
        label.fallen |= fallen;
        const auto bucket = static_cast<std::uint32_t>(std::min<Ticks>(key >> bucket_bits_, last_bucket));
        if (bucket >= label.bucket) return;
        label.bucket = bucket;
        if (bucket >= heads_.size()) heads_.resize(std::size_t{bucket} * 2 + 1, none);
        entries_.push_back({static_cast<std::uint32_t>(&label - labels_.data()), heads_[bucket]});
        heads_[bucket] = static_cast<std::uint32_t>(entries_.size() - 1);
        least_ = std::min(least_, bucket);
        greatest_ = std::max(greatest_, bucket);
    }
    /// No key in the queue is less; `forever` if it is empty.
    Ticks least_key() {
        while (least_ < greatest_ && heads_[least_] == none) ++least_;
        return least_ <= greatest_ && heads_[least_] != none ? Ticks{least_} << bucket_bits_ : forever;
    }
    /// After least_key(). Keys from here on share one bucket, in which a search could take very long.
    bool is_out_of_buckets() const { return least_ == last_bucket; }
    /// After least_key(): a copy of the next label, which is then clean. None has fallen if it was passed already.
    Label pop() {
        assert(heads_[least_] != none);
        const Entry entry = entries_[heads_[least_]];
        heads_[least_] = entry.next;
        Label& label = labels_[entry.label];
        return std::exchange(label, {label.boundary, label.lanes});
    }

private:
    static constexpr std::uint32_t last_bucket = 1 << 22;

    struct Entry {
        std::uint32_t label = 0;
        std::uint32_t next = none;
    };

    std::size_t place_of(Cell origin) const {
        return static_cast<std::size_t>(origin.y) / block_height * tiles_across_ + (origin.x >> width_bits_);
    }

    const Overlay* overlay_ = nullptr;
    void* blank_ = nullptr;
    int width_bits_ = 0;
    int bucket_bits_ = 0;
    std::size_t tiles_across_ = 0;
    SparseTable<Visit> visits_;
    std::vector<std::size_t> visited_;
    std::vector<Label> labels_;
    Arena arena_{"the search on the overlay"};

    std::vector<std::uint32_t> heads_;
    std::vector<Entry> entries_;
    std::uint32_t least_ = none;
    std::uint32_t greatest_ = 0;
};

/// A thread's memory for one search on an overlay.
struct OverlayScratch {
    OverlayFront front;
    TileStore kept;   ///< The tiles that hold a seed or a target, which are swept and not stepped over.
    TileStore store;  ///< For looking inside one other tile.
    RelaxScratch relax;
};

}  // namespace gridhelm
