import pytest

PLAN = "plan room.txt --robot r.yaml --json"
SHORT = """headings: 4
commands:
  - {name: forward, move: [1, 0], time: 1}
  - {name: left, turn: left, time: 1}
  - {name: right, turn: right, time: 1}
"""
FULL = """modes: [a, b]
clock:
  every: 5
  shift: {a: b}
commands:
  - name: go
    from: a
    move: [1, 0]
    time: 1
"""


def test_the_short_form_spells_out_rover(gridhelm, write):
    write("r.yaml", "name: rover\n" + SHORT)
    assert gridhelm("robots r.yaml").out == gridhelm("robots rover").out


@pytest.mark.parametrize(
    "name",
    [
        *("rover", "uva314", "superbot --period 7", "octile", "mouse", "diff-drive --radius 0.2"),
        *("car --footprint [[0.2,0.1],[0.2,-0.1],[-0.1,0]] --reverse", "data/robot-v1.yaml"),
    ],
)
def test_printed_robots_load_back(gridhelm, write, name):
    printed = gridhelm(f"robots {name}").out
    write("r.yaml", printed)
    assert gridhelm("robots r.yaml").out == printed


def test_the_list_describes_every_built_in(gridhelm):
    lines = [line.split(maxsplit=1) for line in gridhelm("robots").out.splitlines()]
    assert {"rover", "uva314", "superbot", "octile", "mouse", "diff-drive", "car"} == {name for name, _ in lines}


def test_awkward_names_survive(gridhelm, write):
    write("r.yaml", """{modes: ["no", "null", "1"], commands: [{name: 'a: "b", #é', move: [1, 0]}]}""")
    write("again.yaml", gridhelm("robots r.yaml").out)
    plan = gridhelm("plan corridor.txt --robot again.yaml --from 3,0,null --json").json
    assert plan["steps"] == [{"command": 'a: "b", #é', "x": 4, "y": 0, "mode": "null", "time": 1}]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff---\r\n" + SHORT.replace("\n", "  \r\n"),
        SHORT.replace(" ", "\u00a0"),
        SHORT.replace("name", "Name").replace("turn: left", "turn: LEFT").replace("[1, 0]", "[1.0, 0.0]"),
        SHORT.replace("- {name: left,", "- &turn {name: left,").replace("right, time: 1", "right, <<: *turn"),
    ],
)
def test_ordinary_forms(gridhelm, write, text):
    write("r.yaml", text)
    assert gridhelm(PLAN).json["time"] == 7


def test_the_tumbling_block(gridhelm, write):
    write("line.txt", "S.....G\n")
    assert gridhelm("plan line.txt --robot examples/robots/block.yaml --to 6,0,upright --json").json["time"] == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "r.yaml:1: the file is empty"),
        (SHORT.replace("commands", "comands"), "r.yaml:2: unknown key 'comands': did you mean 'commands'?"),
        (SHORT.replace("turn: right", "trun: right"), "r.yaml:5: unknown key 'trun': did you mean 'turn'?"),
        (SHORT.replace("turn: left", "turn: lft"), "r.yaml:4: unknown turn 'lft': did you mean 'left'?"),
        (SHORT.replace("left, time: 1", "left, time: 0"), "r.yaml:4: time is 0"),
        (SHORT.replace("headings: 4", "headings: 8"), "r.yaml:1: 'headings' is '8', expected 4"),
        (SHORT.replace("[1, 0]", "[0.5, 0]"), "r.yaml:3: 'move' is '0.5', expected a whole number"),
        (SHORT.replace("[1, 0]", "[1]"), "r.yaml:3: 'move' is a list of 1"),
        (SHORT.replace("[1, 0]", "[-2147483648, 0]"), "r.yaml:3: move has the offset"),
        (SHORT.replace("[1, 0]", "[1, 0"), "r.yaml:3: not valid YAML"),
        (SHORT + "body: [0, 0]\n", "r.yaml:6: 'body' is a list of 2, expected a list of offsets"),
        (SHORT + "headings: 4\n", "r.yaml:6: the key 'headings' is given twice"),
        (SHORT + "version: 2\n", "r.yaml:6: 'version' is '2'"),
        (SHORT + "footprint: [[0, 0], [1, 1], [1, 0], [0, 1]]\n", "r.yaml:6: "),
        (SHORT + "---\n" + SHORT, "r.yaml:7: found a second YAML document"),
        (FULL.replace("time: 1", "time: -1"), "r.yaml:9: time is -1"),
        (FULL.replace("time: 1", "time: .nan"), "r.yaml:9: time is nan"),
        (FULL.replace("time: 1", "time: 1,5"), "r.yaml:9: 'time' is '1,5', expected a number"),
        (FULL.replace("time: 1", "time:"), "r.yaml:9: 'time' is empty"),
        (FULL.replace("from: a", "from: aa"), "r.yaml:7: unknown mode 'aa': did you mean 'a'?"),
        (FULL.replace("from: a", "turn: left"), "r.yaml:7: 'turn' needs 'headings: 4'"),
        (FULL.replace("every: 5", "every: 0"), "r.yaml:3: every is 0"),
        (FULL.replace("{a: b}", "{a: c}"), "r.yaml:4: unknown mode 'c'"),
        (FULL.replace("[a, b]", "[a, b, a]"), "r.yaml:1: mode 'a' is listed twice"),
    ],
    ids=range(24),
)
def test_broken_robots(gridhelm, write, text, message):
    write("r.yaml", text)
    gridhelm.refuses(PLAN, message)
