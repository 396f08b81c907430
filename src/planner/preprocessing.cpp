#include "planner/preprocessing.hpp"

#include <cmath>

#include "model/memory.hpp"
#include "planner/engine.hpp"
#include "planner/parallel.hpp"
#include "planner/tuning.hpp"
#include "search/core/lanes.hpp"

namespace gridhelm {
namespace {

constexpr std::size_t overlay_slots = 4 * std::bit_width(unsigned{block_width});

std::size_t slot_of(Way way, int lane_bytes, int tile_width) {
    return 4 * std::countr_zero(static_cast<unsigned>(tile_width)) + (lane_bytes == 2 ? 0 : 2) + static_cast<int>(way);
}

}  // namespace

Preprocessing::Preprocessing(const Engine& engine)
    : engine_(engine),
      planes_(std::int64_t{blocks_for(engine.map().width(), block_width)} *
              blocks_for(engine.map().height(), block_height) * engine.robot().mode_count()),
      robot_suits_overlay_(!engine.clocked() && Overlay::serves(engine.robot())),
      overlays_(overlay_slots),
      landmarks_(engine.map()),
      landmark_price_(tuning::first_landmark_price_per_plane * planes_) {
    // A plane's commands are repeated until none gains, so its time grows about as the square of their number.
    const std::int64_t commands =
        std::clamp<std::int64_t>(std::ssize(engine.robot().commands()) / engine.robot().mode_count(), 3, 9);
    cheap_work_ = tuning::cheap_query_work / (commands * commands);
}

void Preprocessing::inherit(const Preprocessing& other, std::span<const Cell> changed, bool has_same_graph) {
    landmarks_.inherit(other.landmarks_, changed);
    if (landmarks_.count() > 0) landmark_price_ = other.landmark_price_.load();
    needs_wide_lanes_ = other.needs_wide_lanes_.load();
    for (std::size_t slot = 0; has_same_graph && slot < overlay_slots; ++slot) {
        const Overlay* overlay = other.overlays_.find(slot);
        if (overlay == nullptr || overlay->is_mostly_stale()) continue;
        const EdgeMasks& masks = engine_.masks(static_cast<Way>(slot % 2));
        overlays_.replace(slot, std::make_shared<const Overlay>(masks, *overlay, masks.blocks_reading(changed)));
        wants_overlay_ = other.queries_repay_overlay();
    }
}

int Preprocessing::overlay_lane_bytes() const {
    const EdgeMasks& masks = engine_.masks(Way::forward);
    const Ticks headroom = masks.graph().headroom();
    const Ticks long_route = 2 * masks.heuristic().distance({engine_.map().width(), engine_.map().height()});
    return !needs_wide_lanes_ && 2 * headroom + long_route <= lane_limit(2) ? 2 : 4;
}

bool Preprocessing::overlay_serves() const {
    return robot_suits_overlay_ && tile_width_for(4) >= Overlay::least_tile_width &&
           2 * engine_.masks(Way::forward).graph().headroom() <= lane_limit(4);
}

const Overlay& Preprocessing::overlay(Way way) const {
    assert(overlay_serves());
    const int lane_bytes = overlay_lane_bytes();
    const int width = tile_width_for(lane_bytes);
    return overlays_.get(slot_of(way, lane_bytes, width), [&] {
        return std::make_shared<const Overlay>(engine_.masks(way), lane_bytes, width, tuning::overlay_bytes);
    });
}

bool Preprocessing::with_overlay(Way way, const std::function<bool(const Overlay&)>& search) {
    bool answered = false;
    const bool had_memory = within_memory([&] {
        const Overlay& first = overlay(way);
        answered = search(first);
        if (answered || first.lane_bytes() > 2) return;
        needs_wide_lanes_ = true;
        answered = search(overlay(way));
    });
    if (!had_memory) overlay_failed_ = true;
    return answered;
}

OverlayQuery::Allowance Preprocessing::overlay_allowance(const JobControl& control) const {
    if (control.run().search == Search::overlay) return {StaticSearch::unlimited, 0};
    const std::size_t mean = work_ / std::max<std::int64_t>(queries_, 1);
    constexpr std::size_t times = tuning::preprocessing_per_own_work;
    return {times * mean * (control.to_come() - 1), times};
}

bool Preprocessing::queries_gain_from_overlay() const {
    return overlay_serves() && overlay(Way::forward).mean_clique_size() <= tuning::largest_clique_for_queries;
}

bool Preprocessing::extend_landmarks(Cell start, std::int64_t most_work, JobControl& control) {
    // The search has a plane more than the robot has modes, perhaps in 32-bit lanes.
    const double search_bytes = 2.0 * static_cast<double>(landmarks_.bytes_each()) * (engine_.robot().mode_count() + 1);
    const auto kept_bytes = static_cast<double>((landmarks_.count() + 1) * landmarks_.bytes_each());
    const bool has_room = !landmarks_ended_ && landmarks_.count() < Landmarks::most &&
                          search_bytes <= tuning::landmark_search_bytes && kept_bytes <= tuning::landmark_bytes;
    const auto extend = [&] {
        require_memory(4 * (search_bytes + kept_bytes), "a landmark");  // Most must be left to the queries.
        const auto work =
            static_cast<std::int64_t>(landmarks_.extend(engine_.masks(Way::backward), start, most_work, control));
        // Each landmark helps less than the one before, so each must be earned more times over.
        if (work > 0)
            landmark_price_ = (work + tuning::landmark_memory_price_per_plane * planes_) *
                              static_cast<std::int64_t>(landmarks_.count());
    };
    if (has_room && within_memory(extend)) return true;
    landmarks_ended_ = true;
    landmarks_.stop_extending();
    return false;
}

void Preprocessing::after_query(const QueryWork& query, std::int64_t& cheap_queries, JobControl& control) {
    if (query.work <= cheap_work_) {
        ++cheap_queries;
        return;
    }
    // Landmarks can save about the share of the work that is a surprise; on the overlay, less.
    const double savable =
        query.by_overlay ? std::pow(query.surprise, tuning::surprise_power_on_overlay) : query.surprise;
    const std::int64_t queries = queries_ += std::exchange(cheap_queries, 0) + 1;
    const std::int64_t costly_queries = ++costly_queries_;
    const std::int64_t mean = (work_ += query.work) / queries;
    const std::int64_t savable_mean =
        (savable_work_ += static_cast<std::int64_t>(savable * static_cast<double>(query.work))) / queries;
    // As many queries again as so far are always expected.
    const auto to_come = static_cast<std::int64_t>(control.to_come()) - 1;
    const std::int64_t expected = std::max(queries, to_come);

    if (!wants_overlay_ && costly_queries >= tuning::costly_queries_before_overlay && mean > cheap_work_ &&
        mean * expected > tuning::overlay_price_per_plane * planes_) {
        if (!within_memory([&] { wants_overlay_ = queries_gain_from_overlay(); })) overlay_failed_ = true;
        if (wants_overlay_) savable_work_ = 0;  // It was that of sweeps.
    }
    // Finishing a landmark reads all its planes in one go, so that must be within the allowance too.
    const std::int64_t allowance = tuning::preprocessing_per_own_work * query.work + mean * to_come;
    if (!landmarks_ended_ && costly_queries >= tuning::costly_queries_before_landmarks &&
        savable_mean * expected > landmark_price_ && 2 * allowance >= planes_)
        extend_landmarks(query.start, allowance, control);
}

void Preprocessing::prepare(JobControl& control) {
    const Map& map = engine_.map();
    const EdgeMasks& masks = engine_.masks(Way::forward);
    const bool has_aids = within_memory([&] {
        const Overlay* built = queries_gain_from_overlay() ? &overlay(Way::forward) : nullptr;
        const auto mask_bytes =
            static_cast<double>(sizeof(std::uint32_t) * block_height) * masks.graph().stencils().size();
        const std::int64_t blocks = planes_ / engine_.robot().mode_count();
        const bool masks_fit = mask_bytes * static_cast<double>(blocks) <= tuning::prepared_mask_bytes;
        for_each_item(masks_fit ? blocks_for(map.height(), block_height) : 0, control, [&]() -> Worker {
            return [&, scratch = std::make_shared<OverlayScratch>()](std::size_t row) {
                const int y = static_cast<int>(row) * block_height;
                for (int x = 0; x < map.width(); x += block_width) masks.of_block(block_of({x, y}));
                for (int x = 0; built != nullptr && built->has_room() && x < map.width(); x += built->tile_width())
                    build_cliques(*built, {x, y}, *scratch);
            };
        });
        wants_overlay_ = built != nullptr;
    });
    if (!has_aids) overlay_failed_ = true;

    // Starts all over the map give each region landmarks by its size.
    constexpr std::size_t most_starts = 1000;
    for (std::size_t i = 0; !engine_.clocked() && i < most_starts; ++i) {
        const Cell start = scattered_cell(map, i);
        if (masks.fits({start, any_mode}) && !extend_landmarks(start, forever, control)) break;
    }
}

}  // namespace gridhelm
