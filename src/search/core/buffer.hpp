#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <string_view>
#include <vector>

namespace gridhelm {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

struct FreeMemory {
    void operator()(void* memory) const { std::free(memory); }
};

/// Uninitialised memory, aligned for any vector. Large buffers ask for huge pages, because faulting in small ones
/// can cost more than the search that fills them.
class Buffer {
public:
    static constexpr std::size_t alignment = 64;

    Buffer() = default;
    /// Throws LimitError, naming `purpose`, past the memory there is.
    Buffer(std::size_t bytes, std::string_view purpose);

    std::size_t bytes() const { return bytes_; }
    template <class T>
    T* as() const {
        return static_cast<T*>(memory_.get());
    }

private:
    std::unique_ptr<void, FreeMemory> memory_;
    std::size_t bytes_ = 0;
};

/// Hands out aligned memory from a few large buffers. One vector past each piece may be read.
class Arena {
public:
    explicit Arena(std::string_view purpose) : purpose_(purpose) {}

    std::byte* allocate(std::size_t bytes);
    /// Takes back all pieces, and keeps the memory.
    void clear() { chunk_ = chunk_used_ = 0; }

private:
    std::string_view purpose_;
    std::vector<Buffer> chunks_;
    std::size_t chunk_ = 0;
    std::size_t chunk_used_ = 0;
};

/// An array of zeros whose pages cost nothing until they are written, so that a short search on a large map is cheap.
template <class T>
class SparseTable {
public:
    /// If it has to grow, all its entries become zero.
    void reserve(std::size_t size) {
        if (size <= size_) return;
        size_ = 0;
        entries_.reset(static_cast<T*>(std::calloc(size, sizeof(T))));
        if (!entries_) throw std::bad_alloc();
        size_ = size;
    }
    T& operator[](std::size_t index) const { return entries_.get()[index]; }

private:
    std::unique_ptr<T, FreeMemory> entries_;
    std::size_t size_ = 0;
};

/// Asks for huge pages for the whole ones among these bytes.
void advise_huge_pages(void* memory, std::size_t bytes);

template <class T>
void reserve_in_huge_pages(std::vector<T>& values, std::size_t count) {
    values.reserve(count);
    advise_huge_pages(values.data(), count * sizeof(T));
}

constexpr std::size_t round_up_to(std::size_t value, std::size_t unit) { return (value + unit - 1) / unit * unit; }

}  // namespace gridhelm
