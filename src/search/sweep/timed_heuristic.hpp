#pragma once

#include <memory>
#include <vector>

#include "search/core/request.hpp"
#include "search/sweep/sweep.hpp"

namespace gridhelm {

/// The heuristic of the searches through time: the true cost to the end of the tour in a world where nothing closes,
/// but for what is closed for good at the departure. It keeps its memory between requests. One per thread.
class TimedHeuristic {
public:
    /// False if it proves that the request has no route.
    bool compute(const EdgeMasks& forward, const EdgeMasks& backward, const Robot& robot, const Request& request,
                 JobControl& control);
    /// Call it before computing with other masks than the last.
    void forget_masks() { narrowed_.reset(); }

    /// The least that the tour still takes from a state on `leg`, in the planner's ticks.
    Ticks rest(std::size_t leg, State state) const {
        return std::min(legs_[leg].later_legs + legs_[leg].sweep.lower_bound(state), forever);
    }
    /// Backward from the goals, for a request without stops.
    const Sweep& only_leg() const { return legs_.front().sweep; }
    /// The least that the whole tour takes, in the planner's ticks.
    Ticks tour_cost() const { return tour_cost_; }
    /// The closures on the goals let no route end before this time; 0 if they say nothing.
    Ticks goal_opens() const { return goal_opens_; }

private:
    struct Leg {
        Sweep sweep;
        Ticks later_legs = 0;  // What was taken off its seeds.
    };
    /// The backward masks with some cells blocked. Queries under one schedule mostly want the same.
    struct Narrowed {
        Narrowed(const EdgeMasks& backward, std::vector<Cell> cells);

        std::vector<Cell> shut;
        Map map;
        EdgeMasks masks;
    };

    const EdgeMasks& narrowed(const EdgeMasks& backward, const Request& request);
    Ticks least_from_entering(const EdgeMasks& forward, const Robot& robot, std::size_t leg, Cell cell) const;
    Ticks find_goal_opening(const EdgeMasks& forward, const Robot& robot, const Request& request) const;

    std::vector<Leg> legs_;
    std::unique_ptr<Narrowed> narrowed_;
    Ticks tour_cost_ = 0;
    Ticks goal_opens_ = 0;
};

}  // namespace gridhelm
