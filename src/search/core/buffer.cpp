#include "search/core/buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "model/memory.hpp"

namespace gridhelm {

void advise_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (std::align(huge_page, huge_page, memory, bytes) != nullptr)
        madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

Buffer::Buffer(std::size_t bytes, std::string_view purpose) : bytes_(bytes) {
    require_memory(static_cast<double>(bytes), purpose);
    const std::size_t unit = bytes >= huge_page / 2 ? huge_page : alignment;
    const std::size_t whole = round_up_to(bytes == 0 ? 1 : bytes, unit);
    memory_.reset(std::aligned_alloc(unit, whole));
    if (!memory_) throw std::bad_alloc();
    advise_huge_pages(memory_.get(), whole);
}

std::byte* Arena::allocate(std::size_t bytes) {
    constexpr std::size_t first_chunk = 256 << 10;
    constexpr std::size_t largest_chunk = 32 << 20;
    bytes = round_up_to(bytes, Buffer::alignment);
    const std::size_t padded = bytes + Buffer::alignment;
    while (chunk_ < chunks_.size() && chunk_used_ + padded > chunks_[chunk_].bytes()) {
        ++chunk_;
        chunk_used_ = 0;
    }
    if (chunk_ == chunks_.size()) {
        std::size_t total = 0;
        for (const Buffer& chunk : chunks_) total += chunk.bytes();
        const std::size_t wanted = total == 0 ? first_chunk : std::min(round_up_to(total, huge_page), largest_chunk);
        require_memory(static_cast<double>(total + wanted), purpose_);
        chunks_.emplace_back(std::max(wanted, padded), purpose_);
    }
    chunk_used_ += bytes;
    return chunks_[chunk_].as<std::byte>() + chunk_used_ - bytes;
}

}  // namespace gridhelm
