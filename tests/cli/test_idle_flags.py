"""A flag works, or says why not."""

import pytest

pytestmark = pytest.mark.usefixtures("floor")

ROOM = "room.txt --robot rover"
DISC = "floor.yaml --robot diff-drive --radius 0.3 --from -0.45,-0.45,0 --to 2.45,-0.45"
CART = "floor.yaml --robot diff-drive --footprint [[0.4,0.2],[-0.2,0.2],[-0.2,-0.2],[0.4,-0.2]] --to 2.45,-0.45"
POINT = "floor.yaml --robot rover --radius 0"
CASES = "2\n1 2 9\n@$\n1 3 9\n$.@\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"plan {DISC} --keep-clear 0.2", "0.2 m lies inside the body"),
        (f"plan {DISC} --keep-clear 0.3,9", "0.3 m lies inside the body"),
        (f"field {CART} --keep-clear 0.15", "0.15 m lies inside the body"),
        (f"plan {ROOM} --keep-clear 0.5", "0.5 cells lies inside the body"),
        (f"plan {ROOM} --radius 0.3 --resolution 0.1 --keep-clear 2", "2 cells lies inside the body"),
        (f"field {POINT} --from 0,0 --tolerance 1", "--tolerance is for goals"),
        (f"check {POINT} forward --from 0,0,0 --tolerance 1", "--to X,Y[,YAW] is missing"),
        (f"field {ROOM} --mode east -o a.npy", "-o saves every mode"),
        ("judge zoj3865 --case 2", "--explain or --picture"),
        ("judge zoj3865 --case 3 --explain", "there is no case 3"),
        ("robots --radius 1", "NAME is missing"),
    ],
)
def test_a_flag_that_cannot_do_its_job_is_refused(gridhelm, line, message):
    gridhelm.refuses(line, message, stdin=CASES)


@pytest.mark.parametrize(
    "flag", ["--cells", "--unknown free", "--slowdown", "--resolution 2", "--conflicts lorr", "--threads 2"]
)
def test_a_needless_flag_gets_a_note(gridhelm, flag):
    result = gridhelm(f"plan {ROOM} {flag}")
    assert result.out == gridhelm(f"plan {ROOM}").out
    assert result.err.startswith(f"note: {flag.split()[0]}") and "has no effect: " in result.err


def test_keep_clear_works_past_the_body(gridhelm):
    result = gridhelm(f"plan {DISC} --keep-clear 0.5 --unknown free --json")
    assert result.json["cost"] > gridhelm(f"plan {DISC} --json").json["cost"] and "no effect" not in result.err
    assert "has no effect" in gridhelm(f"plan {DISC} --keep-clear 0.5,1").err
    assert "walls and edge do not count" in gridhelm("plan examples/maps/maze.txt --robot mouse --keep-clear 2").err


def test_case_chooses_what_is_explained(gridhelm):
    lines = gridhelm("judge zoj3865 --explain --case 2", stdin=CASES).out.splitlines()
    assert lines[:2] == ["2", "2"] and lines[2].startswith("  case 2,")


@pytest.mark.parametrize(
    ("goal", "missed", "kept"),
    [("0.42,-0.51", "0.049", "0.05"), ("0.45,-0.55,0.3", "1,0.29", "0,0.3"), ("0.42,-0.51,0.3", "0", "0.05")],
)
def test_a_tolerance_is_kept_or_there_is_no_plan(gridhelm, write, goal, missed, kept):
    trip = f"--from -0.55,-0.55,0 --to {goal} --tolerance"
    plan = gridhelm(f"plan {POINT} {trip} {kept} --json")
    assert plan.json["time"] == 10
    write("plan.json", plan.out)

    failed = gridhelm(f"plan {POINT} {trip} {missed} --json --picture a.svg", status=1).json
    assert (failed["status"], failed["cause"], failed["nearest"]["x"]) == ("no_route", "tolerance", 0.45)
    assert "no pose lies within" in gridhelm(f"check {POINT} {trip} {missed} plan.json", status=1).out
    assert "no pose lies within" in gridhelm(f"check {POINT} {trip} {missed}", "forward x10", status=1).out
    field = gridhelm(f"field {POINT} --to {goal} --tolerance {missed} --picture a.png", status=1)
    assert "no pose lies within" in field.err
    rows = f"from_x,from_y,to_x,to_y,to_yaw\n0,0,{goal}\n0,0,0.45,-0.55\n0,0,9,9\n"
    answers = gridhelm(f"batch {POINT} - --tolerance {missed}", stdin=rows)
    assert answers.column("status") == ["no_route", "ok", "goal_outside"]
    assert gridhelm(f"plan {POINT} --to 0.85,-0.55 {trip} {missed} --json").json["status"] == "ok"


def test_a_tolerance_in_heading_needs_a_heading(gridhelm):
    assert "RAD of --tolerance has no effect" in gridhelm(f"plan {DISC} --tolerance 0.1,0.5").err
    assert "no effect" not in gridhelm(f"plan {DISC},0 --tolerance 0.1,0.5").err


def test_help_names_the_rule_of_lorr(gridhelm):
    assert "League of Robot Runners' 2024 rule" in " ".join(gridhelm("plan --help").out.split())
