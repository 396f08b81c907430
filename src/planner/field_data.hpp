#pragma once

#include <vector>

#include "planner/engine.hpp"

namespace gridhelm {

/// Owns what a TickArray shows.
class TickBuffer {
public:
    TickBuffer() = default;
    /// The numbers are not yet set.
    TickBuffer(std::size_t size, int bytes_each, std::int64_t ticks_per_second);

    /// The least width in which `largest` differs from unreachable.
    static int bytes_for(Ticks largest) { return largest < 0xffff ? 2 : largest < 0xffff'ffff ? 4 : 8; }

    const TickArray& array() const { return array_; }
    template <class T>
    T* as() const {
        return buffer_.as<T>();
    }
    /// `forever` where unreachable.
    Ticks at(std::size_t index) const;

private:
    Buffer buffer_;
    TickArray array_;
};

struct FieldData {
    Planner planner;
    TickBuffer ticks;         ///< [mode, y, x].
    std::vector<Pose> goals;  ///< Empty on a field from starts.
};

struct FieldSetData {
    std::shared_ptr<const Engine> engine;
    std::size_t goal_count = 0;
    std::size_t state_count = 0;
    std::vector<std::int32_t> columns;
    TickBuffer ticks;
};

/// The place of a state in an array shaped [mode, y, x].
inline std::size_t index_in_field(const Map& map, State state) {
    return (static_cast<std::size_t>(state.mode) * map.height() + state.cell.y) * map.width() + state.cell.x;
}

}  // namespace gridhelm
