import json
import os
import pty
import resource
import signal
import struct
import subprocess
from pathlib import Path

import pytest

FIELD = "field examples/maps/warehouse.map --robot rover --to 1,1"
HOME = {"x": 0, "y": 0, "mode": "a"}


def npy(shape):
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header


def alias_bomb():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else 'x'] * 9)}]" for n in range(12)]
    return "\n".join(levels)


OVERSIZED = {
    "map side": ("plan f --robot rover", "type octile\nheight 2000000000\nwidth 9\nmap\n", "limit"),
    "map rows": ("plan f --robot rover", "type octile\nheight 32768\nwidth 32768\nmap\n", "ends after 0 rows"),
    "short header": ("plan f --robot rover", "99999,99999\n", "limit"),
    "grid": ("plan f --robot rover", "." * 40000, "limit"),
    "array": ("plan room.txt --robot rover --weights f", npy((2000000000, 2000000000)), "expected"),
    "uva size": ("judge uva314 f", "2000000000 2000000000\n", "limit"),
    "uva rows": ("judge uva314 f", "32768 32768\n0 0", "32768"),
    "zoj count": ("judge zoj3865 f", "2000000000\n32768 32768 1\n", "ends here"),
    "aliases": ("robots f", alias_bomb(), "aliases expand past the limit"),
    "map aliases": ("plan f --robot rover", "image: a\n" + alias_bomb(), "aliases expand past the limit"),
    "alias loop": ("robots f", "&a [*a]", "alias refers"),
    "brackets": ("robots f", "[" * 1_000_000, "nest past the limit"),
    "dashes": ("robots f", "- " * 100_000, "nest past the limit"),
    "modes": ("robots f", f"{{modes: {list(range(2000))}, commands: []}}", "1024"),
    "commands": ("robots f", f"{{modes: {list(range(1000))}, commands: [{'{name: a},' * 99}]}}", "limit"),
    "trail": (
        "plan room.txt --robot rover --avoid f",
        json.dumps(
            {"start": HOME, "steps": [], "trail": [{"mode": "a", "move": [0, 0], "body": [[0, 0, 32768]] * 999}]}
        ),
        "limit",
    ),
}


@pytest.mark.parametrize("case", OVERSIZED)
def test_oversized_input_is_refused_within_2_gb(gridhelm, write, memory_cap, case):
    line, contents, message = OVERSIZED[case]
    write("f", contents)
    gridhelm.refuses(line, "error: f:", message, limit=memory_cap)


def test_a_file_appears_whole_or_not_at_all(gridhelm, write):
    write("f.npy", "old")
    before = sorted(os.listdir())
    gridhelm.refuses(f"{FIELD} -o f.npy", "f.npy: cannot write", limit=(resource.RLIMIT_FSIZE, 1000))
    assert (sorted(os.listdir()), Path("f.npy").read_text()) == (before, "old")
    gridhelm.refuses(f"{FIELD} -o nowhere/f.npy", "nowhere/f.npy: cannot write: No such file")


def test_a_link_is_written_through(gridhelm, write):
    write("f.npy", "old")
    os.symlink("f.npy", "link.npy")
    gridhelm(f"{FIELD} -o link.npy")
    assert Path("link.npy").is_symlink()
    assert Path("f.npy").read_bytes().startswith(b"\x93NUMPY")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error(gridhelm):
    with open("/dev/full", "w") as full:
        done = subprocess.run(gridhelm.command(FIELD), stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "error: <stdout>: cannot write: No space left on device\n")


def test_a_closed_pipe_ends_quietly(gridhelm):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(gridhelm.command(FIELD), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("line", "first", "question", "answer"),
    [
        ("batch room.txt - --robot rover", "", "0,0,east,4,2\n", "0,0,east,4,2,,7,7,ok\n"),
        ("judge uva314", "", "2 2\n0 0\n0 0\n1 1 1 1 east\n", "0\n"),
        ("judge zoj3865", "99\n", "1 2 9\n$@\n", "1\n"),
    ],
)
def test_answers_stream_and_ctrl_c_stops_it(gridhelm, line, first, question, answer):
    with subprocess.Popen(gridhelm.command(line), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write(first)
        for _ in range(10):
            process.stdin.write(question)
            process.stdin.flush()
            reply = process.stdout.readline()
            assert (process.stdout.readline() if reply.startswith("from_x") else reply) == answer
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT


def test_progress_shows_on_a_terminal(gridhelm):
    screen, terminal = pty.openpty()
    os.set_blocking(screen, False)
    command = gridhelm.command("batch room.txt - --robot rover")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=terminal) as process:
        shown = None
        with open(screen, "rb", buffering=0) as display:
            for _ in range(100_000):
                process.stdin.write(b"0,0,4,2\n" * 1000)
                if shown := display.read(100):
                    break
    os.close(terminal)
    assert b" queries" in shown
