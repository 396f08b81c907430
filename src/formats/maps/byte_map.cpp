#include "formats/maps/byte_map.hpp"

#include <algorithm>
#include <vector>

#include "model/memory.hpp"

namespace gridhelm {

Map map_from_bytes(int width, int height, std::span<const std::uint8_t> cells, const ByteMeanings& meanings) {
    constexpr std::uint8_t blocks = 1;
    constexpr std::uint8_t weighs = 2;
    std::array<std::uint8_t, 256> kinds{};
    std::ranges::transform(meanings, kinds.begin(), [](double meaning) {
        return meaning == blocked_cell ? blocks : meaning == 1 ? 0 : weighs;
    });

    require_memory(2.0 * width * height, "the map");
    std::vector<std::uint8_t> blocked(cells.size());
    unsigned seen = 0;
    std::ranges::transform(cells, blocked.begin(), [&](std::uint8_t cell) {
        seen |= kinds[cell];
        return kinds[cell] & blocks;
    });
    Map map(width, height, blocked);
    if ((seen & weighs) == 0) return map;

    require_memory(10.0 * width * height, "the map's weights");
    const std::uint8_t* cell = cells.data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, ++cell) {
            if (kinds[*cell] == weighs) map.set_weight({x, y}, meanings[*cell]);
        }
    }
    return map;
}

}  // namespace gridhelm
