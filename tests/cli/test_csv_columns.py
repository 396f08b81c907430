"""Units are converted or refused, and no column that could change an answer is dropped."""

import pytest

DOOR = "plan corridor.txt --robot rover --from 0,0,e --depart 125 --closed c.csv --json"
POINTS = "table corridor.txt - --robot rover"
METRES = "table floor.yaml - --robot rover --radius 0"
BATCH = "batch corridor.txt - --robot rover"
TRIP = "from_x,from_y,from_mode,to_x,to_y"


@pytest.mark.parametrize(
    "text",
    [
        "x,y,from,to,Period (s)\n2,0,0,30,120\n",
        "x,y,from,to,every [sec]\n2,0,0,30,120\n",
        "x,y,from,to,period_min\n2,0,0,30,2\n",
        "x,y,from,to,Interval in minutes\n2,0,0,30,2\n",
        "x,y,from,to,cycle time/ms\n2,0,0,30,120000\n",
        "x (cells),y (cells),startMs,endMs,periodMs\n2,0,0,30000,120000\n",
        "x;y;From (in min);To (in min);Every (µs)\n2;0;0;0,5;120000000\n",
        "x y from (h) to (min) every (in seconds)\n2 0 0 0.5 120\n",
        "door_id,x,y,from,to,every,crew\n7,2,0,0,30,120,4\n",
    ],
)
def test_times_in_any_unit(gridhelm, write, text):
    write("c.csv", text)
    assert gridhelm(DOOR).json["time"] == 153  # Closed from 120 s to 150 s, and then three steps.


@pytest.mark.parametrize(
    ("header", "value", "message"),
    [
        ("from,to,every (shifts)", "2", "the unit of the column 'every (shifts)'"),
        ("from,to,period_m", "2", "the unit of the column 'period_m'"),
        ("from,to,every (秒)", "2", "the unit of the column 'every (秒)'"),
        ("from,to (min),every", "2", "'to (min)' has a unit and 'from' has none"),
        ("from,to,Takt", "120", "'Takt' is not read, but its values would fit 'every'"),
        ("from,to,T (s)", "120", "'T (s)' is not read"),
        ("from,to,door cycle", "2 min", "'door cycle' is not read"),
        ("from,to,every,repeat", "120,3", "given twice, as 'every' and 'repeat'"),
        ("from,to,direction", "west", "'direction' cannot be honoured"),
    ],
)
def test_doubtful_closures_are_refused_by_name(gridhelm, write, header, value, message):
    write("c.csv", f"Doors\nx,y,{header}\n2,0,0,30,{value}\n")
    gridhelm.refuses(DOOR, "c.csv:2: ", message)


@pytest.mark.parametrize("name", ["notes", "id", "Door No.", "width (m)", "Takt note", "direction note"])
def test_plain_columns_pass(gridhelm, write, name):
    write("c.csv", f"x,y,from,to,{name}\n2,0,0,30,120\n")
    assert gridhelm(DOOR).json["time"] == 129


@pytest.mark.parametrize("name", ["orientation", "Facing", "dir", "heading (N/E/S/W)"])
def test_other_names_for_a_heading(gridhelm, name):
    assert gridhelm(POINTS, stdin=f"x,y,{name}\n0,0,west\n4,0,W\n").column("1") == ["8", "0"]


@pytest.mark.parametrize(
    ("values", "status"), [("west wset west", 2), ("- n/a N", 2), ("D E F", 0), ("north dock yard", 0), ("1 2 3", 0)]
)
def test_most_values_decide_whether_a_column_holds_headings(gridhelm, values, status):
    rows = "".join(f"{x},0,{value}\n" for x, value in enumerate(values.split()))
    result = gridhelm(POINTS, stdin="x,y,Seite\n" + rows, status=status)
    assert ("'Seite' is not read, but its values would fit 'mode'" in result.err) == (status == 2)
    gridhelm("table corridor.txt - --robot octile", stdin="x,y,Seite\n" + rows)


def test_text_has_no_unit(gridhelm):
    assert gridhelm(POINTS, stdin="x,y,station_index\n0,0,7\n").column("name") == ["0"]
    assert gridhelm(POINTS, stdin="x,y,Station (short)\n0,0,A\n").column("name") == ["A"]


def test_a_second_name_may_repeat_a_column_but_not_stand_in_for_it(gridhelm):
    assert gridhelm(POINTS, stdin="x,y,yaw,mode\n0,0,3.14,west\n4,0,3.14,west\n").column("1") == ["8", "0"]
    gridhelm.refuses(POINTS, "'heading' is not read", stdin="x,y,mode,heading\n0,0,,west\n")


@pytest.mark.parametrize(
    "text",
    [
        "x_m,y_m,yaw_rad\n-0.55,0.55,3.14\n0.45,0.55,3.14\n",
        "X [mm],Y [mm],Yaw [deg]\n-550,550,180\n450,550,-180\n",
        "x (cm);y (cm);theta (°)\n-55;55;179,5\n45;55;west\n",
        "x in inches,y in feet,heading°\n-21.6,1.8,180\n17.7,1.8,180\n",
        ",id,x,y,z,angle in degrees\n0,1,-0.55,0.55,0,180\n1,2,0.45,0.55,0,180\n",
    ],
)
def test_lengths_and_angles_in_any_unit(gridhelm, floor, text):
    assert gridhelm(METRES, stdin=text).column("1") == ["14", "0"]


@pytest.mark.parametrize(
    ("line", "text", "message"),
    [
        (METRES, "x,y,w\n0,0,1.57\n", "'w' is not read"),
        (METRES, "x,y,yaw\n0,0,90\n", ":2: the yaw is '90', expected radians"),
        (METRES, "x,y,yaw (deg cw)\n0,0,90\n", "'yaw (deg cw)' does not fit"),
        (METRES, "x (mm);y (mm)\n1.000;0\n", ":2: x is '1.000'"),
        (METRES, "x,y,yaw_rad,yaw_deg\n0,0,0,0\n", "given twice"),
        (METRES, "x (cells),y (cells)\n0,0\n", "'x (cells)' does not fit"),
        (METRES + " --cells", "x_m,y_m\n0,0\n", "'x_m' does not fit"),
        (POINTS, "x,y,yaw_deg\n0,0,90\n", "'yaw_deg' does not fit"),
        (POINTS, "x,y,bearing\n0,0,90\n", "'bearing' is not read"),
        (BATCH, "from_x,from_y,to_x,to_y,arrive\n0,0,4,0,west\n", "'arrive' is not read"),
        (BATCH, f"{TRIP},via_x,via_y\n0,0,e,4,0,2,0\n", "'via_x' cannot be honoured"),
        (BATCH, f"{TRIP},release (s)\n0,0,e,4,0,9\n", "would fit 'depart'"),
        (BATCH, f"{TRIP},depart\n0,0,e,4,0,-1\n", ":2: depart is '-1', expected 0 to"),
    ],
)
def test_doubtful_points_and_queries_are_refused_before_any_answer(gridhelm, floor, line, text, message):
    assert gridhelm.refuses(line, message, stdin=text).out == ""


def test_weights_follow_the_same_rules(gridhelm, floor, write):
    line = "plan floor.yaml --robot rover --radius 0 --from -0.55,-0.55,0 --to -0.45,-0.55 --weights w.csv --json"
    write("w.csv", "x_cm,y_cm,weight,facing\n-55,-55,3,east\n-55,-55,9,west\n")
    assert gridhelm(line).json["cost"] == 3
    for column, value in [("lane", "west"), ("until", "9")]:
        write("w.csv", f"x,y,weight,{column}\n0,0,3,{value}\n")
        gridhelm.refuses(line, f"w.csv:1: the column '{column}'")


def test_batch_honours_each_departure(gridhelm, write):
    write("c.csv", "x,y,from,to\n2,0,60,90\n")
    rows = f"{TRIP},Departure (min)\n0,0,e,4,0,0\n0,0,e,4,0,1\n0,0,e,4,0,\n"
    assert gridhelm(f"{BATCH} --closed c.csv --depart 100", stdin=rows).column("time") == ["4", "93", "104"]
    assert gridhelm(BATCH, stdin="0,0,e,4,0,,7\n").column("time") == ["11"]


def test_unknown_numbers_in_queries_are_refused_only_where_the_clock_matters(gridhelm, write):
    write("c.csv", "x,y,from,to\n2,0,60,90\n")
    rows = f"{TRIP},t0\n0,0,e,4,0,60\n"
    assert gridhelm(BATCH, stdin=rows).column("time") == ["4"]
    gridhelm.refuses(f"{BATCH} --closed c.csv", "'t0' is not read, but its values would fit 'depart'", stdin=rows)
    answered = gridhelm(BATCH, stdin=f"{TRIP}\n0,0,e,4,0\n").out
    assert gridhelm(f"{BATCH} --closed c.csv", stdin=answered).column("time") == ["4"]
