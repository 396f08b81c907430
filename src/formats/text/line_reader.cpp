#include "formats/text/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "model/memory.hpp"
#include "model/utf8_text.hpp"

namespace gridhelm {

LineReader::LineReader(Source source)
    : name_(source.name), unread_(source.bytes), size_(unread_.size()), bytes_fetched_(size_), exhausted_(true) {
    begin();
}

LineReader::LineReader(const std::string& path) : file_(std::in_place, path), size_(file_->size()) {
    constexpr std::size_t enough_to_tell = 4096;
    while (unread_.size() < enough_to_tell && unread_.find('\n') == std::string_view::npos && fetch()) {
    }
    begin();
}

void LineReader::begin() {
    unread_ = after_byte_order_mark({name(), unread_});
    is_all_ascii_ = is_ascii(unread_);
    const std::size_t first_return = unread_.find('\r');
    const bool may_be_cut = !exhausted_ && first_return + 1 == unread_.size();
    if (first_return != std::string_view::npos && !may_be_cut && unread_.find('\n') == std::string_view::npos) {
        line_end_ = '\r';
    }
}

bool LineReader::fetch(std::size_t least_capacity) {
    constexpr std::size_t first_capacity = 64 << 10;
    if (exhausted_) return false;
    const std::size_t kept = unread_.size();
    if (kept == capacity_ || least_capacity > capacity_) {
        capacity_ = std::max({first_capacity, 2 * capacity_, least_capacity});
        require_memory(static_cast<double>(capacity_ + kept), located(name(), 0, "reading it"));
        auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
        std::ranges::copy(unread_, larger.get());
        buffer_ = std::move(larger);
    } else if (kept > 0 && unread_.data() != buffer_.get()) {
        std::memmove(buffer_.get(), unread_.data(), kept);
    }
    const std::size_t count = file_->read(buffer_.get() + kept, capacity_ - kept);
    unread_ = {buffer_.get(), kept + count};
    is_all_ascii_ = is_all_ascii_ && is_ascii(unread_.substr(kept));
    bytes_fetched_ += count;
    exhausted_ = count == 0;
    return !exhausted_;
}

std::size_t LineReader::read_to_line_end() {
    for (std::size_t searched = unread_.size(); fetch(); searched = unread_.size()) {
        const std::size_t end = unread_.find(line_end_, searched);
        if (end != std::string_view::npos) return end;
        if (unread_.size() >= limits::line_bytes) {
            throw LimitError(located(name(), line_number_ + 1,
                                     fmt::format("the line is past the limit of {} MB", limits::line_bytes >> 20)));
        }
    }
    return unread_.size();
}

bool LineReader::next_filled(std::string_view& line) {
    while (next(line)) {
        line = trimmed(line);
        if (!line.empty()) return true;
    }
    return false;
}

std::string_view LineReader::peek(std::size_t bytes) {
    while (unread_.size() < bytes && fetch(std::min(bytes, size_ + 1))) {
    }
    return unread_;
}

bool LineReader::ready() const {
    if (exhausted_ || size_ > 0) return true;
    const std::size_t filled = std::ranges::find_if_not(unread_, is_space) - unread_.begin();
    return unread_.find(line_end_, filled) != std::string_view::npos || file_->ready();
}

}  // namespace gridhelm
