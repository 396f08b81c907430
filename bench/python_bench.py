"""Times the Python package beside the same calls in C++, and beside SciPy's csgraph on the same state graph.

One thread, the `rover`, and the best of several rounds in which the sides take turns. Preparation is left out on all
sides. "turn" is the least query there is, a turn on the spot, which shows the cost of a call most clearly.
Usage: python_bench.py [MAP ...]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import gridhelm

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("GRIDHELM_SHARED", ROOT.parent / "shared")) / "data"
COUNTS = {"turn": 1000, "plan": 1000, "batch": 1000, "field": 50, "table": 100}
SCIPY_SEARCHES = 5
ROUNDS = 15


def seconds(job: Callable[[], object]) -> float:
    before = time.perf_counter()
    job()
    return time.perf_counter() - before


def state_graph(free: NDArray[np.bool_]) -> tuple[Any, NDArray[np.intp]]:
    """The rover's graph over free states, and each state's node, shaped [mode, y, x]."""
    nodes = np.full((4, *free.shape), -1)
    nodes[:, free] = np.arange(4 * free.sum()).reshape(-1, 4).T  # A cell's states side by side, for the cache.
    padded = np.pad(nodes, ((0, 0), (1, 1), (1, 1)), constant_values=-1)
    ahead = np.stack([padded[0, 1:-1, 2:], padded[1, 2:, 1:-1], padded[2, 1:-1, :-2], padded[3, :-2, 1:-1]])
    heads = np.stack([ahead, np.roll(nodes, 1, axis=0), np.roll(nodes, -1, axis=0)])
    tails = np.broadcast_to(nodes, heads.shape)
    legal = (heads >= 0) & (tails >= 0)
    edges = (tails[legal].astype(np.int32), heads[legal].astype(np.int32))
    return csr_array((np.ones(legal.sum()), edges)), nodes


def scipy_seconds_per_search(planner: gridhelm.Planner, starts: NDArray[np.intp]) -> float:
    """csgraph cannot stop at a goal, so a query, a field and a table's row each cost it one whole search."""
    graph, nodes = state_graph(~np.asarray(planner.map))
    sources = nodes[starts[:, 2], starts[:, 1], starts[:, 0]]
    theirs = dijkstra(graph, indices=sources[0])[nodes[nodes >= 0]]
    assert np.array_equal(theirs, planner.field_from(starts[0]).costs()[nodes >= 0])
    return min(seconds(lambda: dijkstra(graph, indices=sources)) for _ in range(3)) / len(sources)


def python_jobs(planner: gridhelm.Planner, rows: NDArray[np.intp]) -> dict[str, Callable[[int], object]]:
    starts, goals = np.split(rows, 2)
    modes = planner.robot.modes
    named_starts, named_goals = ([(x, y, modes[mode]) for x, y, mode in part.tolist()] for part in (starts, goals))
    facing_east = [(x, y, "east") for x, y, _ in named_starts]

    def plans(ends: list[tuple[int, int, str]]) -> None:
        for start, end in zip(named_starts, ends):
            planner.plan(start, end)

    def fields(count: int) -> None:
        for start in named_starts[:count]:
            planner.field_from(start).ticks()

    return {
        "turn": lambda count: plans(facing_east[:count]),
        "plan": lambda count: plans(named_goals[:count]),
        "batch": lambda count: planner.batch(starts[:count], goals[:count], threads=1),
        "field": fields,
        "table": lambda count: planner.table(starts[:count], goals[:count], threads=1),
    }


def report(path: Path, scratch: Path) -> None:
    planner = gridhelm.Planner(gridhelm.load_map(path), gridhelm.Robot.builtin("rover"))
    random = np.random.default_rng(1)
    cells = random.choice(np.argwhere(~np.asarray(planner.map))[:, ::-1], 2 * max(COUNTS.values()))
    rows = np.column_stack([cells, random.integers(4, size=len(cells))])
    modes = planner.robot.modes
    (scratch / "poses").write_text("".join(f"{x} {y} {modes[mode]}\n" for x, y, mode in rows))
    scipy = scipy_seconds_per_search(planner, rows[:SCIPY_SEARCHES])

    print(f"\n{path.name}: microseconds for one query, field or row; csgraph's search takes {scipy * 1e6:.0f}")
    print(f"{'':6}{'C++':>10}{'Python':>10}{'extra':>9}{'extra %':>9}{'x csgraph':>11}")
    command = [ROOT / "build/release/bench/python_baseline", path, scratch / "poses"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as baseline:
        assert baseline.stdin and baseline.stdout
        for name, job in python_jobs(planner, rows).items():
            count = COUNTS[name]
            cpp = python = float("inf")
            for _ in range(ROUNDS):
                baseline.stdin.write(f"{name} {count}\n")
                cpp = min(cpp, float(baseline.stdout.readline()) / count * 1e6)
                python = min(python, seconds(partial(job, count)) / count * 1e6)
            ratio = "" if name == "turn" else f"{scipy * 1e6 / python:.1f}"
            print(f"{name:6}{cpp:10.1f}{python:10.1f}{python - cpp:9.1f}{100 * (python / cpp - 1):9.1f}{ratio:>11}")


def main() -> None:
    if hasattr(os, "sched_setaffinity"):  # Both sides on one core, since cores may differ.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    paths = [Path(name) for name in sys.argv[1:]]
    paths = paths or [path for name in ["warehouse_large.map", "brc202d.map"] for path in DATA.rglob(name)]
    with tempfile.TemporaryDirectory() as scratch:
        for path in paths or [ROOT / "examples/maps/depot.map"]:
            report(path, Path(scratch))


if __name__ == "__main__":
    main()
