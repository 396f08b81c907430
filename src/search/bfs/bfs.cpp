#include "search/bfs/bfs.hpp"

#include <utility>

#include "gridhelm/limits.hpp"

namespace gridhelm {

void Bfs::reset(int width, int height) {
    clear_frames();
    set_targets({});
    const bool grew = board_.reset(width, height);
    size_ = {width, height};
    const Cell blocks{board_.strips(), board_.rows() / block_height};
    if (!grew && blocks == blocks_) return;

    blocks_ = blocks;
    const auto all_blocks = static_cast<std::size_t>(board_.grid().plane_stride()) / block_height;
    // Agendas are appended to without a branch, which writes one entry past their end.
    current.resize(all_blocks + 1);
    for (Agenda& agenda : agendas) {
        agenda.words.resize(all_blocks + 1);
        agenda.listed.assign(all_blocks, 1);
        for (int strip = 0; strip < blocks.x; ++strip) {
            std::fill_n(&agenda.listed[board_.word_of({strip * block_width, 0}) / block_height], blocks.y, 0);
        }
    }
}

void Bfs::read(const Map& map) {
    reset(map.width(), map.height());
    board_.read_layers(map);
    board_.build_masks();
}

void Bfs::set_targets(std::span<const State> targets) {
    for (std::size_t i = 0; i + 1 < targets_.size(); ++i) board_.extra(wanted_plane)[targets_[i].word] = 0;
    targets_.clear();
    for (const State& target : targets) {
        targets_.push_back({static_cast<std::uint32_t>(board_.word_of(target.cell)), BfsBoard::bit_of(target.cell),
                            target.mode, static_cast<std::uint32_t>(targets_.size())});
    }
    if (targets_.size() > 1) std::ranges::sort(targets_, {}, &Target::word);
    for (std::size_t i = targets_.size(); i-- > 0;) {
        board_.extra(first_target_plane)[targets_[i].word] = static_cast<std::uint32_t>(i);
    }
    targets_.emplace_back();
    arrivals_.resize(targets.size());
}

void Bfs::clear_frames() {
    if (reached_.low.x > reached_.high.x) return;
    for (int plane = 0; plane < 2 * board_.program().modes(); ++plane)
        board_.blank(board_.extra(first_frame + plane), reached_);
    reached_ = {};
    for (Agenda& agenda : agendas) {
        while (agenda.size > 0) agenda.listed[agenda.words[--agenda.size] / block_height] = 0;
    }
}

bool Bfs::collect(std::size_t word, const std::uint32_t* states, Ticks now) {
    std::uint32_t still_wanted = 0;
    for (const Target* target = &targets_[board_.extra(first_target_plane)[word]]; target->word == word; ++target) {
        if (arrivals_[target->number] != forever) continue;
        const int first = target->mode == any_mode ? 0 : target->mode;
        const int end = target->mode == any_mode ? board_.program().modes() : first + 1;
        std::uint32_t cells = 0;
        for (int mode = first; mode < end; ++mode) cells |= states[mode * board_.grid().plane_stride() + word];
        const bool reached = (cells & target->bit) != 0;
        arrivals_[target->number] = reached ? now : forever;
        open_targets_ -= reached ? 1 : 0;
        still_wanted |= reached ? 0 : target->bit;
    }
    board_.extra(wanted_plane)[word] = still_wanted;
    return open_targets_ <= 0;
}

void Bfs::plant(State start) {
    const std::ptrdiff_t word = board_.word_of(start.cell);
    board_.extra(first_frame + start.mode)[word] |= BfsBoard::bit_of(start.cell);
    reached_.add(start.cell);
    if (board_.extra(wanted_plane)[word] != 0) collect(word, board_.extra(first_frame), 0);

    const Cell block = block_of(start.cell);
    for (int x = std::max(block.x - 1, 0); x <= std::min(block.x + 1, blocks_.x - 1); ++x) {
        for (int y = std::max(block.y - 1, 0); y <= std::min(block.y + 1, blocks_.y - 1); ++y) {
            const auto first_word = static_cast<std::uint32_t>(board_.word_of({x * block_width, y * block_height}));
            for (Agenda& agenda : std::span(agendas).first(board_.program().clocked() ? 2 : 1)) {
                if (std::exchange(agenda.listed[first_word / block_height], 1) == 0)
                    agenda.words[agenda.size++] = first_word;
            }
        }
    }
}

std::span<const Ticks> Bfs::run(const BfsJob& job, JobControl& control) {
    clear_frames();
    steps_ = 0;
    const auto sought = static_cast<std::ptrdiff_t>(arrivals_.size() - job.skipped);
    open_targets_ = job.until == Until::nearest_target ? 1 : job.until == Until::every_target ? sought : sought + 1;
    if (job.notes_arrivals) all_arrivals_.reset(job.starts);
    for (const Target& target : std::span(targets_).first(arrivals_.size())) {
        const bool is_sought = target.number >= job.skipped;
        arrivals_[target.number] = is_sought ? forever : 0;
        board_.extra(wanted_plane)[target.word] |= is_sought ? target.bit : 0;
    }
    for (const Seed& start : job.starts) plant(start.state);
    if (open_targets_ <= 0 || job.starts.empty()) return arrivals_;

    // Should the search be cancelled, all of the map is to be cleared.
    const Box planted = std::exchange(reached_, {{0, 0}, size_ - Cell{1, 1}});
    steps_ = spread_bfs(*this, job, control);
    const auto steps = static_cast<int>(std::min<std::size_t>(steps_, limits::map_side));
    const Box reach = board_.program().reach();
    const auto furthest = [&](Cell from, Cell move) {
        const Cell cell = from + Cell{move.x * steps, move.y * steps};
        return cell + reached_.offset_from(cell);
    };
    reached_ = {furthest(planted.low, reach.low), furthest(planted.high, reach.high)};
    return arrivals_;
}

}  // namespace gridhelm
