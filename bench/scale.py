"""Shows how the program's time and memory grow with the job, and how quickly oversized input is refused.

Usage: python bench/scale.py [PROGRAM]
"""

import os
import random
import resource
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Iterable
from pathlib import Path

from inputs import write_scattered

PROGRAM = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parents[1] / "build/release/gridhelm").resolve()
MEMORY_CAP = 2 << 30


def write(name: str, lines: Iterable[str]) -> None:
    with open(name, "w") as file:
        file.writelines(line + "\n" for line in lines)


def run(line: str, status: int) -> float:
    began = time.perf_counter()
    done = subprocess.run(
        # GNU time, since a child of this process would inherit its peak memory.
        ["/usr/bin/time", "--quiet", "--format=%M", "--output=peak.txt", PROGRAM, *line.split()],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    )
    if done.returncode != status:
        sys.exit(f"{line}: exit status {done.returncode}\n{done.stderr.decode()}")
    return time.perf_counter() - began


def measure(job: str, line: str, status: int = 0) -> None:
    seconds = min(run(line, status) for _ in range(3))
    print(f"| {job} | {seconds * 1000:,.0f} | {int(Path('peak.txt').read_text()) / 1024:,.0f} |", flush=True)


def growing_maps() -> None:
    for side in (1295, 4096):
        write_scattered(Path("big.map"), side)
        corner = f"big.map --robot rover --to {side - 1},{side - 1}"
        measure(f"`plan` corner to corner, {side} x {side}", f"plan {corner} --from 0,0,east")
        measure(f"`field`, {side} x {side}", f"field {corner} -o /dev/null")


def growing_files() -> None:
    pick = random.Random(1).randrange
    write_scattered(Path("small.map"), 64)
    write_scattered(Path("floor.map"), 512)
    for count in (1_000, 100_000, 1_000_000):
        write("queries.csv", (f"{pick(64)},{pick(64)},east,{pick(64)},{pick(64)}" for _ in range(count)))
        measure(f"`batch` of {count:,} queries, 64 x 64", "batch small.map queries.csv --robot rover --threads 1")
    for count in (100_000, 1_000_000):
        starts = (pick(1, 2000) for _ in range(count))
        write("closures.csv", (f"{pick(512)},{pick(512)},{start},{start + pick(10)}" for start in starts))
        line = "plan floor.map --robot rover --from 0,0,east --to 511,511 --closed closures.csv"
        measure(f"`plan` among {count:,} closures, 512 x 512", line)


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def refusals() -> None:
    write("huge.map", ["type octile", "height 32768", "width 32768", "map"])
    measure("refuse a map header of 32,768 x 32,768 with no rows", "plan huge.map --robot rover", 2)

    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 30_000, 30_000, 8, 6, 0, 0, 0))
    Path("huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", zlib.compress(bytes(10**6))))
    Path("huge.pgm").write_bytes(b"P5 30000 30000 65535\n")
    for image in ("huge.png", "huge.pgm"):
        settings = ["resolution: 1", "origin: [0, 0, 0]", "negate: 0", "occupied_thresh: 0.6", "free_thresh: 0.2"]
        write("huge.yaml", [f"image: {image}", *settings])
        measure(f"refuse a {image[-3:].upper()} header of 30,000 x 30,000", "plan huge.yaml --robot rover", 2)

    write("bomb.yaml", (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else 'x'] * 9)}]" for n in range(12)))
    measure("refuse YAML aliases that stand for 9^12 values", "robots bomb.yaml", 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print("| job, under a 2 GB cap | ms, best of 3 | peak MB |\n|---|---|---|")
        growing_maps()
        growing_files()
        refusals()
