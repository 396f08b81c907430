#include "diagnose/floor.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <tuple>

#include "model/geometry.hpp"
#include "model/map_layers.hpp"

namespace gridhelm {
namespace {

/// At most 64 cells of a body, from `first` eastwards.
struct Strip {
    Cell first;
    int length = 1;

    friend auto operator<=>(const Strip&, const Strip&) = default;
};

std::vector<Strip> strips_of(std::span<const Cell> body) {
    std::vector<Cell> cells(body.begin(), body.end());
    std::ranges::sort(cells, {}, [](Cell cell) { return std::tuple(cell.y, cell.x); });
    std::vector<Strip> strips;
    for (const Cell cell : cells) {
        if (!strips.empty() && strips.back().length < 64 &&
            strips.back().first + Cell{strips.back().length, 0} == cell) {
            ++strips.back().length;
        } else {
            strips.push_back({cell});
        }
    }
    return strips;
}

/// Bit i is set where the `length` cells from (x + i, y) are all free.
std::uint64_t free_runs(const MapLayers& layers, int x, int y, int length) {
    std::uint64_t low = layers.clear_bits(bit_layer::blocked, x, y);
    std::uint64_t high = layers.clear_bits(bit_layer::blocked, x + 64, y);
    for (int covered = 1; covered < length;) {
        const int more = std::min(covered, length - covered);
        low &= low >> more | high << (64 - more);
        high &= high >> more;
        covered += more;
    }
    return low;
}

}  // namespace

RowBits free_cells(const Map& map) {
    return [layers = MapLayers(map)](int x, int y) { return layers.clear_bits(bit_layer::blocked, x, y); };
}

RowBits standing_room(const Map& map, const Robot& robot) {
    std::vector<std::vector<Strip>> bodies;
    for (int mode = 0; mode < robot.mode_count(); ++mode) bodies.push_back(strips_of(robot.body(mode)));
    sort_unique(bodies);
    return [layers = MapLayers(map), bodies = std::move(bodies)](int x, int y) {
        const std::uint64_t open = layers.clear_bits(bit_layer::closed, x, y);
        std::uint64_t room = 0;
        for (const std::vector<Strip>& body : bodies) {
            std::uint64_t fits = open & ~room;
            for (auto strip = body.begin(); strip != body.end() && fits != 0; ++strip) {
                fits &= free_runs(layers, x + strip->first.x, y + strip->first.y, strip->length);
            }
            room |= fits;
        }
        return room;
    };
}

Region::Region(const Map& map, const RowBits& open, std::span<const Cell> seeds)
    : map_(map),
      words_across_((map.width() + 63) / 64),
      reached_(static_cast<std::size_t>(words_across_) * map.height()) {
    const MapLayers layers(map);
    std::vector<std::optional<std::uint64_t>> open_words(reached_.size());
    std::vector<Cell> grown;  // The first cells of words whose neighbours have yet to hear of it.
    const auto enter = [&](Cell first, std::uint64_t bits) {
        if (!map.contains(first)) return;
        const std::size_t word = word_at(first);
        if ((bits & ~reached_[word]) == 0) return;
        if (!open_words[word]) open_words[word] = open(first.x, first.y);
        const std::uint64_t allowed = *open_words[word] & ~reached_[word];
        const std::uint64_t no_wall = layers.clear_bits(bit_layer::wall_east, first.x, first.y);
        bits &= allowed;
        for (std::uint64_t before = 0; bits != before;) {
            before = bits;
            bits |= ((bits & no_wall) << 1 | (bits >> 1 & no_wall)) & allowed;
        }
        reached_[word] |= bits;
        if (bits != 0) grown.push_back(first);
    };

    for (const Cell seed : seeds) {
        if (map.contains(seed)) enter({seed.x / 64 * 64, seed.y}, std::uint64_t{1} << seed.x % 64);
    }
    while (!grown.empty()) {
        const auto [x, y] = grown.back();
        grown.pop_back();
        const std::uint64_t bits = reached_[word_at({x, y})];
        enter({x + 64, y}, (bits & layers.clear_bits(bit_layer::wall_east, x, y)) >> 63);
        enter({x - 64, y}, bits << 63 & layers.clear_bits(bit_layer::wall_east, x - 64, y));
        enter({x, y + 1}, bits & layers.clear_bits(bit_layer::wall_south, x, y));
        enter({x, y - 1}, bits & layers.clear_bits(bit_layer::wall_south, x, y - 1));
    }
}

bool Region::contains(Cell cell) const {
    return map_.contains(cell) && (reached_[word_at(cell)] >> cell.x % 64 & 1) != 0;
}

std::int64_t Region::size() const {
    std::int64_t count = 0;
    for (const std::uint64_t bits : reached_) count += std::popcount(bits);
    return count;
}

std::vector<Cell> Region::rim(std::span<const Cell> beyond) const {
    const MapLayers layers(map_);
    const Region outside(map_, [&](int x, int y) { return ~reached_[word_at({x, y})]; }, beyond);
    std::vector<Cell> cells;
    for (int y = 0; y < map_.height(); ++y) {
        for (int x = 0; x < map_.width(); x += 64) {
            const std::uint64_t inside = reached_[word_at({x, y})];
            if (inside == 0) continue;
            for (const Direction side : all_directions) {
                const Cell first = Cell{x, y} + step_of(side);
                std::uint64_t bits = inside & ~layers.clear_bits(bit_layer::blocked, first.x, first.y);
                for (; bits != 0; bits &= bits - 1) {
                    const Cell cell = first + Cell{std::countr_zero(bits), 0};
                    if (outside.contains(cell)) cells.push_back(cell);
                }
            }
        }
    }
    sort_unique(cells);
    return cells;
}

}  // namespace gridhelm
