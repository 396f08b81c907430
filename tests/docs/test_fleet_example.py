import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LEAGUE = Path(os.environ.get("GRIDHELM_SHARED", ROOT.parent / "shared")) / "data/lorr"
AHEAD = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def simulate(map_path, printed):
    """The League's 2024 rules, written out again. Returns how many robots there are."""
    rows = Path(map_path).read_text().split()[7:]
    free = {(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter not in "@T"}
    robots = [line.split(" ") for line in printed.splitlines()]
    cells, goals = ([tuple(map(int, robot[end].split(","))) for robot in robots] for end in (0, 1))
    headings = [0] * len(robots)
    for second in range(max(len(actions) for _, _, actions in robots)):
        before = list(cells)
        for i, (_, _, actions) in enumerate(robots):
            action = actions[second : second + 1]
            headings[i] = (headings[i] + {"R": 1, "C": 3}.get(action, 0)) % 4
            if action == "F":
                cells[i] = (cells[i][0] + AHEAD[headings[i]][0], cells[i][1] + AHEAD[headings[i]][1])
        assert len(set(cells) & free) == len(robots)
        moves = {(old, new) for old, new in zip(before, cells, strict=True) if old != new}
        assert not any((new, old) in moves for old, new in moves)
    assert cells == goals
    return len(robots)


def fleet(*files):
    return subprocess.run(
        [ROOT / "build/release/examples/fleet", *files], stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def test_the_example_fleet_has_no_conflict(workshop):
    assert simulate("examples/maps/warehouse.map", fleet()) == 20


@pytest.mark.skipif(not LEAGUE.exists(), reason="needs the public benchmark data")
def test_a_hundred_robots_of_a_league_problem_have_no_conflict():
    map_path = LEAGUE / "maps/random-32-32-20.map"
    printed = fleet(map_path, LEAGUE / "agents/random_32_32_20_100.agents", LEAGUE / "tasks/random_32_32_20.tasks")
    assert simulate(map_path, printed) == 100
