#pragma once

#include <array>
#include <vector>

#include "gridhelm/error.hpp"
#include "gridhelm/limits.hpp"
#include "model/map_layers.hpp"
#include "search/core/graph.hpp"

namespace gridhelm {

/// Bit layers that a search through time fills anew at each tick: the cells that are open at its end, and for each
/// kind of resource, those that are open until then.
inline constexpr int open_at_end_layer = bit_layer::count;
inline constexpr int open_between_layer = open_at_end_layer + 1;

/// One step of a bit-parallel BFS, for a robot whose commands all take the same time: each mode's next bitmap is an OR
/// of terms, and a term is a mode's bitmap, shifted by a command's move and ANDed with where that command is allowed.
class BfsProgram {
public:
    enum class Kind : std::uint8_t {
        /// States stay reached. With a clock, the robot must be able to hold its state.
        growing,
        /// Exactly the states that the robot can be in at each tick, with closures.
        exact,
        /// The same, where transfers to neighbouring cells close too.
        exact_with_borders,
    };
    /// One command into a mode. Its stencil is anchored at the cell that it reaches.
    struct Term {
        int from = 0;
        Cell move;
        int stencil = Stencils::none;

        friend auto operator<=>(const Term&, const Term&) = default;
    };

    /// The cost of every command, or 0 if this kind of BFS cannot serve the robot.
    static Ticks step_cost(const Robot& robot, const Timing& timing, const MapTraits& traits, Kind kind);

    BfsProgram(const Robot& robot, unsigned bit_layers, Way way, Kind kind, Ticks step_cost);

    /// In ticks. Throws LimitError past limits::ticks.
    Ticks cost_of(Ticks steps) const {
        if (steps == forever) return forever;
        if (step_cost_ > 1 && steps > limits::ticks / step_cost_)
            throw LimitError("a cost is past the limit of 2^52 ticks");
        return steps * step_cost_;
    }

    int modes() const { return static_cast<int>(terms_[0].size()); }
    bool clocked() const { return clocked_; }
    /// For a step at whose end the clock does, or does not, strike.
    const std::vector<Term>& terms(bool strikes, int mode) const { return terms_[strikes ? 1 : 0][mode]; }
    const Stencils& stencils() const { return stencils_; }
    /// Holds every move.
    Box reach() const { return reach_; }
    /// Whether any command needs a cell besides the two that its reference point leaves and reaches.
    bool sweeps_other_cells() const { return sweeps_other_cells_; }
    /// Whether it leaves out transfers that a schedule may close.
    bool has_far_transfers() const { return has_far_transfers_; }
    bool moves_diagonally() const { return moves_diagonally_; }

private:
    std::array<std::vector<std::vector<Term>>, 2> terms_;
    Stencils stencils_{0};
    Box reach_;
    Ticks step_cost_;
    bool clocked_;
    bool has_far_transfers_ = false;
    bool moves_diagonally_ = false;
    bool sweeps_other_cells_ = false;
};

}  // namespace gridhelm
