import json
import re

import pytest

CHECK = "check room.txt plan --robot rover"


@pytest.fixture
def plan(gridhelm):
    return gridhelm("plan room.txt --robot rover --from 0,0,east --json").json


@pytest.mark.parametrize(
    "text",
    [
        "forward x4, right, forward x2",
        "forward forward forward forward right forward forward",
        "\ufeff# the top way\r\nFORWARD X 4\r\n\r\nRight  # at the corner\r\nforward*2",
        "1. forward \u00d74;\n2. right;\n3. forward x2;\n",
        "- forward x4\n- right\n- forward\n- forward\n",
    ],
)
def test_typed_lists(gridhelm, write, text):
    write("plan", text)
    assert gridhelm(f"{CHECK} --from 0,0,east").out == "legal, and the fastest: it takes 7 s, and ends at 4,2,south\n"


def test_names_with_spaces_from_stdin(gridhelm, write):
    write("open.txt", ".......\n" * 4)
    line = "check open.txt - --robot uva314 --from 1,1,east --to 6,2 --json"
    verdict = gridhelm(line, stdin="go 1 x2 GO  3 turn right, wait, wait 2s, GO 1").json
    assert (verdict["legal"], verdict["fastest"], verdict["time"], verdict["best_time"]) == (True, False, 8, 4)


def test_what_plan_prints_can_be_typed_back(gridhelm):
    query = "--robot superbot --period 3 --from 1,1 --to 38,17"
    commands = gridhelm(f"plan examples/maps/warehouse.map {query}").out.split("commands:")[1].split("\n\n")[0]
    assert "legal, and the fastest" in gridhelm(f"check examples/maps/warehouse.map - {query}", stdin=commands).out


def test_names_the_first_illegal_step(gridhelm, write):
    write("plan", "forward, right, forward, forward")
    verdict = gridhelm(f"{CHECK} --from 0,0,east", status=1).out
    assert verdict.startswith("illegal: step 3 of 4, 'forward': ")
    assert "1,1" in verdict


def test_a_plan_must_end_on_a_goal(gridhelm, write):
    write("plan", "forward")
    assert "not a goal" in gridhelm(f"{CHECK} --from 0,0,east", status=1).out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("left\nforwrd", "plan:2: unknown command 'forwrd': did you mean 'forward'?"),
        ("forward x0", "plan:1: found 'x0'"),
        ("wait -1", "plan:1: the wait is '-1'"),
        ("forward x2000000000", "limit"),
        ('{"steps": [\n{"command": "left",]}', "plan:2: not valid JSON"),
        ('{"version": 2, "steps": []}', "newer gridhelm"),
        ('{"start": {"x": 0}, "steps": []}', "'y' is missing"),
        ('{"start": {"x": 0, "y": 0, "mode": "est"}, "steps": []}', "did you mean 'east'?"),
        ('{"steps": ' + "[" * 100_000, "nest past the limit"),
    ],
    ids=range(9),
)
def test_broken_plans(gridhelm, write, text, message):
    write("plan", text)
    gridhelm.refuses(CHECK, message)


def test_minimal_and_partial_json(gridhelm, write, plan):
    minimal = {key: plan[key] for key in ("status", "time", "start", "steps")}
    for steps in (
        plan["steps"],
        [{"command": s["command"]} for s in plan["steps"]],
        [s["command"] for s in plan["steps"]],
    ):
        write("plan", json.dumps(minimal | {"steps": steps}))
        assert "legal, and the fastest" in gridhelm(CHECK).out


@pytest.mark.parametrize("partial", [False, True])
@pytest.mark.parametrize("change", [{"x": 0}, {"mode": "west"}, {"time": 2}, {"command": "left"}, {"command": "fly"}])
def test_an_edited_step_is_caught(gridhelm, write, plan, change, partial):
    plan["steps"][2] |= change
    if partial:
        del plan["steps"][0]["time"]
    write("plan", json.dumps(plan))
    assert gridhelm(f"{CHECK} --json", status=1).json["step"] == 3


def test_a_wrong_time_is_illegal_but_another_cost_only_noted(gridhelm, write, plan):
    write("plan", json.dumps(plan | {"time": 6}))
    assert re.search("7.*not.* 6", gridhelm(CHECK, status=1).out)
    write("plan", json.dumps(plan | {"cost": 9}))
    assert "its cost is 7, not 9" in gridhelm(CHECK).err


def test_flags_overrule_the_file(gridhelm, write, plan):
    write("plan", json.dumps(plan))
    assert "not at 1,0" in gridhelm(f"{CHECK} --from 1,0", status=1).out
    assert "not a goal" in gridhelm(f"{CHECK} --to 0,2", status=1).out


def test_version_1_files_still_load(gridhelm):
    assert "legal, and the fastest" in gridhelm("check room.txt data/plan-v1.json --robot data/robot-v1.yaml").out
    gridhelm("plan room.txt --robot rover --from 0,2 --avoid data/plan-v1.json", status=1)
