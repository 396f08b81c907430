"""batch --commands, --search and --stats."""

import random
import re
import resource
from pathlib import Path

import pytest

QUERIES = "from_x,from_y,from_mode,to_x,to_y\n0,0,south,4,2\n4,2,,0,0\n0,0,east,0,0\n0,0,east,1,1\n"


def searches(result):
    return dict(re.findall(r"^stats: (\w+) runs=(\d+) gave_up=\d+ work=\d+$", result.err, re.MULTILINE))


def test_batch_adds_commands_that_check_reads(gridhelm, write):
    write("q.csv", QUERIES)
    write("shut.csv", "x,y,from,to\n0,1,0,2.5\n1,0,0,50\n")
    plain = gridhelm("batch room.txt q.csv --robot rover --commands")
    assert plain.column("commands")[::2] == ["forward x2, left, forward x4", ""]
    assert (plain.rows[3]["status"], plain.rows[3]["commands"]) == ("goal_blocked", "")
    waiting = gridhelm("batch room.txt q.csv --robot rover --commands --closed shut.csv")
    assert "wait 2.5 s" in waiting.rows[0]["commands"]
    for flags, result in [("", plain), ("--closed shut.csv", waiting)]:
        for row, poses in zip(result.rows, ["--from 0,0,south --to 4,2", "--from 4,2 --to 0,0"]):
            verdict = gridhelm(f"check room.txt - --robot rover --json {poses} {flags}", stdin=row["commands"]).json
            assert verdict["fastest"]


def test_commands_stay_text(gridhelm, write):
    write("odd.yaml", "modes: [on]\ncommands:\n  - {name: '=go \"east\"', move: [1, 0]}\n")
    result = gridhelm("batch corridor.txt - --robot odd.yaml --commands", stdin="0,0,4,0\n")
    assert result.column("commands") == ['\'=go "east" x4']


def test_commands_are_the_same_by_any_search_and_on_any_threads(gridhelm, write):
    dice = random.Random(1)
    write("big.txt", "".join("".join(dice.choices(".#", [9, 1], k=400)) + "\n" for _ in range(300)))
    write("q.csv", "".join(",".join(str(dice.randrange(300)) for _ in range(4)) + "\n" for _ in range(300)))
    line = "batch big.txt q.csv --robot rover --commands --stats"
    swept, chosen = gridhelm(line, "--search", "sweep", "--threads", 1), gridhelm(line)
    assert swept.out == chosen.out
    assert "overlay" in searches(chosen)
    assert "overlay" not in searches(swept)


@pytest.mark.parametrize("search", ["sweep", "overlay", "bfs", "sipp"])
def test_a_forced_search_is_the_one_that_runs(gridhelm, search):
    result = gridhelm(f"plan room.txt --robot rover --json --stats --search {search.upper()}")
    assert result.json["time"] == 7
    assert set(searches(result)) - {"heuristic"} == {search}


def test_a_search_that_cannot_serve_is_refused(gridhelm):
    gridhelm.refuses("plan room.txt --robot octile --search bfs", "'bfs' cannot serve")
    gridhelm.refuses("plan room.txt --robot rover --search swep", "--search", "sweep")


def test_a_landmark_that_does_not_fit_in_memory_fails_no_query(gridhelm, write, memory_cap):
    if memory_cap is None or Path(gridhelm.path).name != "gridhelm":
        pytest.skip("needs a program that runs under a small cap")
    wall = "." * 10 + "#" * 1000 + "." * 2990 + "\n"
    write("huge.txt", ("." * 4000 + "\n") * 10 + wall + ("." * 4000 + "\n") * 3989)
    line, queries = "batch huge.txt - --robot rover --threads 1 --stats", "400,9,400,11\n" * 4000
    assert "landmarks" in searches(gridhelm(line, stdin=queries))
    capped = gridhelm(line, stdin=queries, limit=(resource.RLIMIT_AS, 120 << 20))
    assert set(capped.column("time")) == {"786"}
