"""Each way of installing, in a new folder outside the checkout. Those marked `slow` compile the library again."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MAIN_JOB = """
import gridhelm, importlib.resources, numpy
planner = gridhelm.Planner(gridhelm.load_map("floor.txt"), gridhelm.Robot.builtin("rover"))
print(planner.plan((0, 0, "east"), (2, 1)).time, planner.table([(0, 0, "east")], [(2, 1)])[0, 0])
print(all(importlib.resources.files(gridhelm).joinpath(name).is_file() for name in ["_core.pyi", "py.typed"]))
"""


def run(folder, *command):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def consumer_output(folder, option):
    shutil.copytree(Path(__file__).parent / "consumer", folder / "consumer")
    run(folder, "cmake", "-S", "consumer", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", option)
    run(folder, "cmake", "--build", "build")
    return run(folder, "build/consumer")


def test_find_package_also_after_the_prefix_has_moved(tmp_path):
    run(tmp_path, "cmake", "--install", ROOT / "build/release", "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    assert consumer_output(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}") == "4 4 PNG\n"
    assert "rover" in run(tmp_path, prefix / "bin/gridhelm", "robots")


def test_public_headers_include_only_each_other_and_the_standard_library():
    lines = [line for header in ROOT.glob("include/gridhelm/*") for line in header.read_text().splitlines()]
    included = {line.split()[1] for line in lines if line.startswith("#include")}
    assert {name for name in included if "." in name and not name.startswith('"gridhelm/')} == set()


@pytest.mark.slow
def test_add_subdirectory(tmp_path):
    assert consumer_output(tmp_path, f"-DGRIDHELM_CHECKOUT={ROOT}") == "4 4 PNG\n"


@pytest.mark.slow
@pytest.mark.parametrize("route", ["wheel", "sdist", "git"])
def test_pip(route, tmp_path):
    built = {"wheel": "dist/*.whl", "sdist": "dist/*.tar.gz"}
    source = max(ROOT.glob(built[route]), key=os.path.getmtime) if route in built else f"git+{ROOT.as_uri()}"
    run(tmp_path, sys.executable, "-m", "venv", "venv")
    run(tmp_path, "venv/bin/pip", "install", "--no-cache-dir", source)
    (tmp_path / "floor.txt").write_text("...\n...\n")

    assert run(tmp_path, "venv/bin/python", "-c", MAIN_JOB) == "4.0 4.0\nTrue\n"
    query = ["floor.txt", "--robot", "rover", "--from", "0,0,east", "--to", "2,1", "--json"]
    assert '"time": 4' in run(tmp_path, "venv/bin/gridhelm", "plan", *query)
    assert not (tmp_path / "venv/bin/gridhelm").read_bytes().startswith(b"#!")
    if route == "wheel":
        for binary in [tmp_path / "venv/bin/gridhelm", *tmp_path.glob("venv/**/gridhelm/_core*.so")]:
            for line in run(tmp_path, "ldd", binary).splitlines():
                if any(name in line for name in ["fmt", "yaml", "png", "hwy"]):
                    assert str(tmp_path) in line
