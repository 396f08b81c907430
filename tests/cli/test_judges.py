import random
import re
from collections import deque

import pytest

STEPS = {"east": (0, 1), "south": (1, 0), "west": (0, -1), "north": (-1, 0)}
BUTTONS = [(0, -1), (0, 1), (-1, 0), (1, 0)]


def breadth_first(start, moves, is_goal):
    times, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        if is_goal(state):
            return times[state]
        for after in moves(state):
            if after not in times:
                times[after] = times[state] + 1
                queue.append(after)
    return None


def uva_case(rng, most):
    rows, columns, density = rng.randint(1, most), rng.randint(1, most), rng.choice([0, 0.03, 0.1])
    grid = [[int(rng.random() < density) for _ in range(columns)] for _ in range(rows)]
    start, goal = ((rng.randint(0, rows), rng.randint(1, columns)) for _ in range(2))
    heading = rng.randrange(4)

    def fits(r, c):
        return 0 < r < rows and 0 < c < columns and not any(grid[r - 1][c - 1 : c + 1] + grid[r][c - 1 : c + 1])

    def moves(state):
        r, c, h = state
        yield from ((r, c, (h + 1) % 4), (r, c, (h + 3) % 4))
        down, across = list(STEPS.values())[h]
        for n in (1, 2, 3):
            if not fits(r + n * down, c + n * across):
                break
            yield r + n * down, c + n * across, h

    time = breadth_first((*start, heading), moves, lambda state: state[:2] == goal) if fits(*start) else None
    lines = [(rows, columns), *grid, (*start, *goal, list(STEPS)[heading])]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines), str(-1 if time is None else time)


def zoj_case(rng, most):
    """Searches the cursor's place and the panel's whole phase, as the problem states them."""
    rows, columns, period = rng.randint(1, min(most, 10)), rng.randint(2, most), rng.choice([1, 1, 2, 3, 5])
    cells = {(r, c): "*" if rng.random() < 0.25 else "." for r in range(rows) for c in range(columns)}
    start, goal = rng.sample(sorted(cells), 2)
    cells |= {start: "@", goal: "$"}

    def moves(state):
        cell, cursor, phase = state
        later = (phase + 1) % (4 * period)
        yield from ((cell, (cursor + turn) % 4, later) for turn in (0, 1, 3))
        down, across = BUTTONS[(cursor - phase // period) % 4]
        if cells.get((cell[0] + down, cell[1] + across), "*") != "*":
            yield (cell[0] + down, cell[1] + across), cursor, later

    time = breadth_first((start, 0, 0), moves, lambda state: state[0] == goal)
    grid = "".join("".join(cells[r, c] for c in range(columns)) + "\n" for r in range(rows))
    return f"{rows} {columns} {period}\n{grid}", "YouBadbad" if time is None else str(time)


def judge_input(problem, texts):
    return f"{len(texts)}\n{''.join(texts)}" if problem == "zoj3865" else "".join(texts) + "0 0\n"


@pytest.mark.parametrize(("problem", "make"), [("uva314", uva_case), ("zoj3865", zoj_case)])
def test_random_cases_agree_with_a_brute_force(gridhelm, write, problem, make):
    rng = random.Random(314)
    texts, answers = zip(*(make(rng, most) for most in [8] * 2000 + [14] * 200 + [90] * 25))
    write("many.in", judge_input(problem, texts * 5))
    for threads in (1, 3):
        assert gridhelm(f"judge {problem} many.in --threads {threads}").out.split("\n") == [*answers * 5, ""]

    explained = gridhelm(f"judge {problem} --explain", stdin=judge_input(problem, texts[:200])).out
    for block, answer in zip(explained.split("\n\n"), answers[:200]):
        seconds = [int(second) for second in re.findall(r"^ +(\d+) ", block, re.M)]
        assert block.split("\n")[0] == answer
        assert seconds == (list(range(int(answer) + 1)) if answer.isdigit() else [])


def test_explain_shows_the_panel_and_the_cursor(gridhelm):
    assert gridhelm("judge zoj3865 --explain", stdin="1\n1 2 2\n@$\n").out.split("\n")[3:6] == [
        "       0  start            0       0  [left]   right   up      down",
        "       1  cursor right     0       0   left   [right]  up      down",
        "       2  press            0       1   down   [left]   right   up     shifted",
    ]


UVA = "3 4\n0 0 0 0\n0 0 0 0\n0 0 0 1\n1 1 1 3 south\n"
ZOJ = "2 3 2\n@.*\n*.$\n"


@pytest.mark.parametrize(
    "text",
    [
        UVA,
        "\ufeff" + UVA.replace("\n", " \r\n") + "\r\n0 0\r\n\x1a",
        UVA.replace(" ", "\u00a0").replace("\n", "\n\n").replace("south", "South"),
        UVA.replace(" ", "\t"),
        UVA.replace("\n", " ") + "0 0",
        UVA.replace(" ", "\n"),
        "3 4\n0000\n0000\n0001\n1 1 1 3 S",
    ],
)
@pytest.mark.parametrize("problem", ["uva314", "p1126"])
def test_pasted_uva_input(gridhelm, problem, text):
    assert gridhelm(f"judge {problem}", stdin=text).out == "2\n"


@pytest.mark.parametrize("change", [("\n", " \r\n"), ("\n", "\n\n  "), ("\n", " "), ("\n", "\u00a0\n")])
def test_pasted_zoj_input(gridhelm, change):
    assert (
        gridhelm("judge zoj3865", stdin=f"1\n{ZOJ}".replace(*change)).out
        == gridhelm("judge zoj3865", stdin=f"1\n{ZOJ}").out
    )


def test_places_off_the_map_have_no_route(gridhelm):
    assert (
        gridhelm("judge uva314", stdin=UVA.replace("1 1 1 3", "-1 1 1 3") + UVA.replace("1 3", "1 99999")).out
        == "-1\n-1\n"
    )


def test_text_after_the_end_line_is_noted(gridhelm, write):
    write("a.in", UVA + "0 0\n" + UVA)
    result = gridhelm("judge uva314 a.in")
    assert (result.out, result.err) == ("2\n", "note: a.in:7: not read, since '0 0' ends the input\n")


@pytest.mark.parametrize(
    ("problem", "broken", "message"),
    [
        ("uva314", UVA.replace("0 0 0 0", "0 0 0", 1), ":7: the row has 3 squares, expected 4"),
        ("uva314", UVA.replace("0 0 0 0", "0 0 0 0 0", 1), ":7: the row has 5 squares, expected 4"),
        ("uva314", UVA.replace("0 0 0 1", "0 0 1"), ":9: the row has 3 squares, expected 4"),
        ("uva314", UVA.replace("0 0 0 1", "0 0 0 1 0"), ":9: the row has 5 squares, expected 4"),
        ("uva314", UVA.replace("0 0 0 1", "0 2 0 1"), ":9: found '2', expected 0 or 1"),
        ("uva314", UVA.replace("0 0 0 1\n", ""), ":9: found '3', expected 0 or 1"),
        ("uva314", UVA.replace("south", "suoth"), ":10: unknown heading 'suoth': did you mean 'south'?"),
        ("uva314", UVA.replace("3 4", "3 x"), ":6: found 'x', expected the number of columns"),
        ("uva314", UVA.replace("3 4", "0 4"), ":6: found 0 rows of 4"),
        ("zoj3865", ZOJ.replace("@.*", "@."), ":6: the row '@.' has 2 cells, expected 3"),
        ("zoj3865", ZOJ.replace("*.$", "#.$"), ":7: found '#' in column 1"),
        ("zoj3865", ZOJ.replace("*.$", "@.$"), ":7: found '@' in column 1, expected only one"),
        ("zoj3865", ZOJ.replace("$", "."), ":5: case 2 has no goal"),
        ("zoj3865", ZOJ.replace("3 2", "3 0"), ":5: found '0', expected the period P"),
        ("zoj3865", "", ":4: the file ends after 1 cases, expected 2"),
    ],
    ids=range(15),
)
def test_a_broken_case_comes_after_the_answers_before_it(gridhelm, write, problem, broken, message):
    write("a.in", judge_input(problem, [ZOJ if problem == "zoj3865" else UVA, broken]))
    assert len(gridhelm.refuses(f"judge {problem} a.in", "a.in" + message).out.split()) == 1


def test_a_late_broken_case_with_threads(gridhelm, write):
    write("a.in", "20000\n" + ZOJ * 19999 + "2 2 2\n")
    assert len(gridhelm.refuses("judge zoj3865 a.in --threads 2", "a.in:59999: ").out.split()) == 19999


def test_other_faults(gridhelm, write):
    write("a.in", "1\n" + ZOJ * 2)
    gridhelm.refuses("judge zoj3865 a.in", "a.in:5: ", "expected the end after 1 cases")
    gridhelm.refuses("judge uva314", "<stdin>:1: the file ends here")
    gridhelm.refuses("judge uva31", "did you mean 'uva314'?")
    gridhelm.refuses("judge uva314 --case 2 --picture a.svg", "no case 2", stdin=UVA)
