#include "diagnose/diagnose_pose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "diagnose/floor.hpp"
#include "robots/waypoints.hpp"

namespace gridhelm {
namespace {

double distance(Cell a, Cell b) { return std::sqrt(std::pow(a.x - b.x, 2) + std::pow(a.y - b.y, 2)); }

}  // namespace

Diagnosis PoseDiagnoser::outside(const Pose& pose, std::string_view role) const {
    const int bottom = map_.height() - 1;
    const bool y_up = coordinates_ != Coordinates::drawn;
    return {.cause = Cause::outside,
            .pose = pose,
            .message = fmt::format("the {} {} is outside the map, which runs from {} to {}", role, text(pose),
                                   text(Cell{0, y_up ? bottom : 0}), text(Cell{map_.width() - 1, y_up ? 0 : bottom}))};
}

std::vector<Cell> PoseDiagnoser::hits(const Pose& pose) const {
    const auto hits_in = [&](int mode) {
        std::vector<Cell> cells;
        for (const Cell part : robot_.body(mode)) {
            if (map_.blocked(pose.cell() + part)) cells.push_back(pose.cell() + part);
        }
        return cells;
    };
    std::vector<Cell> fewest = hits_in(pose.mode.empty() ? 0 : robot_.mode_index(pose.mode));
    for (int mode = 1; pose.mode.empty() && mode < robot_.mode_count(); ++mode) {
        if (std::vector<Cell> cells = hits_in(mode); cells.size() < fewest.size()) fewest = std::move(cells);
    }
    std::ranges::stable_sort(fewest, {}, [&](Cell cell) { return distance(cell, pose.cell()); });
    return fewest;
}

/// In the wanted mode if it can, or else in that with the nearest heading.
std::optional<Pose> PoseDiagnoser::fit_at(Cell cell, const Pose& wanted) const {
    if (const Pose same{cell.x, cell.y, wanted.mode}; planner_.fits(same)) return same;
    if (wanted.mode.empty()) return std::nullopt;
    const double wanted_angle = robot_.angle(robot_.mode_index(wanted.mode)).value_or(0);
    std::optional<Pose> best;
    double least_turn = never;
    for (int mode = 0; mode < robot_.mode_count(); ++mode) {
        const double turn = std::abs(wrapped(robot_.angle(mode).value_or(0) - wanted_angle));
        const Pose pose{cell.x, cell.y, robot_.modes()[mode]};
        if (turn >= least_turn || !planner_.fits(pose)) continue;
        best = pose;
        least_turn = turn;
    }
    return best;
}

std::optional<Pose> PoseDiagnoser::nearest_fit(const Pose& pose) const {
    const RowBits room = standing_room(map_, robot_);
    // Ever larger discs, so that the work follows the distance to the answer and not the size of the map.
    for (int reach = 16;; reach *= 4) {
        std::optional<Pose> best;
        double least = reach;
        for (int y = std::max(pose.y - reach, 0); y < std::min(pose.y + reach, map_.height()); ++y) {
            if (std::abs(y - pose.y) > least) continue;
            for (int x = std::max(pose.x - reach, 0); x < std::min(pose.x + reach, map_.width()); x += 64) {
                for (std::uint64_t bits = room(x, y); bits != 0; bits &= bits - 1) {
                    const Cell cell{x + std::countr_zero(bits), y};
                    const double away = distance(cell, pose.cell());
                    if (away > least || (away == least && (!best || best->mode == pose.mode))) continue;
                    if (std::optional<Pose> fit = fit_at(cell, pose)) {
                        best = std::move(fit);
                        least = away;
                    }
                }
            }
        }
        if (best || reach > map_.width() + map_.height()) return best;
    }
}

std::string PoseDiagnoser::obstruction(const Pose& pose, const std::vector<Cell>& cells) const {
    if (cells.empty()) {
        if (!std::isinf(map_.weight(pose.cell()))) return "the body would stand astride a wall";
        const std::string& closed_by = map_.hints.closed_by;
        return "its cell is closed by " + (closed_by.empty() ? "" : closed_by + ", or by ") + "an infinite weight";
    }
    const auto on_map = std::ranges::find_if(cells, [&](Cell cell) { return map_.contains(cell); });
    if (on_map == cells.end()) return "the body hangs over the edge of the map";
    const std::string_view kind = map_.hints.true_to_scale ? "occupied or unknown" : "blocked";
    const std::string more = cells.size() > 1 ? fmt::format(" and {} more", cells.size() - 1) : "";
    return fmt::format("the body hits the {} cell at {}{}", kind, text(*on_map), more);
}

Diagnosis PoseDiagnoser::blocked(const Pose& pose, std::string_view role) const {
    Diagnosis result{.cause = Cause::body_blocked, .pose = pose, .cells = hits(pose), .nearest = nearest_fit(pose)};
    result.message =
        fmt::format("the robot does not fit at the {} {}: {}; ", role, text(pose), obstruction(pose, result.cells));
    if (result.cells.empty()) result.cells = {pose.cell()};
    if (!result.nearest) {
        result.message += "it fits nowhere on this map";
        return result;
    }
    result.message += "the nearest pose that fits is " + text(*result.nearest);
    if (coordinates_ == Coordinates::metres && result.nearest->cell() != pose.cell()) {
        result.message +=
            fmt::format(", {:.2f} m away", distance(result.nearest->cell(), pose.cell()) * map_.frame->resolution);
    }
    return result;
}

}  // namespace gridhelm
