#include "model/closure_bits.hpp"

#include <algorithm>

namespace gridhelm {
namespace {

/// A search reads each cycle at every step.
constexpr std::size_t most_cycles = 16;
constexpr std::size_t most_pages = 1 << 16;  // 128 MB.
/// Each search reads the changes from the first.
constexpr std::size_t most_changes = 100'000;
constexpr Moment longest_period = 1 << 17;
constexpr Moment latest_paged = Moment{1} << 40;

bool is_brief(Interval interval) {
    return interval.last - interval.first < 2 * ClosureBits::page_length && interval.last < latest_paged;
}

std::uint64_t page_key(std::uint64_t cycle, Resource resource, Moment phase) {
    const std::uint64_t place =
        ((cycle << 3 | resource.kind()) << 11 | resource.cell.y / 16) << 10 | resource.cell.x / 32;
    return place << 35 | phase / ClosureBits::page_length;
}

}  // namespace

void ClosureBits::give_up() {
    *this = ClosureBits(grid_);
    holds_all_ = false;
}

void ClosureBits::draw(std::size_t cycle, Resource resource, Interval phases, bool closed) {
    const Cell cell = resource.cell;
    for (Moment phase = phases.first; phase <= phases.last;) {
        std::uint32_t& index = index_[page_key(cycle, resource, phase)];
        if (index == FlatMap::none) {
            index = static_cast<std::uint32_t>(pages_.size());
            pages_.emplace_back();
        }
        Page& page = pages_[index];
        do {
            std::uint32_t& row = page[phase % page_length][cell.y % 16];
            row = closed ? row | 1U << cell.x % 32 : row & ~(1U << cell.x % 32);
        } while (++phase <= phases.last && phase % page_length != 0);
    }
}

void ClosureBits::add(Resource resource, Interval interval) {
    if (!holds_all_ || resource.kind() == Resource::near_kinds) return;
    interval = in_half_ticks(interval);
    if (is_brief(interval)) {
        has_brief_ = true;
        draw(0, resource, interval, true);
    } else {
        changes_.insert({interval.first, 1, resource});
        if (interval.last < forever) changes_.insert({interval.last + 1, -1, resource});
    }
    if (pages_.size() > most_pages || changes_.size() > most_changes) give_up();
}

void ClosureBits::add_periodic(Cell cell, Interval interval, Moment period) {
    if (!holds_all_) return;
    const Moment half_ticks = grid_.half_tick_of(period);
    if (half_ticks % 2 != 0 || half_ticks > longest_period) return give_up();
    interval = in_half_ticks(interval);
    // One that reaches into the next round is drawn in two parts, since the second is missing from its first round.
    for (Moment round = interval.first - interval.first % half_ticks; round <= interval.last; round += half_ticks) {
        const Cycle cycle{half_ticks, round};
        const std::size_t number = std::ranges::find(cycles_, cycle) - cycles_.begin();
        if (number == most_cycles) return give_up();
        if (number == cycles_.size()) cycles_.push_back(cycle);
        draw(number, {cell},
             {std::max<Moment>(interval.first - round, 0), std::min(interval.last - round, half_ticks - 1)}, true);
    }
    if (pages_.size() > most_pages) give_up();
}

void ClosureBits::remove(Resource resource, Interval interval) {
    if (!holds_all_ || resource.kind() == Resource::near_kinds) return;
    interval = in_half_ticks(interval);
    if (is_brief(interval)) return draw(0, resource, interval, false);
    (void)changes_.extract({interval.first, 1, resource});
    (void)changes_.extract({interval.last + 1, -1, resource});
}

void ClosureBits::restore(Resource resource, Interval interval) {
    if (is_brief(in_half_ticks(interval))) add(resource, interval);
}

const ClosureBits::Page* ClosureBits::page(std::size_t cycle, Resource resource, Moment phase) const {
    const std::uint32_t index = phase < latest_paged ? index_.find(page_key(cycle, resource, phase)) : FlatMap::none;
    return index == FlatMap::none ? nullptr : &pages_[index];
}

bool ClosureBits::is_closed_periodically(Cell cell, Moment moment) const {
    for (std::size_t cycle = 1; cycle < cycles_.size(); ++cycle) {
        const Moment phase = cycles_[cycle].phase(moment);
        const Page* found = moment < cycles_[cycle].begins ? nullptr : page(cycle, {cell}, phase);
        if (found != nullptr && ((*found)[phase % page_length][cell.y % 16] >> cell.x % 32 & 1) != 0) return true;
    }
    return false;
}

}  // namespace gridhelm
