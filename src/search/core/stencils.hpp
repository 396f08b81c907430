#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "gridhelm/map.hpp"
#include "model/motion.hpp"
#include "search/core/state.hpp"

namespace gridhelm {

/// One layer of the map at an offset.
struct Probe {
    int layer = 0;
    Cell offset;

    // By rows, so that a run of cells lies together.
    friend auto operator<=>(const Probe& a, const Probe& b) {
        return std::tie(a.layer, a.offset.y, a.offset.x) <=> std::tie(b.layer, b.offset.y, b.offset.x);
    }
    friend bool operator==(const Probe&, const Probe&) = default;
};

/// What must be clear for a body to stand; sorted.
std::vector<Probe> needs_of_body(std::span<const Cell> body, unsigned used_layers);

/// What must be clear for a motion, as offsets from its start; sorted. It leaves out what is known because
/// `known_body` stands at `known_at`, one of the motion's ends.
std::vector<Probe> needs_of_motion(const Motion& motion, unsigned used_layers, std::span<const Cell> known_body,
                                   Cell known_at);

std::vector<Probe> translated(std::vector<Probe> probes, Cell by);

/// A stencil is the set of probes that must be clear for a body to stand or a command to run. Each distinct one is
/// compiled to an AND of shifted bit planes.
class Stencils {
public:
    static constexpr int none = -1;

    /// Level n has a bit set where the 2^n cells from there eastwards are clear, so a run of cells is two tests.
    struct Plane {
        int layer = 0;
        int level = 0;
    };
    struct Test {
        int plane = 0;
        Cell offset;
    };

    /// With `top_level` 0, each cell is its own test.
    explicit Stencils(int top_level) : top_level_(top_level) { extent_.add({}); }

    /// The stencil's number, or `none` if it needs nothing. `needs` is sorted.
    int add(std::vector<Probe> needs);

    int size() const { return static_cast<int>(tests_.size()); }
    std::span<const Test> tests(int stencil) const { return tests_[stencil]; }
    /// Each level comes after the one below it.
    std::span<const Plane> planes() const { return planes_; }
    /// The plane's number, or `none`.
    int find_plane(int layer, int level) const;
    /// Holds every offset.
    Box extent() const { return extent_; }

private:
    int plane_of(int layer, int level);

    int top_level_;
    std::map<std::vector<Probe>, int> numbers_;
    std::vector<std::vector<Test>> tests_;
    std::vector<Plane> planes_;
    Box extent_;
};

}  // namespace gridhelm
