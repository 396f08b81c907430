#include "cli/judge/board_solver.hpp"

#include "support/expect_plan.hpp"
#include "support/random_world.hpp"

namespace gridhelm::testing {
namespace {

TEST(BoardSolver, AgreesWithThePlannerOnAStreamOfMaps) {
    on_every_target([] {
        for (const char* name : {"superbot", "uva314"}) {
            BoardSolver solver(Robot::builtin(name));
            for_seeds(150, [&](Dice& dice) {
                const Map map = dice.map(dice.pick({10, 10, 70}), dice.pick({10, 10, 50}));
                const int period = dice.pick({1, 2, 3, 7, 50});
                RobotSpec spec = Robot::builtin(name).spec();
                if (spec.clock) spec.clock->every = period;
                solver.reset(map.width(), map.height());
                for (int i = 0; i < map.width() * map.height(); ++i) {
                    const Cell cell{i % map.width(), i / map.width()};
                    if (!map.blocked(cell)) solver.set_free(cell.y, cell.x / 32, 1U << cell.x % 32);
                }
                const Cell start = dice.cell(map);
                const Cell goal = dice.cell(map);
                const auto time = solver.fastest(start, 0, goal, period);
                EXPECT_EQ(time ? static_cast<double>(*time) : never,
                          Planner(map, Robot(spec)).plan({start.x, start.y, spec.modes[0]}, {goal.x, goal.y}).time);
            });
        }
    });
}

}  // namespace
}  // namespace gridhelm::testing
