from pathlib import Path

import pytest

ROOM = "plan room.txt --robot rover"


def test_prints_time_folded_commands_and_route(gridhelm):
    assert gridhelm(f"{ROOM} --from 0,0,east").out == (
        "time:     7 s\nfrom:     0,0,east\nto:       4,2,south\ncommands: forward x4, right, forward x2\n\n"
        "S>>>v\n.###v\n....G\n"
    )


def test_json_holds_each_step_with_its_state_and_clock(gridhelm):
    plan = gridhelm(f"{ROOM} --from 0,0,S --to 1,2 --depart 10 --json").json
    assert (plan["version"], plan["status"], plan["time"], plan["cost"], plan["depart"]) == (1, "ok", 14, 14, 10)
    assert plan["start"] == {"x": 0, "y": 0, "mode": "south"}
    assert plan["goals"] == [{"x": 1, "y": 2, "mode": None}]
    assert plan["steps"][2:] == [
        {"command": "left", "x": 0, "y": 2, "mode": "east", "time": 13},
        {"command": "forward", "x": 1, "y": 2, "mode": "east", "time": 14},
    ]


@pytest.mark.parametrize("pose", ["0,0,East", "0,0,E", "0.0, 0.0, east", "(0,0,east)", "0 0 east"])
def test_poses_as_people_type_them(gridhelm, pose):
    assert gridhelm(f"{ROOM} --to 0,2 --json --from", pose).json["time"] == 3


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("--from 1,1", "start_blocked"),
        ("--to 1,1", "goal_blocked"),
        ("--from -1,0", "start_outside"),
        ("--to 0,-99999999999", "goal_outside"),
    ],
)
def test_each_failure_has_its_status(gridhelm, flags, status):
    plan = gridhelm(f"{ROOM} {flags} --json", status=1).json
    assert (plan["status"], plan["time"], plan["steps"]) == (status, None, [])
    assert f"no plan ({status}): {plan['reason']}" in gridhelm(f"{ROOM} {flags}", status=1).out


def test_no_route_says_why(gridhelm, write):
    write("split.txt", "S#G\n")
    assert gridhelm("plan split.txt --robot rover --json", status=1).json["cause"] == "walled_off"


def test_nearest_goal_and_stops(gridhelm):
    assert gridhelm(f"{ROOM} --to 4,0 --to 0,2 --json").json["time"] == 2
    tour = gridhelm(f"{ROOM} --from 0,0,east --via 4,0 4,2 --via 0,2 --to 0,0 --json").json
    assert tour["time"] == 15
    assert len(tour["via"]) == 3


def test_period_sets_superbots_clock(gridhelm, write):
    write("trap.txt", "$*\n.@\n")
    assert gridhelm("plan trap.txt --robot superbot --period 1 --json").json["time"] == 3


def test_a_maze_is_drawn_with_its_walls(gridhelm):
    assert "| S |" in gridhelm("plan examples/maps/maze.txt --robot mouse").out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--from 0,0,est", "--from: unknown mode 'est': did you mean 'east'?"),
        ("--from 0", "--from: found '0', expected X,Y"),
        ("--from 0.5,0", "x is 0.5, expected a whole number"),
        ("--from nan,0", "x is nan"),
        ("--from 0,0 --from 1,0", "--from is given more than once"),
        ("--form 0,0", "unknown flag '--form': did you mean '--from'?"),
        ("extra", "extra argument 'extra'"),
        ("--depart -1", "--depart: found '-1'"),
        ("--depart nan", "--depart: found 'nan'"),
        ("--threads many", "--threads: found 'many'"),
        ("--conflicts lor", "did you mean 'lorr'?"),
        ("--stay --no-stay", "either"),
        ("--picture a.gif", "a.gif"),
        ("--tolerance 1", "needs a map in metres"),
        ("--nav-path a.json", "needs a map in metres"),
        ("--period 2", "no clock"),
        ("--to", "--to"),
    ],
)
def test_bad_flags(gridhelm, flags, message):
    assert gridhelm.refuses(f"{ROOM} {flags}", message).out == ""


def test_missing_arguments(gridhelm):
    gridhelm.refuses("", "a command is missing")
    gridhelm.refuses("plna", "did you mean 'plan'?")
    gridhelm.refuses("plan room.txt", "--robot R is missing")
    gridhelm.refuses("plan room.txt --robot rovr", "did you mean 'rover'?")
    gridhelm.refuses("plan nowhere.map --robot rover", "nowhere.map: cannot open: No such file")
    gridhelm.refuses("plan examples --robot rover", "examples: cannot read: Is a directory")
    gridhelm.refuses("plan examples/maps/warehouse.map --robot rover --to 1,1", "--from", "marks no start")
    gridhelm.refuses("plan examples/maps/warehouse.map --robot rover --from 1,1", "--to", "marks no goal")


@pytest.mark.parametrize("command", ["plan", "batch", "table", "field", "check", "judge", "robots"])
def test_help(gridhelm, command):
    assert command in gridhelm("--help").out
    assert f"gridhelm {command} [OPTIONS]" in gridhelm(f"{command} --help").out


@pytest.mark.parametrize(("name", "mark"), [("a.svg", b"<svg"), ("a.PNG", b"PNG"), ("a.html", b"<script")])
@pytest.mark.parametrize(
    ("line", "status"),
    [
        (ROOM, 0),
        (f"{ROOM} --to 1,1", 1),
        ("field room.txt --robot rover", 0),
        ("check room.txt forward,forward,left,forward,left,forward --robot rover --from 0,0,south", 1),
        ("judge zoj3865 examples/contests/zoj3865.in", 0),
    ],
)
def test_pictures(gridhelm, line, status, name, mark):
    gridhelm(f"{line} --picture {name}", status=status)
    assert mark in Path(name).read_bytes()
