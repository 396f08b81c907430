#include "model/closure_bits.hpp"

#include <algorithm>

namespace gridhelm {
namespace {

constexpr std::size_t most_rhythms = 8;
constexpr std::int64_t most_blocks_per_rhythm = 1 << 17;  // 8 MB.
constexpr std::size_t most_pages = 1 << 16;               // 128 MB.
/// Each search reads the changes from the first.
constexpr std::size_t most_changes = 100'000;
constexpr HalfTicks latest_paged = HalfTicks{1} << 44;

bool is_brief(Spell spell) {
    return spell.last - spell.first < 2 * ClosurePages::page_length && spell.last < latest_paged;
}

std::uint64_t page_key(Gate gate, HalfTicks moment) {
    const Cell cell = cell_of(gate);
    const std::uint64_t place = (static_cast<std::uint64_t>(kind_of(gate)) << 11 | cell.y / 16) << 10 | cell.x / 32;
    return place << 39 | moment / ClosurePages::page_length;
}

}  // namespace

void Rhythms::add(Cell cell, Spell spell, HalfTicks period) {
    if (!holds_all_) return;
    const std::int64_t blocks = std::int64_t{blocks_.x} * blocks_.y;
    auto rhythm = std::ranges::find(rhythms_, period, &Rhythm::period);
    const bool has_room =
        rhythm != rhythms_.end() || (rhythms_.size() < most_rhythms && period <= most_blocks_per_rhythm / blocks);
    // One that reaches past its first period would also close the same moments of that period.
    if (!has_room || spell.last >= period) {
        holds_all_ = false;
        rhythms_.clear();
        return;
    }
    if (rhythm == rhythms_.end()) rhythm = rhythms_.insert(rhythm, {period, std::vector<ClosedBlock>(period * blocks)});
    for (HalfTicks moment = spell.first; moment <= spell.last; ++moment) {
        rhythm->closed[moment * blocks + index_of(cell)][cell.y % 16] |= 1U << cell.x % 32;
    }
}

bool Rhythms::is_closed(Cell cell, HalfTicks moment) const {
    for (std::size_t rhythm = 0; rhythm < size(); ++rhythm) {
        if ((at(rhythm, moment)[index_of(cell)][cell.y % 16] >> cell.x % 32 & 1) != 0) return true;
    }
    return false;
}

void ClosurePages::set(Gate gate, Spell spell, bool closed) {
    const Cell cell = cell_of(gate);
    for (HalfTicks moment = spell.first; moment <= spell.last;) {
        std::uint32_t& index = index_[page_key(gate, moment)];
        if (index == FlatMap::none) {
            index = static_cast<std::uint32_t>(pages_.size());
            pages_.emplace_back();
        }
        Page& page = pages_[index];
        do {
            std::uint32_t& row = page[moment % page_length][cell.y % 16];
            row = closed ? row | 1U << cell.x % 32 : row & ~(1U << cell.x % 32);
        } while (++moment <= spell.last && moment % page_length != 0);
    }
}

void ClosurePages::add(Gate gate, Spell spell) {
    if (!holds_all_) return;
    if (is_brief(spell)) {
        set(gate, spell, true);
    } else {
        changes_.insert({spell.first, 1, gate});
        if (spell.last < forever) changes_.insert({spell.last + 1, -1, gate});
    }
    if (pages_.size() <= most_pages && changes_.size() <= most_changes) return;
    *this = {};
    holds_all_ = false;
}

void ClosurePages::remove(Gate gate, Spell spell) {
    if (!holds_all_) return;
    if (is_brief(spell)) {
        set(gate, spell, false);
    } else {
        (void)changes_.extract({spell.first, 1, gate});
        (void)changes_.extract({spell.last + 1, -1, gate});
    }
}

void ClosurePages::restore(Gate gate, Spell spell) {
    if (holds_all_ && is_brief(spell)) set(gate, spell, true);
}

const ClosurePages::Page* ClosurePages::page(Gate gate, HalfTicks moment) const {
    const std::uint32_t index = moment < latest_paged ? index_.find(page_key(gate, moment)) : FlatMap::none;
    return index == FlatMap::none ? nullptr : &pages_[index];
}

}  // namespace gridhelm
