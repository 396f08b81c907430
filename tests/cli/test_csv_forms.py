import pytest

CLOSED = "plan corridor.txt --robot slow.yaml --closed c.csv --json"


@pytest.fixture(autouse=True)
def slow_robot(gridhelm, write):
    write("slow.yaml", "{modes: [a], commands: [{name: go, move: [1, 0], time: 0.5}]}")


@pytest.mark.parametrize(
    "text",
    [
        "x,y,from,to\n1,0,0,2.5\n",
        "\ufeffx,y,from,to\r\n1,0,0,2.5",
        "x,y,from,to\r1,0,0,2.5\r",
        "x,y,from,to\r\r\n1,0,0,2.5\r\r\n",
        "\n\nx,y,from,to\n\n,,,\n1,0,0,2.5\n  \n,,,\n",
        " X , Y ,From, TO \n 1, 0, 0, 2.5 \n",
        "to,from,y,x\n2.5,0,0,1\n",
        ",x,y,why,from,to,,\n0,1,0,cleaning,0,2.5,,\n",
        'x,y,from,to,why\n1,0,0,2.5,"two\nlines, ""quoted"""\n',
        'Doors, hall 3,,\n"exported 2 May"\nx and y are cells; from and to are seconds\n\nx,y,from,to\n1,0,0,2.5\n',
        "sep=;\nx;y;from;to\n1,0;0;0;2,500\n",
        "x\ty\tfrom\tto\tevery\n1\t0\t0\t2,5\t\n",
        "x y  from  to\n1 0  0     2.5\n",
        '"x","y","from","to"\n"1","0","0","2,5"\n',
        "x,y,from,to,every\n1.0,0e0,+0,2.5\n",
        "x,y,from,to\n# the door\n1,0,0,2.5\n# 2,0,0,9\n",
        "# x,y,from,to\n1.000000000000000000e+00,0,0,2.5\n",
        "# x y from to\n1 0 0 2.5\n",
        "x,y,start,end\n1\u00a0,0,0,2.5\n",
        "1,0,0,2.5\n",
        "Doors\n1;0;0;2,5\n",
    ],
)
def test_ordinary_forms_give_the_clean_result(gridhelm, write, text):
    write("c.csv", text)
    assert gridhelm(CLOSED).json["time"] == 4.5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "c.csv:1: the file is empty"),
        ("Doors\nx,y,form,to\n1,0,0,2\n", "c.csv:2: unknown column 'form': did you mean 'from'?"),
        ("x,y,from,to,evry\n1,0,0,2,5\n", "c.csv:1: unknown column 'evry': did you mean 'every'?"),
        ("x,y,from\n1,0,0\n", "c.csv:1: the column 'to' is missing"),
        ("x,y,from,to,x\n1,0,0,2,3\n", "c.csv:1: the column 'x' is given twice"),
        ("x,y,from,to\n1,0,0,2,5\n", "c.csv:2: the row has 5 fields, expected 4"),
        ("x,y,from,to\n#N/A,0,0,2\n", "c.csv:2: x is '#N/A'"),
        ("x,y,from,to\n1.5,0,0,2\n", "c.csv:2: x is 1.5, expected a whole number"),
        ('x,y,from,to\n1,0,0,"2\n1,0,0,3\n', "c.csv:2: a quote opens"),
        ('x,y,from,to\n1,0,0,"2,500"\n', "c.csv:2: to is '2,500', which may be a decimal"),
        ("x;y;from;to\n1;0;0,5;2.500\n", "c.csv:2: to is '2.500', which may be a decimal"),
        ("x;y;from;to\n1;0;0;1,20.5\n", "c.csv:2: to is '1,20.5', expected a number"),
        ('x,y,from,to,why\n1,0,0,2,"a\n2,0,0,3,"b"\n', "c.csv:2: a quote opens"),
        ("x;y;from;to\n1.000;0;0;2\n", "c.csv:2: x is '1.000'"),
        ("l,0,0,2\n1,0,0,2\n", "c.csv:1: "),
        ("x,y,from,to\n".encode("utf-16"), "c.csv:1: found UTF-16"),
        (b"PK\x03\x04\x14\x00", "workbook"),
    ],
)
def test_broken_and_ambiguous_forms_are_named(gridhelm, write, text, message):
    write("c.csv", text)
    gridhelm.refuses(CLOSED, message)


@pytest.mark.parametrize("number", ["1,200.5", "1.200,5", "1 200,5", "1\u00a0200,5"])
def test_thousands_separators_that_can_be_nothing_else(gridhelm, write, number):
    write("c.csv", f"x;y;from;to\n1;0;0;{number}\n")
    assert gridhelm(CLOSED).json["time"] == 1202.5


def test_batch_prints_plain_csv_for_any_form(gridhelm, write):
    write("my été.csv", "Trips\nTo X;To Y;From X;From Y;From Mode;node\n4,0;2;0;0;E;a,b\n")
    assert gridhelm("batch room.txt --robot rover", "my été.csv").out == (
        'To X,To Y,From X,From Y,From Mode,node,time,cost,status\n4.0,2,0,0,E,"a,b",7,7,ok\n'
    )


def test_names_that_look_like_comments(gridhelm, write):
    write("p.csv", "name,x,y,code\n#1,0,0,a\n# 2,4,0,b\n")
    assert gridhelm("table room.txt p.csv --robot rover").column("name") == ["#1", "# 2"]
