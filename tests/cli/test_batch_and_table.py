import csv
import io
import random

import numpy as np
import pytest

BATCH = "batch room.txt q.csv --robot rover"
HEADER = "from_x,from_y,from_mode,to_x,to_y"
WAREHOUSE = "examples/maps/warehouse.map"


def test_batch_repeats_the_input_and_adds_the_answers(gridhelm, write):
    write("q.csv", f'{HEADER},note\n0,0,east,4,2,"a, ""b"""\n1,1,,0,0,=1+1\n0,0,,9,0,-2.5\n')
    assert gridhelm(BATCH).out == (
        f'{HEADER},note,time,cost,status\n0,0,east,4,2,"a, ""b""",7,7,ok\n'
        "1,1,,0,0,'=1+1,,,start_blocked\n0,0,,9,0,-2.5,,,goal_outside\n"
    )


def test_batch_of_no_rows(gridhelm, write):
    write("q.csv", HEADER)
    assert gridhelm(BATCH).out == f"{HEADER},time,cost,status\n"


def test_answers_before_a_bad_row_are_printed(gridhelm, write):
    write("q.csv", f"{HEADER}\n" + "0,0,east,4,2\n" * 5000 + "0,0,east,four,2\n0,0,east,4,2\n")
    assert gridhelm.refuses(BATCH, "q.csv:5002: to_x is 'four', expected a number").column("time") == ["7"] * 5000


def test_threads_keep_the_order(gridhelm, write):
    pick = random.Random(1).randrange
    rows = (f"{pick(40)},{pick(19)},{'eswn'[pick(4)]},{pick(40)},{pick(19)}\n" for _ in range(9000))
    write("q.csv", f"{HEADER}\n" + "".join(rows))
    one, many = (gridhelm(f"batch {WAREHOUSE} q.csv --robot rover --threads {n}") for n in (1, 3))
    assert one.out == many.out
    assert len(one.rows) == 9000


@pytest.mark.parametrize("text", ["version 1\n0\tmaps/room.map\t5\t3\t0\t0\t4\t2\t6.0\n\n", "0 room.map 0 0 4 2 6,0"])
def test_scenarios(gridhelm, write, text):
    write("a.scen", text)
    assert gridhelm("batch room.txt a.scen --robot octile").out == (
        f"{HEADER},to_mode,published,time,cost,status\n0,0,,4,2,,6.0,6,6,ok\n"
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("0 room.map 3 5 0 0 4 2 6", "made for another map, 'room.map': it is 3 x 5"),
        ("0 hall.map 5 3 1 1 4 2 6", "made for another map, 'hall.map': 1,1 is not free"),
        ("0 room.map 5 3 0 0 4 2", "8 fields, expected 9"),
        ("0 room.map 5 3 0 0 4 2 6 6", "10 fields, expected 9"),
        ("0 room.map 5 3 0 o 4 2 6", "start_y is 'o'"),
    ],
)
def test_broken_scenarios(gridhelm, write, row, message):
    write("a.scen", f"version 1\n{row}\n")
    gridhelm.refuses("batch room.txt a.scen --robot octile", "a.scen:2: ", message)


def test_a_renamed_map_is_only_noted(gridhelm, write):
    write("a.scen", "version 1\n0\tmy hall.map\t5\t3\t0\t0\t4\t2\t6\n")
    assert "names the map 'my hall.map'" in gridhelm("batch room.txt a.scen --robot octile").err


def test_table(gridhelm, write):
    write("p.csv", 'x,y,mode,name\n0,0,east,=1+1\n4,0,,"a,b"\n1,1,,\n')
    table = gridhelm("table room.txt p.csv --robot rover")
    assert table.out == 'name,\'=1+1,"a,b",2\n\'=1+1,0,4,\n"a,b",6,0,\n2,,,\n'
    assert "p.csv:4: point '2' at 1,1 is blocked" in table.err


def test_table_field_and_batch_agree(gridhelm, write):
    points = [(1, 1), (38, 17), (19, 5), (30, 13)]
    write("p.csv", "x,y\n" + "".join(f"{x},{y}\n" for x, y in points))
    write("q.csv", "from_x,from_y,to_x,to_y\n" + "".join(f"{x},{y},38,17\n" for x, y in points))
    robot = "--robot examples/robots/forklift.yaml"
    gridhelm(f"field {WAREHOUSE} {robot} --to 38,17 -o f.npy")
    field = np.load("f.npy")
    assert (field.dtype, field.shape) == (np.float64, (4, 19, 40))
    costs = gridhelm(f"batch {WAREHOUSE} q.csv {robot}").column("cost")
    assert gridhelm(f"table {WAREHOUSE} p.csv {robot}").column("1") == costs
    assert [field[:, y, x].min() for x, y in points] == [float(cost) for cost in costs]


def test_numbers_of_every_length_print_exactly(gridhelm, write):
    times = [0.001, 0.5, 1, 9, 10, 99, 100, 9999, 10000, 10001.25, 999999]
    for time in times:
        write("r.yaml", f"{{modes: [a], commands: [{{name: go, move: [1, 0], time: {time}}}]}}")
        write("line.txt", "." * 300)
        (row,) = csv.reader(io.StringIO(gridhelm("field line.txt --robot r.yaml --from 0,0").out))
        assert row == [f"{x * time:.3f}".rstrip("0").rstrip(".") for x in range(300)]


def test_field_from_with_a_limit_and_a_mode(gridhelm):
    line = "field room.txt --robot rover --from 0,0,east --limit 3"
    assert gridhelm(line).out == "0,1,2,3,\n2,,,,\n3,,,,\n"
    assert gridhelm(f"{line} --mode south").out == "1,2,3,,\n2,,,,\n3,,,,\n"
    gridhelm(f"{line} -o f.npy")
    assert np.load("f.npy")[0, 0].tolist() == [0, 1, 2, 3, np.inf]


def test_field_faults(gridhelm, tmp_path):
    assert "goal_blocked" in gridhelm("field room.txt --robot rover --to 1,1 -o f.npy", status=1).err
    assert "start_outside" in gridhelm("field room.txt --robot rover --from 9,9 -o f.npy", status=1).err
    assert not (tmp_path / "f.npy").exists()
    assert "1,1 is left out" in gridhelm("field room.txt --robot rover --to 1,1 --to 0,0").err
    gridhelm.refuses("field room.txt --robot rover --to 0,0 --from 0,0", "not both")
