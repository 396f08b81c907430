"""Random inputs for the benchmarks, the same on every run."""

from __future__ import annotations

import random
from pathlib import Path

HEADINGS = ["east", "south", "west", "north"]


def free_cells(map_path: Path) -> list[str]:
    """Of a MovingAI map, each as "x,y"."""
    rows = map_path.read_text().split()[7:]
    return [f"{x},{y}" for y, row in enumerate(rows) for x, letter in enumerate(row) if letter in ".GSE"]


def write_queries(path: Path, map_path: Path, count: int, dice: random.Random) -> Path:
    cells = free_cells(map_path)
    rows = (f"{dice.choice(cells)},{dice.choice(HEADINGS)},{dice.choice(cells)}\n" for _ in range(count))
    path.write_text("from_x,from_y,from_mode,to_x,to_y\n" + "".join(rows))
    return path


def write_points(path: Path, map_path: Path, count: int, dice: random.Random) -> Path:
    path.write_text("x,y\n" + "".join(f"{cell}\n" for cell in dice.sample(free_cells(map_path), count)))
    return path


def write_warehouse(path: Path) -> Path:
    """Shelves of 4 x 2 cells between aisles one cell wide, inside a wide gangway."""
    width, height = 500, 140

    def is_shelf(x: int, y: int) -> bool:
        return 6 <= x < width - 6 and 6 <= y < height - 6 and x % 5 != 0 and y % 3 != 0

    rows = ("".join("@" if is_shelf(x, y) else "." for x in range(width)) + "\n" for y in range(height))
    path.write_text(f"type octile\nheight {height}\nwidth {width}\nmap\n" + "".join(rows))
    return path


def write_scattered(path: Path, side: int) -> Path:
    """A tenth of the cells are blocked, but none in the first or last row."""
    dice = random.Random(side)
    letters = b"@" * 26 + b"." * 230
    rows = ["." * side, *(dice.randbytes(side).translate(letters).decode() for _ in range(side - 2)), "." * side]
    path.write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n" + "".join(row + "\n" for row in rows))
    return path


def uva_cases(count: int) -> str:
    """Stores of 50 x 50 with up to 10% obstacles, in which the robot fits at its start and goal."""
    dice = random.Random(4)
    cases = []
    for _ in range(count):
        share = dice.uniform(0, 0.1)
        squares = [dice.choices("01", [1 - share, share], k=50) for _ in range(50)]
        ends = [(dice.randint(1, 49), dice.randint(1, 49)) for _ in range(2)]
        for row, column in ends:
            squares[row - 1][column - 1 : column + 1] = squares[row][column - 1 : column + 1] = "00"
        query = " ".join(f"{row} {column}" for row, column in ends)
        cases.append(
            "50 50\n" + "".join(" ".join(row) + "\n" for row in squares) + f"{query} {dice.choice(HEADINGS)}\n"
        )
    return "".join(cases) + "0 0\n"


def superbot_cases(count: int) -> str:
    """Boards of 10 x 10 with up to 30% traps, and any period."""
    dice = random.Random(5)
    cases = [f"{count}\n"]
    for _ in range(count):
        share = dice.uniform(0, 0.3)
        cells = dice.choices(".*", [1 - share, share], k=100)
        start, goal = dice.sample(range(100), 2)
        cells[start], cells[goal] = "@", "$"
        cases.append(
            f"10 10 {dice.randint(1, 50)}\n" + "".join("".join(cells[i : i + 10]) + "\n" for i in range(0, 100, 10))
        )
    return "".join(cases)
