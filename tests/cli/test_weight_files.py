import numpy as np
import pytest

PLAN = "plan room.txt --robot rover --from 0,0,east --json --weights"
WEIGHTS = np.array([[1, 1, 3, 1, 1], [1, 1, 1, 1, 1], [1, 1, 9, 1, 1]])


def figures(result):
    return result.json["time"], result.json["cost"]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["f2", "f4", ">f4", "f8", ">f8", "i1", "u1", ">i2", "u2", "i4", "u4", "i8", "u8"])
def test_arrays_of_any_dtype_and_order(gridhelm, dtype, order):
    np.save("w.npy", WEIGHTS.astype(dtype, order=order))
    assert figures(gridhelm(f"{PLAN} w.npy")) == (7, 11)


def test_slowdown_makes_time_equal_cost(gridhelm):
    np.save("w.npy", WEIGHTS)
    assert figures(gridhelm(f"{PLAN} w.npy --slowdown")) == (11, 11)


def test_float32_is_taken_as_written(gridhelm):
    np.save("w.npy", np.full((1, 5), 100.3, "f4"))
    assert gridhelm("plan corridor.txt --robot rover --json --weights w.npy").json["cost"] == 401.2


@pytest.mark.parametrize("order", "CF")
def test_directions_are_east_south_west_north(gridhelm, order):
    lanes = np.ones((4, 3, 5), order=order)
    lanes[0, 0, 2] = np.inf
    lanes[1, 1, 0] = 5
    lanes[2:] = 7
    np.save("w.npy", lanes)
    assert figures(gridhelm(f"{PLAN} w.npy")) == (8, 12)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,1,3,1,1\n1,1,1,1,1\n1,1,9,1,1\n", (7, 11)),
        ("Floor\n1;1;3,0;1;1;\n\n1;1;1;1;1;\n1;1;closed;1;1;", (7, 11)),
        ("1 1 inf 1 1\n1 1 1 1 1\n1 1 1 1 1\n", (8, 8)),
        ("x,y,weight\n2,0,3\n2,2,9\n2,0,2\n", (7, 11)),
        ("x,y,weight,direction\n2,0,Closed,E\n2,2,9,west\n", (8, 8)),
    ],
)
def test_csv(gridhelm, write, text, expected):
    write("w.csv", text)
    assert figures(gridhelm(f"{PLAN} w.csv")) == expected


def test_keep_clear(gridhelm):
    assert gridhelm("plan room.txt --robot rover --keep-clear 1,3 --json").json["cost"] > 7


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (WEIGHTS.T, "shape (5, 3), expected (3, 5)"),
        (np.ones(15), "shape (15,)"),
        (np.float64(1), "shape ()"),
        (np.where(WEIGHTS == 9, 0.5, 1), "x = 2, y = 2 is 0.5"),
        (np.where(WEIGHTS == 3, np.nan, 1), "x = 2, y = 0 is nan"),
        (-WEIGHTS.astype("i1"), "x = 0, y = 0 is -1"),
        (np.stack([WEIGHTS, WEIGHTS, WEIGHTS - 1, WEIGHTS]), "leaving west"),
        (WEIGHTS.astype(complex), "dtype is '<c16'"),
    ],
)
def test_bad_arrays(gridhelm, array, message):
    np.save("w.npy", array)
    gridhelm.refuses(f"{PLAN} w.npy", "w.npy: ", message)


@pytest.mark.parametrize("kept", [0, 6, 9, 40, 140])
def test_cut_arrays(gridhelm, write, tmp_path, kept):
    np.save("w.npy", WEIGHTS)
    write("w.npy", (tmp_path / "w.npy").read_bytes()[:kept])
    gridhelm.refuses(f"{PLAN} w.npy", "w.npy: ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,1,1,1,1\n1,0,1,1,1\n", "w.csv:2: the weight at x = 1, y = 1 is 0"),
        ("1,1,1,1,1\n1,,1,1,1\n", "w.csv:2: a weight is empty"),
        ("1,1,1,1,1\n1,1,1,1,1\n", "w.csv:2: the weights end after 2 rows"),
        ("1,1,1,1,1\n" * 4, "w.csv:4: found another row"),
        ("1,1,1\n" * 5, "w.csv:1: the row has 3 weights"),
        ("x,y,weight\n0,0,heavy\n", "w.csv:2: weight is 'heavy'"),
        ("x,y,weight\n0,3,2\n", "w.csv:2: 0,3 is off the map"),
        ("x,y,weight,direction\n0,0,2,nort\n", "w.csv:2: unknown direction 'nort': did you mean 'north'?"),
    ],
)
def test_bad_csv(gridhelm, write, text, message):
    write("w.csv", text)
    gridhelm.refuses(f"{PLAN} w.csv", message)
