import os
from pathlib import Path

import pytest

# GRIDHELM_SAMPLE=0 runs every row of every scenario.
SAMPLE = int(os.environ.get("GRIDHELM_SAMPLE", 40))


def test_judge_files(gridhelm, shared):
    inputs = sorted((shared / "judge").rglob("*.in"))
    assert len(inputs) >= 17
    for path in inputs:
        problem = path.stem.split("_")[0]
        assert gridhelm(f"judge {problem}", path).out.encode() == path.with_suffix(".out").read_bytes(), path


def test_octile_gives_the_published_lengths(gridhelm, shared):
    scenarios = sorted((shared / "movingai").glob("*.scen"))
    assert len(scenarios) >= 18
    for path in scenarios:
        version, *rows = path.read_text().strip().splitlines()
        rows = rows[:: max(1, len(rows) // SAMPLE) if SAMPLE else 1]
        Path("sample.scen").write_text("\n".join([version, *rows]))
        answers = gridhelm("batch --robot octile", path.with_suffix(""), "sample.scen")
        assert list(map(float, answers.column("time"))) == pytest.approx([float(row.split()[-1]) for row in rows], 1e-5)


@pytest.mark.parametrize("name", ["movingai/brc202d.map", "lorr/maps/warehouse_large.map"])
def test_rover_gives_the_expected_times(gridhelm, shared, name):
    answers = gridhelm("batch --robot rover", shared / name, shared / f"expected/rover-{Path(name).stem}.csv")
    assert answers.column("time") == answers.column("expected") != []


def test_mazes_solve_and_check(gridhelm, shared):
    mazes = sorted((shared / "micromouse").glob("*.txt"))
    assert len(mazes) >= 12
    for maze in mazes:
        plan = gridhelm("plan --robot mouse --json", maze).out
        assert "legal, and the fastest" in gridhelm("check --robot mouse", maze, "-", stdin=plan).out
