#include "model/timetable.hpp"

#include <algorithm>
#include <numeric>

#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"

namespace gridhelm {
namespace {

// Bitmaps pay only while stepping the whole map each tick is cheap.
constexpr std::size_t most_rhythms = 8;
constexpr std::int64_t most_words_per_half_tick = 4'096;
constexpr std::int64_t most_words_per_rhythm = 1 << 21;

constexpr int district_side = 32;

Gate district_of(Gate gate) { return gate & gate_of(Cell{0x10000 - district_side, 0x10000 - district_side}); }

}  // namespace

Ticks common_period(Ticks a, Ticks b) {
    if (a >= forever || b >= forever) return forever;
    if (a % b == 0) return a;
    const Ticks factor = b / std::gcd(a, b);
    return a > limits::ticks / factor ? forever : a * factor;
}

Timetable::Closures& Timetable::closures_of(Gate gate) {
    std::uint32_t& index = index_[gate];
    if (index == FlatMap::none) {
        index = static_cast<std::uint32_t>(gates_.size());
        gates_.emplace_back();
        districts_[district_of(gate)] = 0;
    }
    return gates_[index];
}

void Timetable::refresh_latest(std::vector<Once>& once, std::size_t from) {
    for (std::size_t i = from; i < once.size(); ++i) {
        once[i].latest = std::max(once[i].spell.last, i == 0 ? 0 : once[i - 1].latest);
    }
}

void Timetable::add_once(Hold hold, std::uint64_t ticket) {
    std::vector<Once>& once = closures_of(hold.gate).once;
    const auto place =
        std::ranges::upper_bound(once, hold.spell.first, {}, [](const Once& o) { return o.spell.first; });
    const auto index = static_cast<std::size_t>(place - once.begin());
    once.insert(place, {.spell = hold.spell, .ticket = ticket});
    refresh_latest(once, index);
    ++once_count_;
    closes_borders_ |= hold.gate >> 32 != 0;
    horizon_ = std::max(horizon_, (hold.spell.last < forever ? hold.spell.last : hold.spell.first) / 2 + 1);
}

void Timetable::close(Cell cell, Spell spell, HalfTicks period) {
    if (spell.last - spell.first + 1 >= period) {
        close(cell, {spell.first, forever});
        return;
    }
    closures_of(gate_of(cell)).periodic.push_back({spell, period});
    ++periodic_count_;
    horizon_ = std::max(horizon_, spell.first / 2 + 1);
    period_ = common_period(period_, period / 2);
    if (rhythms_hold_all_) add_to_rhythm(cell, spell, period);
}

void Timetable::add_to_rhythm(Cell cell, Spell spell, HalfTicks period) {
    const std::int64_t words = std::int64_t{(width_ + 31) / 32} * height_;
    auto rhythm = std::ranges::find(rhythms_, period, &Rhythm::period);
    const bool fits =
        rhythm != rhythms_.end() || (rhythms_.size() < most_rhythms && words <= most_words_per_half_tick &&
                                     period <= most_words_per_rhythm / words);
    if (!fits || spell.last >= period) {
        rhythms_hold_all_ = false;
        rhythms_.clear();
        return;
    }
    if (rhythm == rhythms_.end()) {
        rhythm = rhythms_.insert(rhythm, {period, std::vector<std::uint32_t>(period * words)});
    }
    for (HalfTicks moment = spell.first; moment <= spell.last; ++moment) {
        rhythm->closed[moment * words + std::int64_t{cell.x / 32} * height_ + cell.y] |= 1U << (cell.x % 32);
    }
}

std::span<const Rhythm> Timetable::rhythms() const {
    return once_count_ == 0 ? std::span<const Rhythm>(rhythms_) : std::span<const Rhythm>();
}

std::uint64_t Timetable::reserve(std::span<const Hold> holds) {
    const std::uint64_t ticket = ++last_ticket_;
    std::vector<Gate>& gates = reservations_[ticket];
    for (const Hold& hold : holds) {
        add_once(hold, ticket);
        gates.push_back(hold.gate);
    }
    sort_unique(gates);
    return ticket;
}

bool Timetable::release(std::uint64_t ticket) {
    const auto reservation = reservations_.extract(ticket);
    if (reservation.empty()) return false;
    for (const Gate gate : reservation.mapped()) {
        std::vector<Once>& once = closures_of(gate).once;
        once_count_ -= std::erase_if(once, [&](const Once& entry) { return entry.ticket == ticket; });
        refresh_latest(once, 0);
    }
    if (empty()) horizon_ = 0;
    return true;
}

Spell Timetable::next_closed(Gate gate, HalfTicks from) const {
    const std::uint32_t index = index_.find(gate);
    if (index == FlatMap::none) return {};
    const Closures& closures = gates_[index];
    const auto once = std::ranges::lower_bound(closures.once, from, {}, &Once::latest);
    Spell next = once == closures.once.end() ? Spell{} : once->spell;
    for (const auto& [spell, period] : closures.periodic) {
        const HalfTicks later = from <= spell.last ? 0 : (from - spell.last + period - 1) / period * period;
        if (spell.first + later < next.first) next = {spell.first + later, spell.last + later};
    }
    return next;
}

bool Timetable::may_close(Cell low, Cell high) const {
    for (int y = std::max(low.y, 0) & -district_side; y <= high.y; y += district_side) {
        for (int x = std::max(low.x, 0) & -district_side; x <= high.x; x += district_side) {
            if (districts_.find(gate_of(Cell{x, y})) != FlatMap::none) return true;
        }
    }
    return false;
}

HalfTicks Timetable::last_closed(Gate gate) const {
    const std::uint32_t index = index_.find(gate);
    if (index == FlatMap::none) return -1;
    const Closures& closures = gates_[index];
    if (!closures.periodic.empty()) return forever;
    return closures.once.empty() ? -1 : closures.once.back().latest;
}

}  // namespace gridhelm
