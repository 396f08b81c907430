#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace gridhelm {

/// A hash table from 64-bit keys (all but the largest) to indices, without a node per entry. Nothing is erased.
class FlatMap {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::uint32_t find(std::uint64_t key) const { return entries_[place_of(key)].value; }

    /// A new entry holds `none`. The reference lasts until the next insertion.
    std::uint32_t& operator[](std::uint64_t key) {
        if (2 * size_ >= entries_.size()) grow();
        Entry& entry = entries_[place_of(key)];
        if (entry.key == vacant) {
            entry.key = key;
            ++size_;
        }
        return entry.value;
    }

private:
    static constexpr std::uint64_t vacant = ~std::uint64_t{0};
    static constexpr int first_bits = 6;

    struct Entry {
        std::uint64_t key = vacant;
        std::uint32_t value = none;
    };

    std::size_t place_of(std::uint64_t key) const {
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        std::size_t place = key * golden_ratio >> shift_;
        while (entries_[place].key != key && entries_[place].key != vacant) place = (place + 1) & (entries_.size() - 1);
        return place;
    }

    void grow() {
        const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(entries_.size() * 2));
        --shift_;
        for (const Entry& entry : old) {
            if (entry.key != vacant) entries_[place_of(entry.key)] = entry;
        }
    }

    std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << first_bits);
    std::size_t size_ = 0;
    int shift_ = 64 - first_bits;
};

}  // namespace gridhelm
