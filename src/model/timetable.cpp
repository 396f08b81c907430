#include "model/timetable.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridhelm {
namespace {

using Once = Timetable::Once;

void refresh_latest(std::vector<Once>& once, std::size_t from) {
    for (std::size_t i = from; i < once.size(); ++i)
        once[i].latest = std::max(once[i].interval.last, i == 0 ? 0 : once[i - 1].latest);
}

Interval next_in(const std::vector<Once>& once, Moment from) {
    const auto next = std::ranges::lower_bound(once, from, {}, &Once::latest);
    return next == once.end() ? Interval{} : next->interval;
}

Interval next_once(const Timetable::Entry& entry, Cell towards, Moment from) {
    if (towards == Cell{}) return next_in(entry.once, from);
    const auto transfer = std::ranges::find(entry.transfers, towards, &Timetable::Transfer::towards);
    return transfer == entry.transfers.end() ? Interval{} : next_in(transfer->once, from);
}

void refine(Nanos& grain, Nanos time) {
    if (time % grain != 0) grain = std::gcd(grain, time);
}

void refine(Nanos& grain, Interval interval) {
    refine(grain, interval.first / 2);
    if (interval.last < forever) refine(grain, (interval.last + 1) / 2);
}

}  // namespace

Timetable::CachedBits::CachedBits(const CachedBits& other) {
    const std::scoped_lock lock(other.mutex);
    if (other.drawn.use_count() == 1) drawn = std::move(other.drawn);
}

Timetable::Entry& Timetable::edit(Cell cell) {
    Entry& entry = cells_.edit(key_of(cell));
    entry.cell = cell;
    return entry;
}

void Timetable::add_once(Entry& entry, Hold hold, Schedule::Ticket ticket) {
    const auto [resource, interval] = hold;
    std::vector<Once>* once = &entry.once;
    if (resource.towards != Cell{}) {
        const auto known = std::ranges::find(entry.transfers, resource.towards, &Transfer::towards);
        once = known != entry.transfers.end() ? &known->once
                                              : &entry.transfers.emplace_back(Transfer{resource.towards, {}}).once;
    }
    const auto place =
        std::ranges::upper_bound(*once, interval.first, {}, [](const Once& o) { return o.interval.first; });
    const auto index = static_cast<std::size_t>(place - once->begin());
    once->insert(place, {.interval = interval, .ticket = ticket});
    refresh_latest(*once, index);
    if (bits_.drawn) bits_.drawn->add(resource, interval);
    horizon_ = std::max(horizon_, interval.last < forever ? interval.last : interval.first);
}

void Timetable::close(Cell cell, Interval interval) {
    has_closures_ = true;
    refine(closures_grain_, interval);
    add_once(edit(cell), {{cell}, interval}, 0);
    if (interval.last < forever) return;
    const auto* known = closed_for_good_.find(key_of(cell));
    if (known == nullptr || interval.first < known->first) closed_for_good_.edit(key_of(cell)) = {interval.first, cell};
}

void Timetable::close(Cell cell, Interval interval, Moment period) {
    has_closures_ = true;
    refine(closures_grain_, interval);
    if (std::exchange(last_period_, period) != period) {
        refine(closures_grain_, period / 2);
        period_ = period_ == 0 ? period / 2 : common_period(period_, period / 2);
    }
    edit(cell).periodic.push_back({interval, period});
    if (bits_.drawn) bits_.drawn->add_periodic(cell, interval, period);
    horizon_ = std::max(horizon_, interval.first);
}

void Timetable::count(const Reserved& reserved, int change) {
    reservation_count_ += change;
    with_transfers_ += reserved.has_transfers ? change : 0;
    with_far_transfers_ += reserved.has_far_transfers ? change : 0;
    reservations_by_grain_[reserved.grain] += change;
    if (reservations_by_grain_[reserved.grain] == 0) reservations_by_grain_.erase(reserved.grain);
}

void Timetable::reserve(Schedule::Ticket ticket, Reservation reservation, std::span<const Hold> holds) {
    Reserved& reserved = reservations_.edit(ticket);
    reserved.given = std::move(reservation);
    Entry* entry = nullptr;
    for (const Hold& hold : holds) {
        if (entry == nullptr || entry->cell != hold.resource.cell)
            entry = &edit(reserved.cells.emplace_back(hold.resource.cell));
        add_once(*entry, hold, ticket);
        refine(reserved.grain, hold.interval);
        reserved.has_transfers |= hold.resource.kind() != 0;
        reserved.has_far_transfers |= hold.resource.kind() == Resource::near_kinds;
    }
    count(reserved, 1);
}

void Timetable::remove(Resource resource, std::vector<Once>& once, Schedule::Ticket ticket) {
    ClosureBits* bits = bits_.drawn.get();
    const std::size_t removed = std::erase_if(once, [&](const Once& entry) {
        if (entry.ticket == ticket && bits != nullptr) bits->remove(resource, entry.interval);
        return entry.ticket == ticket;
    });
    if (removed == 0) return;
    refresh_latest(once, 0);
    for (std::size_t i = 0; bits != nullptr && i < once.size(); ++i) bits->restore(resource, once[i].interval);
}

void Timetable::release(Schedule::Ticket ticket) {
    const Reserved& reserved = *reservations_.find(ticket);
    for (const Cell cell : reserved.cells) {
        Entry& entry = edit(cell);
        remove({cell}, entry.once, ticket);
        for (Transfer& transfer : entry.transfers) remove({cell, transfer.towards}, transfer.once, ticket);
    }
    count(reserved, -1);
    reservations_.erase(ticket);
    if (!empty()) return;
    horizon_ = 0;
    bits_.drawn.reset();
}

const Reservation* Timetable::reservation(Schedule::Ticket ticket) const {
    const Reserved* reserved = reservations_.find(ticket);
    return reserved == nullptr ? nullptr : &reserved->given;
}

Interval Timetable::next_closed_once(Resource resource, Moment from) const {
    const Entry* found = entry(resource.cell);
    return found == nullptr ? Interval{} : next_once(*found, resource.towards, from);
}

Interval Timetable::next_closed(Resource resource, Moment from) const {
    const Entry* found = entry(resource.cell);
    if (found == nullptr) return {};
    Interval next = next_once(*found, resource.towards, from);
    if (resource.towards != Cell{}) return next;
    for (const auto& [interval, period] : found->periodic) {
        const Moment later = from <= interval.last ? 0 : (from - interval.last + period - 1) / period * period;
        // One that ends past the end of time must not pass for one that never ends.
        if (interval.first + later < next.first)
            next = {interval.first + later, std::min(interval.last + later, forever - 2)};
    }
    return next;
}

Moment Timetable::last_closed(Cell cell) const {
    const Entry* found = entry(cell);
    if (found == nullptr) return -1;
    if (!found->periodic.empty()) return forever;
    return found->once.empty() ? -1 : found->once.back().latest;
}

bool Timetable::may_close(Cell low, Cell high) const {
    low = {std::max(low.x, 0), std::max(low.y, 0)};
    high = {std::min(high.x, size_.x - 1), std::min(high.y, size_.y - 1)};
    const auto any_square = [&](int side, int levels) {
        for (int y = low.y & -side; y <= high.y; y += side) {
            for (int x = low.x & -side; x <= high.x; x += side) {
                if (cells_.holds_any_near(key_of({x, y}), levels)) return true;
            }
        }
        return false;
    };
    return any_square(64, 2) && any_square(8, 1);
}

std::vector<Cell> Timetable::closed_for_good(Moment moment) const {
    std::vector<Cell> cells;
    closed_for_good_.for_each([&](const std::pair<Moment, Cell>& closure) {
        if (closure.first <= moment) cells.push_back(closure.second);
    });
    return cells;
}

Nanos Timetable::grain() const {
    Nanos grain = closures_grain_;
    for (const auto& [own, count] : reservations_by_grain_) refine(grain, own);
    return grain;
}

std::shared_ptr<const ClosureBits> Timetable::bits(const TimeGrid& grid) const {
    const std::scoped_lock lock(bits_.mutex);
    if (bits_.drawn && bits_.drawn->grid() == grid) return bits_.drawn;
    auto bits = std::make_shared<ClosureBits>(grid);
    cells_.for_each([&](const Entry& entry) {
        for (const Once& once : entry.once) bits->add({entry.cell}, once.interval);
        for (const auto& [interval, period] : entry.periodic) bits->add_periodic(entry.cell, interval, period);
        for (const auto& [towards, onces] : entry.transfers) {
            for (const Once& once : onces) bits->add({entry.cell, towards}, once.interval);
        }
    });
    return bits_.drawn = std::move(bits);
}

}  // namespace gridhelm
