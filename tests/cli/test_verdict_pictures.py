from pathlib import Path
from xml.etree import ElementTree

import pytest


def texts():
    return [element.text for element in ElementTree.parse("a.svg").iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("plan", "flags", "title", "caption"),
    [
        ("forward x9", "--from 0,0,e", "illegal at step 5", "cell 5,0"),
        ("forward, right, forward", "--from 0,0,e", "illegal at step 3", "cell 1,1"),
        ('{"steps": [{"command": "jump"}]}', "--from 0,0,e", "illegal at step 1", "unknown command 'jump'"),
        ("forward", "--from 0,0,e", "illegal", "not a goal"),
        ("forward", "--from 1,1", "illegal", "cannot start"),
        ("forward", "--from 70,-9,e", "illegal", "cannot start"),
        ('{"start": {"x": 1, "y": 0}, "steps": []}', "--from 0,0", "illegal", "it starts at 1,0"),
        ('{"steps": [{"command": "left", "time": 3}]}', "--from 0,0,e", "illegal at step 1", "not at 3 s"),
    ],
)
def test_an_illegal_plan_shows_its_fault(gridhelm, plan, flags, title, caption):
    for name in ("a.svg", "a.png", "a.html"):
        gridhelm(f"check room.txt - --robot rover {flags} --picture {name}", stdin=plan, status=1)
    assert texts()[0] == f"rover: {title}" and caption in " ".join(texts()) and "at fault" in texts()
    assert f"rover: {title}" in Path("a.html").read_text()


@pytest.mark.parametrize(
    ("plan", "flags", "verdict", "status"),
    [
        ("forward x2", "", "rover: 2 s, legal and the fastest", 0),
        ("forward, wait, forward", "--to 2,0", "rover: 3 s, legal but not the fastest", 0),
        ("forward x9", "", "rover: illegal at step 4", 1),
    ],
)
def test_only_a_goal_that_was_asked_for_is_drawn(gridhelm, write, plan, flags, verdict, status):
    write("bare.txt", "....\n")
    gridhelm(f"check bare.txt - --robot rover --from 0,0,e {flags} --picture a.svg", stdin=plan, status=status)
    assert (texts()[0], "goal" in texts(), "at fault" in texts()) == (verdict, bool(flags), status == 1)
