import copy
import os
import pickle

import numpy as np
import pytest

import gridhelm

PRIMITIVES = """resolution_m: 0.1 numberofangles: 1 totalnumberofprimitives: 1
primID: 0 startangle_c: 0 endpose_c: 1 0 0 additionalactioncostmult: 1 intermediateposes: 2 0 0 0 0.1 0 0
"""


def again(value):
    return pickle.loads(pickle.dumps(value))


def test_map_keeps_everything(planner_on):
    random = np.random.default_rng(3)
    weights = random.choice([1, 1.5, 4], (4, 9, 70))
    weights[2, 4] = np.inf
    floor = gridhelm.Map(random.random((9, 70)) < 0.1, weights=weights, frame=(0.1, 1, 2, 0.5))
    floor.set_weight((3, 3), 7)
    for x, y, side in random.integers([70, 9, 4], size=(60, 3)):
        floor.set_wall((x, y), list(gridhelm.Direction)[side])
    floor.start, floor.goals, floor.notes = (1, 2, "east"), [(3, 4)], ["a note"]

    for twin in [again(floor), copy.copy(floor), copy.deepcopy(floor)]:
        assert (twin.frame, twin.start, twin.goals, twin.notes) == (floor.frame, floor.start, floor.goals, floor.notes)
        costs = [planner_on(each).field_to([(30, 4), (31, 5)]).costs() for each in (twin, floor)]
        assert np.array_equal(*costs) and np.isfinite(costs[0]).mean() > 0.5


@pytest.mark.parametrize("name", gridhelm.Robot.builtin_names())
def test_builtin_robots(name):
    robot = gridhelm.Robot.builtin(name)
    assert (again(robot).spec, again(robot).depends_on_map()) == (robot.spec, robot.depends_on_map())


def test_robots_that_depend_on_the_map_need_no_file(tmp_path):
    floor = gridhelm.Map(np.zeros((40, 40)), frame=(0.1,))
    (tmp_path / "one.mprim").write_text(PRIMITIVES)
    robots = [gridhelm.load_robot(tmp_path / "one.mprim", speed=2), gridhelm.load_robot("car", radius=0.2)]
    os.remove(tmp_path / "one.mprim")
    for robot in robots:
        assert again(again(robot)).for_map(floor).spec == robot.for_map(floor).spec


@pytest.mark.parametrize("radius", [0, 0.2])
def test_planner_on_a_ros_map(radius, workshop):
    robot = gridhelm.Robot.builtin("diff-drive", radius=radius)
    planner = gridhelm.Planner(gridhelm.load_map("examples/maps/office.yaml"), robot, slowdown=True)
    twin = again(planner)
    plan = planner.plan((40, 140, "0"), (120, 60))
    assert plan and twin.plan((40, 140, "0"), (120, 60)) == plan == again(plan)
    assert twin.options.slowdown and twin.map.hints.true_to_scale
