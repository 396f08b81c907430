#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "gridhelm/planner.hpp"
#include "model/geometry.hpp"

namespace gridhelm::testing {

/// Makes maps, robots and poses from a seed. The same seed gives the same world with any standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
    bool chance(int percent) { return between(0, 99) < percent; }
    Cell offset(int reach) { return {between(-reach, reach), between(-reach, reach)}; }
    Cell cell(const Map& map) { return {between(0, map.width() - 1), between(0, map.height() - 1)}; }

    template <class T>
    T pick(std::initializer_list<T> values) {
        return values.begin()[between(0, static_cast<int>(values.size()) - 1)];
    }

    Map map(int widest, int tallest) {
        Map made(between(widest / 3 + 1, widest), between(tallest / 3 + 1, tallest));
        const int cells = made.width() * made.height();
        for (int i = cells * pick({0, 2, 10, 25}) / 100; i > 0; --i) made.set_blocked(cell(made));
        for (int bars = pick({0, cells / 300 + 1}); bars > 0; --bars) {
            const Cell step = step_of(direction());
            Cell at = cell(made);
            for (int i = between(3, 50); i > 0 && made.contains(at); --i, at = at + step) made.set_blocked(at);
        }
        return made;
    }

    void add_walls(Map& map) {
        for (int i = map.width() * map.height() / pick({4, 30}); i > 0; --i) {
            const Cell at = cell(map);
            map.set_wall(at, direction());
        }
    }

    void add_weights(Map& map, bool whole) {
        const bool by_direction = chance(40);
        const int heaviest = pick({2, 5, 200});
        const double unit = whole ? 1 : pick({1.0, 0.5, 0.37, 0.00123});
        for (int i = map.width() * map.height() / pick({1, 10, 400}) + 1; i > 0; --i) {
            const Cell at = cell(map);
            const double weight = chance(5) ? never : 1 + unit * between(0, heaviest);
            map.set_weight(at, weight, by_direction && chance(80) ? std::optional(direction()) : std::nullopt);
        }
    }

    struct RobotKind {
        int most_modes = 8;
        int longest_time = 1;  ///< In units.
        double unit = 1;       ///< Seconds.
        int longest_period = 0;
        bool penalties = false;
        int longest_move = 40;
        int wide_percent = 35;  ///< The chance of a body of several cells.
    };

    RobotSpec robot(const RobotKind& kind) {
        RobotSpec spec;
        const int modes = between(1, kind.most_modes);
        for (int i = 0; i < modes; ++i) spec.modes.push_back("m" + std::to_string(i));
        const auto mode = [&] { return spec.modes[between(0, modes - 1)]; };
        if (chance(kind.wide_percent)) {
            const bool shared = kind.longest_period > 0 || chance(50);
            std::vector<Cell> cells = body();
            for (const std::string& name : spec.modes) spec.body[name] = shared ? cells : body();
        }
        const int reach = pick({1, 1, 2, 3, 9});
        for (int i = 0, count = modes * between(3, 5) + 3; i < count; ++i) {
            Command command{.name = "c" + std::to_string(chance(10) ? 0 : i), .from = spec.modes[i % modes]};
            command.to = i < modes ? spec.modes[(i + 1) % modes] : chance(60) ? command.from : mode();
            if (!chance(i < modes ? 70 : 5)) {
                const Cell step = step_of(direction());
                const int length = std::min(kind.longest_move, chance(2) ? between(15, 40) : between(1, reach));
                command.move = chance(70) ? Cell{step.x * length, step.y * length} : offset(length);
            }
            command.time = kind.unit * between(1, kind.longest_time);
            if (kind.penalties && chance(30)) command.penalty = pick({2.0, 5.0, 1.5});
            if (chance(15))
                command.through = chance(50) ? std::vector<Cell>{} : std::vector<Cell>{offset(2), offset(2)};
            spec.commands.push_back(command);
        }
        if (chance(50)) {
            spec.waits.emplace();
            for (int i = between(0, modes); i > 0; --i) spec.waits->push_back(mode());
        }
        if (kind.longest_period > 0) {
            spec.clock = Clock{.every = kind.unit * between(1, kind.longest_period)};
            for (const std::string& name : spec.modes) spec.clock->shift[name] = chance(80) ? mode() : name;
        }
        if (chance(20)) spec.start = mode();
        return spec;
    }

    /// Mostly one in which the robot fits.
    Pose pose(const Planner& planner) {
        for (int tries = 0;; ++tries) {
            const Cell at = cell(planner.map());
            const std::vector<std::string>& modes = planner.robot().modes();
            Pose made{at.x, at.y, chance(50) ? modes[between(0, static_cast<int>(modes.size()) - 1)] : ""};
            if (tries == 6 || planner.fits(made)) return made;
        }
    }

    std::vector<Pose> poses(const Planner& planner, int count) {
        std::vector<Pose> made(count);
        for (Pose& one : made) one = pose(planner);
        return made;
    }

private:
    Direction direction() { return all_directions[between(0, 3)]; }

    std::vector<Cell> body() {
        if (chance(10)) return {{-2, 0}, {-1, 0}, {0, 0}, {1, 0}, {2, 0}};
        return {chance(90) ? Cell{} : offset(1), offset(1)};
    }

    std::mt19937_64 engine_;
};

/// Calls `test` with `count` seeds. GRIDHELM_ROUND picks another set of them, for a long run.
template <class Test>
void for_seeds(int count, const Test& test) {
    const char* round = std::getenv("GRIDHELM_ROUND");
    const std::uint64_t first = round == nullptr ? 0 : std::strtoull(round, nullptr, 10) * 1'000'000;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Dice dice(seed);
        test(dice);
        if (::testing::Test::HasFailure()) return;
    }
}

}  // namespace gridhelm::testing
