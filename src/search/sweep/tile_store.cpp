#include "search/sweep/tile_store.hpp"

#include <new>

#include "search/core/lanes.hpp"

namespace gridhelm {

void TileStore::reset(const Layout& layout) {
    for (const Tile* tile : tiles_) table_[tile->place] = nullptr;
    tiles_.clear();
    arena_.clear();

    layout_ = layout;
    width_bits_ = std::countr_zero(static_cast<unsigned>(layout.tile_width));
    tiles_across_ = blocks_for(layout.map_size.x, layout.tile_width);
    table_.reserve(tiles_across_ * blocks_for(layout.map_size.y, block_height));
}

Tile& TileStore::add(Cell cell) {
    assert(find(cell) == nullptr);
    const std::size_t head = round_up_to(sizeof(Tile) + sizeof(Ticks) * layout_.modes, Buffer::alignment);
    const std::size_t plane = static_cast<std::size_t>(block_height) * layout_.tile_width * layout_.lane_bytes;
    std::byte* memory = arena_.allocate(head + plane * (layout_.modes + 1));
    Tile* tile = new (memory) Tile{.origin = {cell.x & -layout_.tile_width, cell.y & -block_height},
                                   .number = static_cast<std::uint32_t>(tiles_.size()),
                                   .place = static_cast<std::uint32_t>(index_of(cell)),
                                   .keys = reinterpret_cast<Ticks*>(memory + sizeof(Tile)),
                                   .bound = memory + head,
                                   .costs = memory + head + plane};
    std::fill_n(tile->keys, layout_.modes, Tile::clean);
    tiles_.push_back(tile);
    table_[index_of(cell)] = tile;
    return *tile;
}

Ticks TileStore::at(const Tile& tile, State state) const {
    const Cell inside = state.cell - tile.origin;
    const int first = state.mode == any_mode ? 0 : state.mode;
    const int end = state.mode == any_mode ? layout_.modes : state.mode + 1;
    const Ticks least = with_lane_type(layout_.lane_bytes, [&]<class T>(T) {
        const T* lane = static_cast<const T*>(tile.costs) + (inside.y << width_bits_) + inside.x;
        Ticks found = forever;
        for (int mode = first; mode < end; ++mode) {
            found = std::min(found, static_cast<Ticks>(lane[mode * block_height << width_bits_]));
        }
        return found;
    });
    return least < layout_.ceiling ? least : forever;
}

}  // namespace gridhelm
