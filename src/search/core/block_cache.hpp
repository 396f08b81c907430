#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "model/fork_safe_mutex.hpp"
#include "search/core/state.hpp"

namespace gridhelm {

/// Values that are built on first use, by whichever thread comes first. A copy shares those built so far.
template <class T>
class LazyArray {
public:
    explicit LazyArray(std::size_t size) : values_(size), owners_(size) {}
    LazyArray(const LazyArray& other) : values_(other.values_.size()) {
        const std::scoped_lock lock(other.mutex_);
        owners_ = other.owners_;
        for (std::size_t i = 0; i < owners_.size(); ++i) values_[i].store(owners_[i].get(), std::memory_order_relaxed);
    }
    LazyArray& operator=(const LazyArray&) = delete;

    const T* find(std::size_t index) const { return values_[index].load(std::memory_order_acquire); }

    /// `build` returns a shared_ptr. Two threads may both run it, and one result is kept.
    template <class Build>
    const T& get(std::size_t index, const Build& build) const {
        const T* value = find(index);
        return value != nullptr ? *value : keep(index, build());
    }

    /// Only while no other thread can see this array. Null forgets the value.
    void replace(std::size_t index, std::shared_ptr<const T> value) {
        values_[index] = value.get();
        owners_[index] = std::move(value);
    }

private:
    const T& keep(std::size_t index, std::shared_ptr<const T> value) const {
        const std::scoped_lock lock(mutex_);
        if (!owners_[index]) {
            owners_[index] = std::move(value);
            values_[index].store(owners_[index].get(), std::memory_order_release);
        }
        return *owners_[index];
    }

    mutable std::vector<std::atomic<const T*>> values_;
    mutable std::vector<std::shared_ptr<const T>> owners_;
    mutable ForkSafeMutex mutex_;
};

/// One lazy value for each block of a map, in pages, so that a copy for a changed map costs little.
template <class T>
class BlockCache {
public:
    BlockCache(int width, int height)
        : pages_across_(blocks_for(width, block_width * page_side)),
          pages_(static_cast<std::size_t>(pages_across_) * blocks_for(height, block_height * page_side)) {}

    /// Shares all of `other` but the `stale` blocks.
    BlockCache(const BlockCache& other, std::span<const Cell> stale)
        : pages_across_(other.pages_across_), pages_(other.pages_) {
        std::vector<Page*> own_pages;
        for (const Cell block : stale) {
            const Page* page = pages_.find(page_of(block));
            if (page == nullptr) continue;
            // The page is copied even if the block is not built yet: the old map may still build it.
            auto own = std::ranges::find(own_pages, page);
            if (own == own_pages.end()) {
                auto copy = std::make_shared<Page>(*page);
                own = own_pages.insert(own, copy.get());
                pages_.replace(page_of(block), std::move(copy));
            }
            (*own)->replace(place_of(block), nullptr);
        }
    }

    template <class Build>
    const T& get(Cell block, const Build& build) const {
        const auto new_page = [] { return std::make_shared<const Page>(page_side * page_side); };
        return pages_.get(page_of(block), new_page).get(place_of(block), build);
    }

private:
    using Page = LazyArray<T>;
    static constexpr unsigned page_side = 16;

    std::size_t page_of(Cell block) const { return block.y / page_side * pages_across_ + block.x / page_side; }
    static std::size_t place_of(Cell block) { return block.y % page_side * page_side + block.x % page_side; }

    unsigned pages_across_;
    LazyArray<Page> pages_;
};

}  // namespace gridhelm
