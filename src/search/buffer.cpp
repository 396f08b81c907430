#include "search/buffer.hpp"

#include <sys/mman.h>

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

}  // namespace gridhelm
