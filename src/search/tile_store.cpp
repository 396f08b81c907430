#include "search/tile_store.hpp"

#include <new>

#include "model/memory.hpp"
#include "search/lanes.hpp"

namespace gridhelm {

void TileStore::reset(const Layout& layout) {
    for (const Tile* tile : tiles_) table_.get()[index_of(tile->origin)] = nullptr;
    tiles_.clear();
    chunk_ = 0;
    chunk_used_ = 0;

    layout_ = layout;
    width_bits_ = std::countr_zero(static_cast<unsigned>(layout.tile_width));
    tiles_across_ = blocks_for(layout.map_size.x, layout.tile_width);
    const std::size_t size = tiles_across_ * blocks_for(layout.map_size.y, block_height);
    if (size <= table_size_) return;
    // calloc leaves a large table's pages untouched, so a short query on a large map stays cheap.
    table_size_ = 0;
    table_.reset(static_cast<Tile**>(std::calloc(size, sizeof(void*))));
    if (!table_) throw std::bad_alloc();
    table_size_ = size;
}

std::byte* TileStore::allocate(std::size_t bytes) {
    constexpr std::size_t first_chunk = 256 << 10;
    constexpr std::size_t largest_chunk = 32 << 20;
    // A shifted load may read one vector past the last plane.
    const std::size_t padded = bytes + Buffer::alignment;
    while (chunk_ < chunks_.size() && chunk_used_ + padded > chunks_[chunk_].bytes()) {
        ++chunk_;
        chunk_used_ = 0;
    }
    if (chunk_ == chunks_.size()) {
        std::size_t total = 0;
        for (const Buffer& chunk : chunks_) total += chunk.bytes();
        const std::size_t wanted = total == 0 ? first_chunk : std::min(round_up_to(total, huge_page), largest_chunk);
        require_memory(static_cast<double>(total + wanted), "the search");
        chunks_.emplace_back(std::max(wanted, padded), "the search");
    }
    chunk_used_ += bytes;
    return chunks_[chunk_].as<std::byte>() + chunk_used_ - bytes;
}

Tile& TileStore::add(Cell cell) {
    const std::size_t head = round_up_to(sizeof(Tile) + sizeof(Ticks) * layout_.modes, Buffer::alignment);
    const std::size_t plane = static_cast<std::size_t>(block_height) * layout_.tile_width * layout_.lane_bytes;
    std::byte* memory = allocate(round_up_to(head + plane * (layout_.modes + 1), Buffer::alignment));
    Tile* tile = new (memory) Tile{.origin = {cell.x & -layout_.tile_width, cell.y & -block_height},
                                   .number = static_cast<std::uint32_t>(tiles_.size()),
                                   .keys = reinterpret_cast<Ticks*>(memory + sizeof(Tile)),
                                   .bound = memory + head,
                                   .times = memory + head + plane};
    std::fill_n(tile->keys, layout_.modes, Tile::clean);
    tiles_.push_back(tile);
    table_.get()[index_of(cell)] = tile;
    return *tile;
}

Ticks TileStore::at(const Tile& tile, State state) const {
    const Cell inside = state.cell - tile.origin;
    const int first = state.mode == any_mode ? 0 : state.mode;
    const int end = state.mode == any_mode ? layout_.modes : state.mode + 1;
    const Ticks least = with_lane_type(layout_.lane_bytes, [&]<class T>(T) {
        const T* lane = static_cast<const T*>(tile.times) + (inside.y << width_bits_) + inside.x;
        Ticks found = forever;
        for (int mode = first; mode < end; ++mode) {
            found = std::min(found, static_cast<Ticks>(lane[mode * block_height << width_bits_]));
        }
        return found;
    });
    return least < layout_.ceiling ? least : forever;
}

Ticks TileStore::largest() const {
    return with_lane_type(layout_.lane_bytes, [&]<class T>(T) {
        const auto ceiling = static_cast<T>(layout_.ceiling);
        const int count = layout_.modes * block_height << width_bits_;
        T above_largest = 0;
        for (const Tile* tile : tiles_) {
            const T* times = static_cast<const T*>(tile->times);
            for (int i = 0; i < count; ++i)
                above_largest = std::max<T>(above_largest, times[i] == ceiling ? 0 : times[i] + 1);
        }
        return static_cast<Ticks>(above_largest) - 1;
    });
}

}  // namespace gridhelm
