"""Plans keep clear of obstacles, and are not timid about it."""

import math

import numpy as np
import pytest
from floors import DATA, Floor, needs_data, rectangle

FORK = [[0.4, 0.2], [-0.2, 0.2], [-0.2, -0.2], [0.4, -0.2], [0.4, -0.1], [0, -0.1], [0, 0.1], [0.4, 0.1]]
BODIES = {"point": 0, "round": 0.22, "long": rectangle(0.8, 0.3), "concave": FORK}
NAVIGABLE = sorted(path for path in DATA.glob("ros-maps/*/*.yaml") if path.stem != "depot_speed")
LATTICES = sorted([*DATA.glob("sbpl/*.mprim"), *DATA.glob("nav2/*.json")])


def cluttered(folder, random, resolution=0.05):
    """Posts and diagonal walls, one cell thick, on a turned map that is not square."""
    blocked = random.random((120, 170)) < 0.0012
    for j, i in random.integers(20, 90, (4, 2)):
        blocked[j + np.arange(20), i + np.arange(20)] = True
    return Floor.save(folder, blocked, resolution, (-3.5, 2.25, 0.6))


def count_clear_plans(floor, robot, body, random, queries, *flags):
    poses = floor.roomy_poses(body, 2 * queries, random)
    plans = [floor.plan(robot, body, start, goal, *flags) for start, goal in zip(poses[::2], poses[1::2])]
    found = [plan for plan in plans if plan["status"] == "ok"]
    assert [floor.collisions(plan, body) for plan in found] == [0] * len(found)
    return len(found)


def test_the_check_sees_a_body_that_is_a_cell_too_large(tmp_path):
    blocked = np.zeros((40, 60), bool)
    blocked[:20, 30] = True
    floor = Floor.save(tmp_path, blocked, origin=(1, 2, 0.6))
    plan = floor.plan("diff-drive", 0.2, floor.world(10, 10), floor.world(50, 10))
    assert floor.collisions(plan, 0.2) == 0
    assert floor.collisions(plan, 0.25) > 0
    assert floor.collisions(plan, rectangle(0.5, 0.5)) > 0


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("robot", ["diff-drive", "car", "rover"])
def test_built_in_robots_among_clutter(tmp_path, robot, body):
    random = np.random.default_rng(len(robot + body))
    flags = ["--reverse"] if robot == "car" else []
    found = count_clear_plans(cluttered(tmp_path, random), robot, BODIES[body], random, 4, *flags)
    assert found >= (2 if robot == "car" else 4)


@pytest.mark.parametrize("robot", ["diff-drive", "car", "rover"])
@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize(
    ("body", "cells_wide"), [(0.3, 13), (0.275, 11), (rectangle(1, 0.4), 9), (rectangle(1, 0.35), 7)]
)
def test_a_gap_two_cells_wider_than_the_body_is_passed(tmp_path, robot, upright, body, cells_wide):
    def plan_through(gap):
        blocked = np.zeros((90, 160), bool)
        blocked[:, 70:90] = True
        blocked[40 : 40 + gap, 70:90] = False
        floor = Floor.save(tmp_path, blocked.T if upright else blocked)
        ends = [floor.world(j, i, math.pi / 2) if upright else floor.world(i, j) for i, j in [(15, 30), (145, 60)]]
        plan = floor.plan(robot, body, *ends)
        assert plan["status"] != "ok" or floor.collisions(plan, body) == 0
        return plan

    assert plan_through(cells_wide + 2)["status"] == "ok"
    assert plan_through(cells_wide - 2)["cause"] == "too_narrow"


def test_a_point_does_not_slip_through_a_diagonal_wall(tmp_path):
    floor = Floor.save(tmp_path, np.eye(30, dtype=bool))
    assert floor.plan("diff-drive", 0, floor.world(20, 9), floor.world(9, 20))["cause"] == "walled_off"


@needs_data
@pytest.mark.parametrize("body", ["round", "long"])
@pytest.mark.parametrize("path", NAVIGABLE, ids=lambda path: path.parent.name)
def test_real_maps(path, body):
    assert count_clear_plans(Floor.load(path), "diff-drive", BODIES[body], np.random.default_rng(4), 2) == 2


@needs_data
@pytest.mark.parametrize("path", LATTICES, ids=lambda path: path.name)
def test_real_primitives(tmp_path, path):
    resolution = 0.05 if path.suffix == ".json" else float(path.read_text().split()[1])
    random = np.random.default_rng(5)
    floor = cluttered(tmp_path, random, resolution)
    flags = ["--tolerance", f"{5 * resolution},4"] + (["--reverse"] if path.suffix == ".json" else [])
    for body in (2.2 * resolution, rectangle(9 * resolution, 3 * resolution)):
        assert count_clear_plans(floor, path, body, random, 3, *flags) >= 1
