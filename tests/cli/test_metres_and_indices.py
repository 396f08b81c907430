import json
import math
from pathlib import Path

import numpy as np
import pytest

pytestmark = pytest.mark.usefixtures("floor")

POINT = "--robot rover --radius 0"
DRIVE = "--robot diff-drive --radius 0.15"
TRIP = "--from -0.45,-0.45,0 --to 2.45,-0.45,-1.5708"


def test_poses_are_snapped_and_printed_in_metres(gridhelm):
    result = gridhelm(f"plan floor.yaml {POINT} --from -0.52,-0.55,1.5 --to -0.55,-0.35 --json")
    assert "--from -0.52,-0.55,1.5 snapped to -0.55,-0.55,1.571" in result.err
    assert result.json["start"] == {"x": -0.55, "y": -0.55, "yaw": pytest.approx(math.pi / 2), "mode": "north"}
    assert [(step["y"], step["poses"][-1]["time"]) for step in result.json["steps"]] == [(-0.45, 1), (-0.35, 2)]


def test_cells_count_y_up_on_every_command(gridhelm, write):
    plan = gridhelm(f"plan floor.yaml {POINT} --cells --from 4,4,1 --to 4,6 --json").json
    assert (plan["start"], plan["time"]) == ({"x": 4, "y": 4, "mode": "north"}, 2)
    assert gridhelm(f"batch floor.yaml - {POINT} --cells", stdin="20,0,0,0\n20,19,0,19\n").column("time") == ["", "20"]
    gridhelm(f"field floor.yaml {POINT} --cells --to 4,6 -o up.npy")
    gridhelm(f"field floor.yaml {POINT} --to -0.55,-0.35 -o drawn.npy")
    assert np.load("up.npy")[0, 6, 4] == 0
    assert np.array_equal(np.load("up.npy"), np.load("drawn.npy")[:, ::-1])


@pytest.mark.parametrize(
    ("flags", "place"),
    [("--from -0.55,-0.55,0 --to -0.45,-0.55", "-0.45,-0.55"), ("--cells --from 4,4,0 --to 5,4", "5,4")],
)
def test_closures_and_weights_follow_the_coordinates(gridhelm, write, flags, place):
    write("c.csv", f"x,y,from,to\n{place},0,5\n")
    write("w.csv", f"x,y,weight\n{place},3\n")
    assert gridhelm(f"plan floor.yaml {POINT} {flags} --closed c.csv --json").json["time"] == 6
    assert gridhelm(f"plan floor.yaml {POINT} {flags} --weights w.csv --json").json["cost"] == 3


def test_tables_with_decimal_commas(gridhelm):
    table = gridhelm(f"table floor.yaml - {POINT}", stdin="x;y;yaw\n-0,55;-0,55;1,57\n-0,55;-0,32;1,57\n")
    assert table.column("1") == ["2", "0"]
    assert "snapped" in table.err


@pytest.mark.parametrize("flags", [TRIP, "--cells --from 5,5,0 --to 34,5,12"])
def test_lattice_plans_check_and_can_be_avoided(gridhelm, write, flags):
    write("plan.json", gridhelm(f"plan floor.yaml {DRIVE} {flags} --json").out)
    assert "legal, and the fastest" in gridhelm(f"check floor.yaml plan.json {DRIVE}").out
    gridhelm(f"plan floor.yaml {POINT} --from 2.8,0.8 --to 2.55,-0.45 --avoid plan.json", status=1)


def test_a_printed_lattice_plans_alike(gridhelm, write):
    write("r.yaml", gridhelm("robots diff-drive --radius 0.15 --resolution 0.1").out)
    printed, built_in = (gridhelm(f"plan floor.yaml {robot} {TRIP} --json") for robot in ("--robot r.yaml", DRIVE))
    assert printed.json["steps"] == built_in.json["steps"]


def test_tolerance(gridhelm):
    line = f"floor.yaml {POINT} --tolerance"
    trip = "--from -0.55,-0.55,0 --to 0.45,-0.55,1.57 --json"
    assert [gridhelm(f"plan {line} {t} {trip}").json["time"] for t in ("0", "0.2", "0.2,1.6")] == [11, 9, 8]
    assert gridhelm(f"batch {line} 0.2 -", stdin="-0.55,-0.55,0,0.45,-0.55\n").column("time") == ["8"]


def test_nav_path(gridhelm):
    plan = gridhelm(f"plan floor.yaml {DRIVE} {TRIP} --json --nav-path path.json").json
    path = json.loads(Path("path.json").read_text())
    assert path == gridhelm(f"plan floor.yaml {DRIVE} {TRIP} --nav-path -").json
    assert len(path["poses"]) == 1 + sum(len(step["poses"]) for step in plan["steps"])
    last = path["poses"][-1]
    assert last["header"]["stamp"]["sec"] + last["header"]["stamp"]["nanosec"] / 1e9 == pytest.approx(plan["time"])
    assert last["pose"]["position"] == {"x": 2.45, "y": -0.45, "z": 0}
    assert last["pose"]["orientation"] == pytest.approx({"x": 0, "y": 0, "z": -(0.5**0.5), "w": 0.5**0.5})


def test_the_image_alone_is_refused(gridhelm):
    gridhelm.refuses(f"plan floor.pgm {POINT}", "expected the ROS map's .yaml")
