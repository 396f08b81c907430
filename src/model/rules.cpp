#include "model/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/geometry.hpp"

namespace gridhelm {

std::optional<Fault> Rules::on_floor(Cell at, std::span<const Cell> body, std::span<const Border> walls,
                                     std::span<const Cell> passes) const {
    for (const Cell offset : body) {
        if (!map_.contains(at + offset)) return Fault{"the cell is off the map", at + offset};
        if (map_.blocked(at + offset)) return Fault{"the cell is blocked", at + offset};
    }
    for (const auto& [offset, side] : walls) {
        if (!map_.wall(at + offset, side)) continue;
        return Fault{fmt::format("the cell has a wall on its {} side", compass_names[static_cast<int>(side)]),
                     at + offset};
    }
    for (const Cell offset : passes) {
        if (!map_.contains(at + offset)) return Fault{"the cell is off the map", at + offset};
        if (std::isinf(map_.weight(at + offset))) return Fault{"the cell is closed to the robot's centre", at + offset};
    }
    return std::nullopt;
}

std::optional<Fault> Rules::open(Cell at, std::span<const Cell> offsets, HalfTicks first, HalfTicks last) const {
    if (timetable_ == nullptr) return std::nullopt;
    for (const Cell offset : offsets) {
        const HalfTicks closes = timetable_->next_closed(gate_of(at + offset), first).first;
        if (closes >= forever || closes > last) continue;
        const HalfTicks moment = std::max(closes, first);
        return Fault{fmt::format("the cell is closed {} {} s", moment % 2 == 0 ? "at" : "just after",
                                 timing_.seconds(moment / 2)),
                     at + offset};
    }
    return std::nullopt;
}

std::optional<Fault> Rules::standing(Cell at, int mode, Ticks now) const {
    if (!map_.contains(at)) return Fault{"the cell is off the map", at};
    const Cell centre;
    if (auto fault = on_floor(at, robot_.body(mode), inner_borders(robot_.body(mode)), {&centre, 1})) return fault;
    return open(at, robot_.body(mode), 2 * now, 2 * now);
}

std::optional<Fault> Rules::moving(Cell at, const Motion& motion, Ticks now, Ticks end) const {
    if (auto fault = on_floor(at, motion.swept, motion.walls, motion.passes)) return fault;
    for (const auto& [offset, direction] : motion.crossings) {
        const std::string_view way = compass_names[static_cast<int>(direction)];
        if (std::isinf(map_.weight(at + offset, direction))) {
            return Fault{fmt::format("the cell may not be left to the {}", way), at + offset};
        }
        if (timetable_ != nullptr &&
            timetable_->next_closed(gate_of(Border{at + offset, direction}), 2 * now + 1).first < 2 * end) {
            return Fault{fmt::format("another robot enters the cell from the {}", way), at + offset};
        }
    }
    if (auto fault = open(at, motion.swept, 2 * now + 1, 2 * end - 1)) return fault;
    return open(at + motion.move, robot_.body(motion.to), 2 * end, 2 * end);
}

std::optional<Fault> Rules::waiting(Cell at, int mode, Ticks now, Ticks end) const {
    // Each tick of the wait begins in some mode; after as many strikes as there are modes, they repeat.
    const Ticks every = timing_.every();
    const Ticks strikes = every == 0 ? 0 : std::min<Ticks>((end - 1) / every - now / every, robot_.mode_count());
    for (int current = mode, strike = 0; strike <= strikes; ++strike, current = robot_.shifted(current)) {
        if (!robot_.can_wait(current))
            return Fault{fmt::format("it cannot wait in mode '{}'", robot_.modes()[current])};
    }
    return open(at, robot_.body(mode), 2 * now + 1, 2 * end);
}

double Rules::weight(Cell at, const Motion& motion) const {
    double largest = 1;
    for (const Cell offset : motion.passes) largest = std::max(largest, map_.weight(at + offset));
    for (const auto& [offset, way] : motion.crossings) largest = std::max(largest, map_.weight(at + offset, way));
    return std::isinf(largest) ? 1 : largest;
}

int Rules::mode_after(int mode, Ticks now, Ticks end) const {
    return timing_.every() == 0 ? mode : robot_.shifted(mode, end / timing_.every() - now / timing_.every());
}

}  // namespace gridhelm
