"""Fixtures for the tests of the Python package, the pictures and the docs."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def workshop(tmp_path, monkeypatch):
    """Works in a scratch folder that holds examples/, where child processes find the program and the package."""
    build = ROOT / "build/release"
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(build), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(build / "python"))
    return tmp_path


@pytest.fixture
def planner_on():
    """Makes a planner from a map, or a text grid whose rows are joined by spaces, and a robot or its name."""
    import gridhelm

    def make(grid, robot="rover", **options):
        grid = gridhelm.parse_map(grid.replace(" ", "\n")) if isinstance(grid, str) else grid
        return gridhelm.Planner(grid, gridhelm.Robot.builtin(robot) if isinstance(robot, str) else robot, **options)

    return make
