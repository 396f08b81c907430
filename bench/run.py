"""Prints gridhelm's speed as ratios, each from one run of both sides; docs/benchmarks.md gives the method.

Usage: run.py [PART ...], where a part is one of the names in PARTS. The default is all of them.
"""

from __future__ import annotations

import os
import random
import shutil
import statistics
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from family import relatives
from inputs import superbot_cases, uva_cases, write_points, write_queries, write_scattered, write_warehouse

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "release"
SCRATCH = BUILD / "bench" / "inputs"
SHARED = Path(os.environ.get("GRIDHELM_SHARED", ROOT.parent / "shared"))
PROGRAM = BUILD / "gridhelm"
NINE_MAPS = [
    "lorr/maps/warehouse_large",
    "lorr/maps/sortation_large",
    "movingai/brc202d",
    "movingai/8room_000",
    "movingai/random512-10-0",
    "movingai/random512-30-0",
    "movingai/maze512-1-0",
    "movingai/Berlin_0_1024",
    "movingai/TheFrozenSea",
]
Command = list[str | Path]


def cpu_ms(command: Command, stdin: Path | None = None) -> tuple[float, str]:
    """The whole process's CPU time, and what it printed."""
    output = SCRATCH / "output"
    with output.open("w") as out, open(stdin or os.devnull) as given:
        process = subprocess.Popen(command, stdin=given, stdout=out)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode != 0:
        sys.exit(f"failed: {command}")
    return 1000 * (usage.ru_utime + usage.ru_stime), output.read_text()


def medians(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    return statistics.median(first for first, _ in pairs), statistics.median(second for _, second in pairs)


def compare(work: str, theirs: Command, ours: Command, read: Callable[[str], str], stdin: Path | None = None) -> float:
    """Runs both in turn and takes the median of each; `read` turns our output into the yardstick's."""
    times: list[tuple[float, float]] = []
    while len(times) < 3 or (len(times) < 21 and sum(peer for peer, _ in times) < 1000):
        (peer, expected), (own, found) = cpu_ms(theirs, stdin), cpu_ms(ours, stdin)
        if read(found) != expected:
            sys.exit(f"the answers differ: {work}")
        times.append((peer, own))
    peer, own = medians(times)
    print(f"{work:44} {'yardstick':26} {peer:10.3f} ms {own:9.3f} ms {peer / own:7.1f}x", flush=True)
    return peer / own


def yardstick() -> Path:
    program = SCRATCH / "yardstick"
    if not program.exists():
        source = SHARED / "yardstick" / "yardstick.cpp"
        subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", source, "-o", program], check=True)
    return program


def maps() -> list[Path]:
    named = os.environ.get("GRIDHELM_BENCH_MAPS", "").split()
    return [Path(name) for name in named] or [SHARED / "data" / f"{name}.map" for name in NINE_MAPS]


def warehouse() -> Path:
    real = SHARED / "data" / f"{NINE_MAPS[0]}.map"
    return real if real.exists() else write_warehouse(SCRATCH / "warehouse.map")


def report_mean(ratios: list[float]) -> None:
    print(f"{'  geometric mean':98} {statistics.geometric_mean(ratios):7.1f}x", flush=True)


def batches(*flags: str) -> None:
    def times(text: str) -> str:
        return "".join((row.split(",")[5] or "-1") + "\n" for row in text.splitlines()[1:])

    ratios = []
    for path in maps():
        queries = write_queries(SCRATCH / "queries.csv", path, 1000, random.Random(1))
        ours: Command = [PROGRAM, "batch", path, queries, "--robot", "rover", "--threads", "1", *flags]
        ratios.append(
            compare(
                f"{' '.join(flags) or 'batch'} of 1,000: {path.stem}", [yardstick(), "plan", path, queries], ours, times
            )
        )
    report_mean(ratios)


def commands() -> None:
    batches("--commands")


def family() -> None:
    """Each relative's time over rover's, from the least of three runs in which they take turns."""
    for job, write, count in [("batch", write_queries, 1000), ("table", write_points, 200)]:
        ratios: dict[str, list[float]] = {}
        for path in maps():
            given = write(SCRATCH / "given.csv", path, count, random.Random(6))
            robots: dict[str, Command] = {"rover": ["--robot", "rover"], **relatives(SCRATCH, path)}
            rounds = [
                [cpu_ms([PROGRAM, job, path, given, "--threads", "1", *flags])[0] for flags in robots.values()]
                for _ in range(3)
            ]
            rover, *others = (min(times) for times in zip(*rounds))
            for name, own in zip(list(robots)[1:], others):
                ratios.setdefault(name, []).append(own / rover)
        for name, each in ratios.items():
            mean = statistics.geometric_mean(each)
            print(
                f"{job + ', ' + name:44} takes {mean:.2f} times rover's time, and at most {max(each):.2f}", flush=True
            )


def tables() -> None:
    def matrix(text: str) -> str:
        return "".join(",".join(cost or "-1" for cost in row.split(",")[1:]) + "\n" for row in text.splitlines()[1:])

    ratios = []
    for path in maps():
        points = write_points(SCRATCH / "points.csv", path, 200, random.Random(2))
        ours: Command = [PROGRAM, "table", path, points, "--robot", "rover", "--threads", "1"]
        ratios.append(compare(f"table of 200: {path.stem}", [yardstick(), "table", path, points], ours, matrix))
    report_mean(ratios)


def threads() -> None:
    """A job of about a second, since a kernel may take tens of milliseconds to move a new thread to its own core."""
    path = write_scattered(SCRATCH / "scattered.map", 1024)
    points = write_points(SCRATCH / "points.csv", path, 2000, random.Random(3))

    def wall_ms(count: int) -> float:
        start = time.perf_counter()
        command: Command = [PROGRAM, "table", path, points, "--robot", "rover", "--threads", str(count)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return 1000 * (time.perf_counter() - start)

    one, two = medians([(wall_ms(1), wall_ms(2)) for _ in range(5)])
    print(
        f"{'table of 2,000 on 2 threads, wall time':44} {'1 thread':26} {one:10.3f} ms {two:9.3f} ms {one / two:7.1f}x"
    )


def judges() -> None:
    cases = SCRATCH / "cases"
    for problem, text in [("uva314", uva_cases(5_000)), ("zoj3865", superbot_cases(200_000))]:
        cases.write_text(text)
        compare(f"judge {problem}", [yardstick(), problem], [PROGRAM, "judge", problem, "--threads", "1"], str, cases)


def start_up() -> None:
    command: Command = [PROGRAM, "plan", ROOT / "examples/maps/warehouse.map", "--robot", "rover"]
    command += ["--from", "1,1,east", "--to", "38,17"]
    print(f"{'one small plan, start to exit':85} {statistics.median(cpu_ms(command)[0] for _ in range(101)):9.3f} ms")


def in_process() -> None:
    for program, given in [("fields", [warehouse()]), ("blizzards", []), ("reservations", [warehouse()])]:
        sys.stdout.flush()
        subprocess.run([BUILD / "bench" / program, *given], check=True)


def lattices() -> None:
    folder = SCRATCH / "sbpl"
    shutil.copytree(SHARED / "data" / "sbpl", folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    folder.chmod(0o755)
    zipfile.ZipFile(folder / "willow-25mm-inflated-env.zip").extractall(folder)
    _, text = cpu_ms([BUILD / "bench" / "lattices", SHARED / "data" / "expected" / "sbpl.tsv", folder])
    groups: dict[str, list[tuple[float, float]]] = {}
    for row in (line.split("\t") for line in text.splitlines()):
        if row[8] != row[12]:
            sys.exit(f"the answers differ: {row}")
        if row[9] == "yes":
            kind = "short" if row[11] == "short" else "long"
            groups.setdefault(f"{row[0].split('-')[0]}, {kind}", []).append((float(row[10]), float(row[13])))
    for name, times in groups.items():
        peer, own = medians(times)
        print(f"{'lattice: ' + name:44} {'SBPL, as recorded':26} {peer:10.3f} ms {own:9.3f} ms {peer / own:7.1f}x")


PARTS: dict[str, Callable[[], None]] = {
    part.__name__: part for part in (start_up, in_process, threads, batches, commands, tables, family, judges, lattices)
}
NEED_SHARED = {"batches", "commands", "tables", "family", "judges", "lattices"}


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    print(f"{'work':44} {'against':26} {'theirs':>13} {'ours':>12} {'ratio':>8}")
    for name in sys.argv[1:] or PARTS:
        if name in NEED_SHARED and not SHARED.exists():
            print(f"{name}: skipped, since there is no {SHARED}")
        else:
            PARTS[name]()


if __name__ == "__main__":
    main()
