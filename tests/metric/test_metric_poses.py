"""Poses in metres, from the flags to the output, and the faults of real-robot input."""

import csv
import io
import itertools
import math
import zipfile

import numpy as np
import pytest
from floors import DATA, Floor, needs_data, poses_of, run


@pytest.fixture
def floor(tmp_path):
    return Floor.save(tmp_path, np.zeros((40, 90), bool), origin=(-2, -7, 0))


def assert_turns_left_round_a_corner(floor, i, j):
    """One metre along the map's x axis, then one along its y axis."""
    cells = round(1 / floor.resolution)
    start, goal = floor.world(i, j), floor.world(i + cells, j + cells, math.pi / 2)
    for robot in ("rover", "diff-drive", "car"):
        plan = floor.plan(robot, 0.1, start, goal)
        x, y, yaw = poses_of(plan)
        assert (x[0], y[0], x[-1], y[-1]) == pytest.approx(start[:2] + goal[:2], abs=1e-6)
        assert math.remainder(yaw[0] - start[2], math.tau) == pytest.approx(0, abs=1e-6)
        assert np.unwrap(yaw)[-1] - yaw[0] == pytest.approx(math.pi / 2)
        commands = " ".join(step["command"] for step in plan["steps"])
        assert "left" in commands
        assert "right" not in commands
        times = [pose["time"] for step in plan["steps"] for pose in step["poses"]]
        assert times == sorted(set(times))
        assert times[-1] == plan["time"]


@pytest.mark.parametrize("yaw", [0, 0.6, 3.14, -2])
def test_left_is_left_on_a_turned_map(tmp_path, yaw):
    blocked = np.ones((70, 110), bool)
    blocked[2:36, 60:95] = False
    assert_turns_left_round_a_corner(Floor.save(tmp_path, blocked, origin=(-2, 7, yaw)), 65, 8)


@needs_data
def test_left_is_left_in_stata_basement():
    floor = Floor.load(DATA / "ros-maps/stata_basement/stata_basement.yaml")
    free_squares = np.lib.stride_tricks.sliding_window_view(floor.blocked, (30, 30))[::30, ::30].any(axis=(2, 3)) == 0
    j, i = np.argwhere(free_squares)[0] * 30 + 4
    assert_turns_left_round_a_corner(floor, i, j)


def test_a_tolerance_ends_the_plan_early(floor):
    ends = floor.world(10, 20), floor.world(70, 20)
    assert floor.plan("diff-drive", 0.2, *ends, "--speed", 1)["time"] == 3
    assert floor.plan("diff-drive", 0.2, *ends, "--speed", 1, "--tolerance", 0.25)["time"] == 2.75


def test_weights_near_obstacles_keep_the_robot_away(tmp_path):
    blocked = np.zeros((60, 90), bool)
    blocked[:20, 45] = True
    floor = Floor.save(tmp_path, blocked)
    ends = floor.world(10, 10), floor.world(80, 10)
    assert floor.collisions(floor.plan("diff-drive", 0.1, *ends), 0.3) > 0
    assert floor.collisions(floor.plan("diff-drive", 0.1, *ends, "--keep-clear", 0.5), 0.4) == 0


def refusal(floor, *flags):
    result = run("plan", floor.path, "--robot", "diff-drive", "--from", "-1,-6,0", "--to", "1,-6", *flags)
    assert (result.returncode, result.stdout) == (2, "")
    return result.stderr


def test_a_missing_body_or_a_crossed_footprint(floor):
    assert "--radius" in refusal(floor)
    assert "crosses itself" in refusal(floor, "--footprint", "[[1, 1], [-1, -1], [1, -1], [-1, 1]]")


def test_a_cut_or_missing_image(floor):
    image = floor.path.with_suffix(".pgm")
    image.write_bytes(image.read_bytes()[:-1])
    assert "floor.pgm: the image is cut" in refusal(floor, "--radius", 0)
    image.unlink()
    assert all(part in refusal(floor, "--radius", 0) for part in ("floor.yaml:1:", "floor.pgm", "No such file"))


@pytest.mark.parametrize("key", ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"])
def test_a_missing_key(floor, key):
    lines = floor.path.read_text().splitlines()
    floor.path.write_text("\n".join(line for line in lines if not line.startswith(key)))
    assert f"'{key}'" in refusal(floor, "--radius", 0)


@needs_data
def test_a_scale_map_costs_more_than_its_time():
    floor = Floor(DATA / "ros-maps/depot_speed/depot_speed.yaml", None, 0.05, (0, 0, 0))
    plan = floor.plan("rover", 0.2, (2, 2, 0), (15, 7))
    assert plan["cost"] > plan["time"] > 0


def sbpl_groups():
    table = DATA / "expected/sbpl.tsv"
    rows = list(csv.DictReader(table.read_text().splitlines(), delimiter="\t")) if table.exists() else []
    groups = itertools.groupby(rows, lambda row: (row["cfg"], row["mprim"]))
    return [pytest.param(*files, list(group), id="-".join(files)) for files, group in groups]


@needs_data
@pytest.mark.parametrize(("environment", "primitives", "rows"), sbpl_groups())
def test_costs_match_sbpl_to_the_millisecond(tmp_path, environment, primitives, rows):
    path = DATA / "sbpl" / environment
    if not path.exists():
        with zipfile.ZipFile(path.with_suffix(".zip")) as archive:
            path = archive.extract(environment, tmp_path)
    queries = [",".join(row[key] for key in ("sx", "sy", "stheta", "gx", "gy", "gtheta")) for row in rows]
    (tmp_path / "queries.csv").write_text("\n".join(["from_x,from_y,from_mode,to_x,to_y,to_mode", *queries]))
    result = run("batch", path, tmp_path / "queries.csv", "--robot", DATA / "sbpl" / primitives, "--cells")
    assert result.returncode == 0, result.stderr
    costs = [answer["cost"] for answer in csv.DictReader(io.StringIO(result.stdout))]
    assert [str(round(float(cost) * 1000)) if cost else "NOPATH" for cost in costs] == [
        row["optimal_cost"] for row in rows
    ]


@needs_data
def test_an_environment_brings_its_own_query():
    assert "8.348" in run("plan", DATA / "sbpl/env1.cfg", "--robot", DATA / "sbpl/pr2.mprim").stdout
