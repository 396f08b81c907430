#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gridhelm {

/// A priority queue for small whole keys that mostly rise. Among equal keys, the latest comes first.
class BucketQueue {
public:
    void clear() {
        if (least_ < heads_.size()) std::fill(heads_.begin() + least_, heads_.begin() + greatest_ + 1, none);
        entries_.clear();
        least_ = none;
        greatest_ = 0;
    }

    void push(std::uint32_t key, std::uint32_t item) {
        if (key >= heads_.size()) heads_.resize(std::size_t{key} * 2 + 1, none);
        entries_.push_back({item, heads_[key]});
        heads_[key] = static_cast<std::uint32_t>(entries_.size() - 1);
        least_ = std::min(least_, key);
        greatest_ = std::max(greatest_, key);
    }

    /// Moves on to the least key. False if there is none.
    bool advance() {
        while (least_ < greatest_ && heads_[least_] == none) ++least_;
        return least_ <= greatest_ && heads_[least_] != none;
    }
    /// Both only after advance().
    std::uint32_t key() const { return least_; }
    std::uint32_t pop() {
        const Entry entry = entries_[heads_[least_]];
        heads_[least_] = entry.next;
        return entry.item;
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Entry {
        std::uint32_t item = 0;
        std::uint32_t next = none;
    };

    std::vector<std::uint32_t> heads_;
    std::vector<Entry> entries_;
    std::uint32_t least_ = none;
    std::uint32_t greatest_ = 0;
};

}  // namespace gridhelm
