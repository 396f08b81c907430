"""Robots that differ from `rover` in one thing, so that no threshold is tuned to it alone."""

from __future__ import annotations

from pathlib import Path

from inputs import HEADINGS, free_cells

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def write_rover_with(path: Path, cells: int, time: float) -> Path:
    """`rover` with one more command, which moves so many cells forward."""
    lines = [f"modes: [{', '.join(HEADINGS)}]", "commands:"]
    for i, (heading, (x, y)) in enumerate(zip(HEADINGS, STEPS)):
        lines += [
            f"  - {{name: forward, from: {heading}, move: [{x}, {y}]}}",
            f"  - {{name: left, from: {heading}, to: {HEADINGS[i - 1]}}}",
            f"  - {{name: right, from: {heading}, to: {HEADINGS[i - 3]}}}",
            f"  - {{name: more, from: {heading}, move: [{cells * x}, {cells * y}], time: {time}}}",
        ]
    path.write_text("\n".join(lines) + "\n")
    return path


def relatives(folder: Path, map_path: Path) -> dict[str, list[str | Path]]:
    """Each one's flags."""
    cells = free_cells(map_path)
    weights = folder / "heavy.csv"
    weights.write_text(f"x,y,weight\n{cells[len(cells) // 2]},40\n")
    return {
        "reversing in 1 s": ["--robot", write_rover_with(folder / "reverse.yaml", -1, 1)],
        "reversing in 2 s": ["--robot", write_rover_with(folder / "slow-reverse.yaml", -1, 2)],
        "two cells in 1 s": ["--robot", write_rover_with(folder / "stride.yaml", 2, 1)],
        "two cells in 1.5 s": ["--robot", write_rover_with(folder / "slow-stride.yaml", 2, 1.5)],
        "one cell weighs 40": ["--robot", "rover", "--weights", weights],
    }
