import csv
import io
import json
import os
import resource
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("GRIDHELM_PROGRAM", ROOT / "build/release/gridhelm")).resolve()
SHARED = Path(os.environ.get("GRIDHELM_SHARED", ROOT.parent / "shared"))


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out)))

    def column(self, name):
        return [row[name] for row in self.rows]


class Program:
    """Runs gridhelm in the test's own folder, which holds the examples and `room.txt`."""

    path = str(PROGRAM)

    def command(self, line, *more):
        return [self.path, *line.split(), *map(str, more)]

    def __call__(self, line, *more, status=0, stdin="", limit=None):
        """`line` is split at spaces, `more` is not. `limit` is a resource and its cap."""
        done = subprocess.run(
            self.command(line, *more),
            input=stdin.encode(),
            capture_output=True,
            timeout=300,
            preexec_fn=limit and (lambda: resource.setrlimit(limit[0], (limit[1], limit[1]))),
        )
        result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
        assert result.status == status, result
        return result

    def refuses(self, line, *parts, **options):
        result = self(line, status=2, **options)
        assert all(part in result.err for part in parts), (parts, result.err)
        return result


@pytest.fixture
def write():
    def write(name, contents):
        Path(name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())

    return write


@pytest.fixture
def gridhelm(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    os.symlink(ROOT / "examples", "examples")
    os.symlink(Path(__file__).parent / "data", "data")
    write("room.txt", "S....\n.###.\n....G\n")
    write("corridor.txt", "S...G\n")
    yield Program()
    shutil.rmtree(tmp_path)


@pytest.fixture
def floor(gridhelm, write):
    """floor.yaml: 4 m x 2 m at 0.1 m, from (-1, -1), with a wall at x = 1 m that leaves the upper half open."""
    pixels = bytes(0 if x == 20 and y >= 10 else 254 for y in range(20) for x in range(40))
    write("floor.pgm", b"P5 40 20 255\n" + pixels)
    write(
        "floor.yaml",
        "image: floor.pgm\nresolution: 0.1\norigin: [-1, -1, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.19\n",
    )


@pytest.fixture
def memory_cap():
    if any(name in PROGRAM.read_bytes() for name in [b"__asan_init", b"__tsan_init"]):
        return None  # A sanitizer reserves terabytes of addresses.
    return (resource.RLIMIT_AS, 2 << 30)


@pytest.fixture
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip(f"no real data in {SHARED}")
    return (SHARED / "data").resolve()
