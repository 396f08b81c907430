import json
from pathlib import Path

import pytest

CORRIDOR = "corridor.txt --robot rover --from 0,0,east"


def test_a_closed_cell_makes_it_wait(gridhelm, write):
    write("door.csv", "x,y,from,to\n1,0,0,5\n")
    plan = gridhelm(f"plan {CORRIDOR} --closed door.csv --json")
    assert plan.json["time"] == 9
    assert plan.json["steps"][0] == {"command": "wait", "x": 0, "y": 0, "mode": "east", "time": 5}
    write("plan.json", plan.out)
    assert "legal, and the fastest" in gridhelm("check corridor.txt plan.json --robot rover --closed door.csv").out
    assert "not the fastest" in gridhelm("check corridor.txt plan.json --robot rover").out
    assert "step 1 of 4" in gridhelm(f"check {CORRIDOR} --closed door.csv", "forward x4", status=1).out
    assert "legal, and" in gridhelm(f"check {CORRIDOR} --closed door.csv", "wait 5 s, forward x4").out


def test_depart_stay_and_for_ever(gridhelm, write):
    write("late.csv", "x,y,from,to\n4,0,20,30\n")
    write("shut.csv", "x,y,from,to\n2,0,0,\n")
    assert gridhelm(f"plan {CORRIDOR} --closed late.csv --json").json["time"] == 4
    assert gridhelm(f"plan {CORRIDOR} --closed late.csv --stay --json").json["time"] == 31
    assert gridhelm(f"plan {CORRIDOR} --closed late.csv --depart 18 --json").json["time"] == 31
    assert (
        gridhelm(f"plan {CORRIDOR} --closed late.csv --closed shut.csv --json", status=1).json["status"] == "no_route"
    )


def test_batch_takes_the_schedule(gridhelm, write):
    write("door.csv", "x,y,from,to,every\n1,0,0,5,10\n")
    queries = "from_x,from_y,from_mode,to_x,to_y\n0,0,east,4,0\n2,0,east,4,0\n"
    answers = gridhelm("batch corridor.txt - --robot rover --closed door.csv --depart 10", stdin=queries)
    assert answers.column("time") == ["19", "12"]


def test_following_depends_on_the_conflict_rule(gridhelm, write):
    write("ahead.json", gridhelm("plan corridor.txt --robot rover --from 1,0,east --json").out)
    line = f"plan {CORRIDOR} --to 3,0 --avoid ahead.json --json"
    assert gridhelm(line).json["time"] == 4
    assert gridhelm(f"{line} --conflicts lorr").json["time"] == 3


def test_avoid_implies_stay(gridhelm, write):
    write("later.json", gridhelm("plan room.txt --robot rover --from 4,0,west --to 0,0 --depart 9 --json").out)
    line = "plan room.txt --robot rover --from 0,1,north --to 1,0 --avoid later.json --json"
    assert gridhelm(f"{line} --no-stay").json["time"] == 3
    assert gridhelm(line).json["time"] > 12


def test_the_avoided_robot_may_be_of_another_kind(gridhelm, write):
    parked = "plan corridor.txt --robot examples/robots/forklift.yaml --from 3,0,west --to 3,0 --json"
    write("forklift.json", gridhelm(parked).out)
    assert gridhelm(f"plan {CORRIDOR} --to 1,0 --avoid forklift.json --json").json["time"] == 1
    gridhelm(f"plan {CORRIDOR} --to 2,0 --avoid forklift.json", status=1)


def test_plans_that_cannot_be_avoided(gridhelm, write):
    write("room.json", gridhelm("plan room.txt --robot rover --json").out)
    gridhelm.refuses(f"plan {CORRIDOR} --avoid room.json", "room.json:", "another map")
    write("failed.json", gridhelm("plan corridor.txt --robot rover --to 9,9 --json", status=1).out)
    gridhelm.refuses(f"plan {CORRIDOR} --avoid failed.json", "failed.json", "goal_outside")


def test_edits_to_an_avoided_plan_count(gridhelm, write):
    forklift = "--robot examples/robots/forklift.yaml"
    plan = gridhelm(f"plan corridor.txt {forklift} --from 2,0,west --to 3,0 --json").json
    plan["start"]["x"] += 1
    plan["steps"][0] |= {"x": 4, "time": 9}
    write("edited.json", json.dumps(plan))
    assert gridhelm(f"plan {CORRIDOR} --to 2,0 --avoid edited.json --json").json["time"] == 10

    write("edited.json", json.dumps(plan | {"steps": []}))
    gridhelm.refuses(f"plan {CORRIDOR} --avoid edited.json", "no 'trail' that matches", "another robot, 'forklift'")
    line = f"plan corridor.txt {forklift} --from 0,0,east --to 1,0 --avoid edited.json"
    assert "taken to be forklift" in gridhelm(line, status=1).err


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,0,5,2", "before it starts"),
        ("5,0,0,2", "off the map"),
        ("1,0,0,2,0", "period"),
        ("1,0,,2", "from is empty"),
        ("1,0,-1,2", "-1"),
        ("1,0,0,nan", "to is 'nan'"),
        ("1,0,0", "3 fields"),
    ],
)
def test_bad_closures(gridhelm, write, row, message):
    write("door.csv", f"x,y,from,to,every\n1,0,0,1,\n{row}\n")
    gridhelm.refuses(f"plan {CORRIDOR} --closed door.csv", "door.csv:3: ", message)


def test_times_between_ticks_are_exact(gridhelm, write):
    write("door.csv", "x,y,from,to,every\n2,0,0.5,8.1,10\n")
    plan = gridhelm(f"plan {CORRIDOR} --closed door.csv --json")
    assert plan.json["time"] == 11.1
    write("plan.json", plan.out)
    assert "and the fastest" in gridhelm("check corridor.txt plan.json --robot rover --closed door.csv").out
    check = f"check {CORRIDOR} --closed door.csv"
    assert "not the fastest" in gridhelm(check, "forward, wait 7.2 s, forward x3").out
    assert "closed just after 8.099999 s" in gridhelm(check, "forward, wait 7.099999 s, forward x3", status=1).out
    assert gridhelm(f"plan {CORRIDOR} --depart 0.1 --json").json["time"] == 4.1


def test_printed_waits_are_exact_for_a_robot_with_odd_ticks(gridhelm, write):
    write("yard.txt", "..#.\n....\n####\n")
    write("door.csv", "x,y,from,to\n2,1,0,7.000001\n")
    line = "yard.txt --robot octile --from 0,0 --to 3,1 --closed door.csv"
    commands = gridhelm(f"plan {line}").out.split("commands:")[1].split("\n")[0]
    assert "and the fastest: it takes 9.000001 s" in gridhelm(f"check {line}", commands).out


@pytest.mark.parametrize(
    ("name", "robot"),
    [
        ("fast", "diff-drive --speed 3 --turn-rate 40 --resolution 0.01"),
        ("slow", "car --speed 0.01 --turning-radius 0.1"),
    ],
)
def test_plans_that_were_timed_in_milliseconds_still_pass(gridhelm, write, name, robot):
    write("yard.txt", ("." * 14 + "\n") * 8)
    verdict = gridhelm(f"check yard.txt data/plan-v1-{name}.json --robot {robot} --json").json
    assert verdict["legal"]
    assert verdict["time"] == json.loads(Path(f"data/plan-v1-{name}.json").read_text())["time"]
