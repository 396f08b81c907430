#include "model/timetable.hpp"

#include <algorithm>
#include <numeric>

#include "gridhelm/limits.hpp"
#include "model/geometry.hpp"

namespace gridhelm {
namespace {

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
        gates_.emplace_back().gate = gate;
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
    closes_borders_ |= kind_of(hold.gate) != 0;
    if (pages_.drawn) pages_.drawn->add(hold.gate, hold.spell);
    horizon_ = std::max(horizon_, (hold.spell.last < forever ? hold.spell.last : hold.spell.first) / 2 + 1);
}

void Timetable::close(Cell cell, Spell spell) {
    add_once({gate_of(cell), spell}, 0);
    if (spell.last >= forever) closing_for_good_.emplace_back(spell.first, cell);
}

std::vector<Cell> Timetable::closed_for_good(HalfTicks moment) const {
    std::vector<Cell> cells;
    for (const auto& [first, cell] : closing_for_good_) {
        if (first <= moment) cells.push_back(cell);
    }
    return cells;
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
    rhythms_.add(cell, spell, period);
}

const ClosurePages& Timetable::pages() const {
    const std::scoped_lock lock(pages_.drawing);
    if (pages_.drawn) return *pages_.drawn;
    ClosurePages pages;
    for (const Closures& closures : gates_) {
        for (const Once& once : closures.once) pages.add(closures.gate, once.spell);
    }
    return pages_.drawn.emplace(std::move(pages));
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
        once_count_ -= std::erase_if(once, [&](const Once& entry) {
            if (entry.ticket == ticket && pages_.drawn) pages_.drawn->remove(gate, entry.spell);
            return entry.ticket == ticket;
        });
        refresh_latest(once, 0);
        if (!pages_.drawn) continue;
        for (const Once& entry : once) pages_.drawn->restore(gate, entry.spell);
    }
    if (empty()) {
        horizon_ = 0;
        pages_.drawn.reset();
    }
    return true;
}

Spell Timetable::next_once(const Closures& closures, HalfTicks from) {
    const auto once = std::ranges::lower_bound(closures.once, from, {}, &Once::latest);
    return once == closures.once.end() ? Spell{} : once->spell;
}

bool Timetable::is_closed(Gate gate, HalfTicks moment) const {
    if (!rhythms_.holds_all()) return next_closed(gate, moment).first <= moment;
    const std::uint32_t index = index_.find(gate);
    if (index == FlatMap::none) return false;
    return next_once(gates_[index], moment).first <= moment ||
           (kind_of(gate) == 0 && rhythms_.is_closed(cell_of(gate), moment));
}

Spell Timetable::next_closed(Gate gate, HalfTicks from) const {
    const std::uint32_t index = index_.find(gate);
    if (index == FlatMap::none) return {};
    const Closures& closures = gates_[index];
    Spell next = next_once(closures, from);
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
