import pytest

PLAN = "plan m --robot rover --json"
MOVINGAI = "type octile\nheight 3\nwidth 5\nmap\n.GSE.\n.@TW.\n..O..\n"
GRID = "S....\n.#*#.\n..#.G\n"
MAZE = "o---o---o\n|     G |\no   o---o\n| S |   |\no---o---o\n"

FORMS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no last newline": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n") + " \n",
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: "".join("  " + line for line in text.splitlines(keepends=True)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("text", "flags", "time"), [(MOVINGAI, "--from 0,2 --to 4,2", 10), (GRID, "", 7), (MAZE, "", 3)], ids=range(3)
)
def test_ordinary_forms(gridhelm, write, form, text, flags, time):
    write("m", FORMS[form](text))
    assert gridhelm(f"{PLAN} {flags}").json["time"] == time


@pytest.mark.parametrize(
    "header",
    [
        "TYPE Octile\nWidth\t5\nHEIGHT  3\nMap\n",
        "# hall 3\ntype octile\nheight 3\nwidth 5\nmap\n",
        "3,5\n",
        "height\u00a03\nwidth\u00a05\nmap\n",
    ],
)
def test_movingai_headers(gridhelm, write, header):
    write("m", header + MOVINGAI.split("map\n")[1])
    assert gridhelm(f"{PLAN} --from 0,2 --to 4,2").json["time"] == 10


@pytest.mark.parametrize(
    "text", ["@    \n ### \n    $\n", "S . . . .\n. # # # .\n. . . . T\n", "S   #\n ###T\n     \n####E"]
)
def test_grids_with_spaces(gridhelm, write, text):
    write("m", text)
    assert gridhelm(f"{PLAN} --to 4,2").json["time"] == 7


def test_the_nearest_marked_goal_counts(gridhelm, write):
    write("m", "G...S.E\n")
    assert gridhelm(PLAN).json["time"] == 2


def test_a_maze_starts_at_the_bottom_left_unless_it_says_otherwise(gridhelm, write):
    write("m", MAZE.replace("S", " ").replace("o", "+"))
    assert gridhelm("plan m --robot mouse --json").json["start"] == {"x": 0, "y": 1, "mode": "north"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "m:1: the file is empty"),
        (MOVINGAI.replace(".@TW.", ".@T."), "m:6: the row has 4 cells, expected the header's width of 5"),
        (MOVINGAI.replace("W", "é"), "m:6: found 'é' in column 4"),
        (MOVINGAI.replace("..O..\n", ""), "m:6: the file ends after 2 rows"),
        (MOVINGAI + ".....\n", "m:8: found another row"),
        (MOVINGAI.replace("height", "hieght"), "m:2: unknown header line 'hieght': did you mean 'height'?"),
        (MOVINGAI.replace("height 3", "height -3"), "m:2: the height is '-3'"),
        (MOVINGAI.replace("width 5\n", ""), "m:3: found 'map', expected a line with the width"),
        (GRID.replace(".#*#.", ".#*#"), "m:2: the row has 4 cells, expected 5"),
        (GRID.replace("*", "x"), "m:2: found 'x' in column 3"),
        (GRID.replace("*", "@"), "m:2: found '@' in column 3, expected only the start on line 1"),
        (MAZE.replace("o   o---o", "o - o---o"), "m:3: found '-' in column 3"),
        (MAZE.replace("| S |   |", "| S |"), "m:4: the line has 5 characters"),
        (MAZE.replace("G", "S"), "m:4: found 'S' in column 3, expected only one start"),
        (MAZE.removesuffix("o---o---o\n"), "m:4: the maze ends here"),
        (b"\x7fELF\x02\x01\x01\x00", "m:1: found a zero byte"),
    ],
    ids=range(16),
)
def test_broken_maps(gridhelm, write, text, message):
    write("m", text)
    gridhelm.refuses(PLAN, message)


def test_a_map_longer_than_the_read_buffer(gridhelm, write):
    write("m", "type octile\r\nheight 5\r\nwidth 20000\r\nmap\r\n" + ("." * 19999 + "@\r\n") * 5)
    assert gridhelm("batch m - --robot rover", stdin="0,4,19998,4\n0,4,19999,4\n").column("time") == ["19998", ""]
