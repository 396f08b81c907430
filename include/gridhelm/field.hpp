#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridhelm/plan.hpp"

namespace gridhelm {

/// Costs in whole ticks, as unsigned numbers of the least width that holds them. All bits set means unreachable.
struct TickArray {
    const void* data = nullptr;
    std::size_t size = 0;  ///< Numbers, not bytes.
    int bytes_each = 2;    ///< 2, 4 or 8.
    std::int64_t ticks_per_second = 1;

    /// In seconds, or `never`.
    double cost(std::size_t index) const;
    /// The same for as many as `costs` holds, from `first` on.
    void read_costs(std::size_t first, std::span<double> costs) const;
};

struct FieldData;
struct FieldSetData;

/// The cost to a set of goals, or from a set of starts, for every cell and mode. Copies are cheap.
class Field {
public:
    int width() const;
    int height() const;
    int mode_count() const;

    /// Seconds, or `never`. With no mode, the least over all modes.
    double cost(const Pose& pose) const;
    /// All costs in seconds, shaped [mode, y, x].
    std::vector<double> costs() const;
    /// The same without a copy; valid while any copy of this field lives.
    TickArray ticks() const;

    /// On a field to goals: the best first step from `pose` at time 0. Unset at a goal and where none can be reached.
    std::optional<Step> next(const Pose& pose) const;

private:
    friend class Planner;
    explicit Field(std::shared_ptr<const FieldData> data) : data_(std::move(data)) {}

    std::shared_ptr<const FieldData> data_;
};

/// One field for each of many goals, holding only the states in which the robot fits. Copies are cheap.
class FieldSet {
public:
    std::size_t goal_count() const;
    std::size_t state_count() const;

    /// Seconds from `pose` to goal number `goal`, or `never`. With no mode, the least over all modes.
    double cost(std::size_t goal, const Pose& pose) const;
    /// Shaped [goal, state]; valid while any copy of this set lives.
    TickArray ticks() const;
    /// Shaped [mode, y, x]: each state's column in ticks(), or -1 where the robot does not fit.
    std::span<const std::int32_t> columns() const;

private:
    friend class Planner;
    explicit FieldSet(std::shared_ptr<const FieldSetData> data) : data_(std::move(data)) {}

    std::shared_ptr<const FieldSetData> data_;
};

/// Costs in seconds; row = from, column = to; `never` where there is no route.
struct Table {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<double> costs;

    double at(std::size_t row, std::size_t column) const { return costs[row * columns + column]; }
};

}  // namespace gridhelm
