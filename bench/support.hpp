#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>
#include <string>
#include <vector>

#include "gridhelm/gridhelm.hpp"

namespace bench {

using gridhelm::Cell;

/// A rover's headings, in the order of its modes.
inline constexpr std::array<Cell, 4> ahead{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
inline const std::array<std::string, 4> headings{"east", "south", "west", "north"};

/// Milliseconds of this process's CPU.
template <class Job>
double cpu_ms(const Job& job) {
    const std::clock_t start = std::clock();
    job();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

template <class Job>
double best_cpu_ms(int runs, const Job& job) {
    double best = cpu_ms(job);
    while (--runs > 0) best = std::min(best, cpu_ms(job));
    return best;
}

/// Distinct, and the same on every run.
inline std::vector<Cell> random_free_cells(const gridhelm::Map& map, std::size_t count) {
    std::vector<Cell> cells;
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            if (!map.blocked({x, y})) cells.push_back({x, y});
        }
    }
    std::mt19937 random(1);
    count = std::min(count, cells.size());
    for (std::size_t i = 0; i < count; ++i) std::swap(cells[i], cells[i + random() % (cells.size() - i)]);
    cells.resize(count);
    return cells;
}

/// A ratio means nothing unless both sides give the same answers.
inline void require_same(bool same, const char* what) {
    if (same) return;
    std::fprintf(stderr, "the answers differ: %s\n", what);
    std::exit(1);
}

inline void report(const char* work, const char* peer, double peer_ms, double own_ms) {
    std::printf("%-44s %-26s %10.3f ms %9.3f ms %7.1fx\n", work, peer, peer_ms, own_ms, peer_ms / own_ms);
}

}  // namespace bench
