#include "search/sipp/visited_intervals.hpp"

#include <cassert>

namespace gridhelm {

Ticks VisitedIntervals::skip(const Visit& visit, Ticks tick) const {
    if (tick < visit.first) return tick;
    const Ticks repeating = std::max(visit.first, horizon_);
    const Ticks length = visit.last - repeating + 1;
    if (length >= period_) return forever + 1;
    if (tick <= visit.last) return visit.last + 1;
    if (length <= 0) return tick;
    const Ticks into = (tick - repeating) % period_;
    return into < length ? tick + length - into : tick;
}

Ticks VisitedIntervals::first_new(std::uint64_t state, Ticks first, Ticks last) const {
    const std::uint32_t head = heads_.find(state);
    if (head == none) return first;
    const Ticks worth_trying = std::min(last, last_worth_trying(first));
    for (Ticks tick = first; tick <= worth_trying;) {
        const Ticks before = tick;
        for (std::uint32_t i = head; i != none && tick <= worth_trying; i = visits_[i].next)
            tick = skip(visits_[i], tick);
        if (visits_[head].crowd != none && tick <= worth_trying) {
            const Crowd& crowd = crowds_[visits_[head].crowd];
            const auto after = crowd.upper_bound(folded(tick));
            if (after != crowd.begin()) tick = skip(std::prev(after)->second, tick);
        }
        if (tick == before) return tick;
    }
    return last + 1;
}

void VisitedIntervals::add(std::uint64_t state, Ticks first, Ticks last) {
    assert(first <= last);
    constexpr int longest_list = 8;
    std::uint32_t& head = heads_[state];
    int length = 0;
    for (std::uint32_t i = head; i != none; i = visits_[i].next) ++length;
    if (length < longest_list) {
        visits_.push_back({first, last, head});
        head = static_cast<std::uint32_t>(visits_.size() - 1);
        return;
    }
    if (visits_[head].crowd == none) {
        visits_[head].crowd = static_cast<std::uint32_t>(crowds_.size());
        crowds_.emplace_back();
    }
    crowds_[visits_[head].crowd][folded(first)] = {first, last};
}

}  // namespace gridhelm
