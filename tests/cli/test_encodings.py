"""Input that is not UTF-8 is refused with its line. The fixture decodes all output and messages strictly."""

import os

import pytest

ODD = os.fsdecode(b"B\xfcro")
ROVER = "--robot rover"


@pytest.mark.parametrize(
    ("name", "line", "text"),
    [
        ("a.csv", f"table room.txt a.csv {ROVER}", "name,x,y\na,0,0\nCafé,4,0\n"),
        ("a.csv", f"batch room.txt a.csv {ROVER}", "from_x,from_y,to_x,to_y,why\r\n0,0,4,0,a\r\n0,0,4,0,é"),
        ("a.csv", f"plan room.txt {ROVER} --closed a.csv", "x,y,from,to\n1,0,0,2\n# fermé\n"),
        ("a.csv", f"plan room.txt {ROVER} --weights a.csv", "x,y,weight,why\n1,0,2,\n2,0,2,mouillé\n"),
        ("a.scen", f"batch room.txt a.scen {ROVER}", "version 1\n\n0 café.map 5 3 0 0 4 0 4\n"),
        ("a.txt", f"plan a.txt {ROVER}", "S..\n...\n.éG\n"),
        ("a.yaml", f"plan a.yaml {ROVER}", "image: a.pgm\nresolution: 1\n# étage\n"),
        ("a.cfg", f"plan a.cfg {ROVER}", "discretization(cells): 1 1\nobsthresh: 1\né\n"),
        ("a.yaml", "robots a.yaml", "modes: [a]\ncommands: [{name: go, move: [1, 0]}]\nname: André\n"),
        ("a.mprim", "robots a.mprim", "resolution_m: 0.1\n\né\n"),
        ("a.json", f"check room.txt a.json {ROVER}", '{"steps":\n[\n{"command": "é"}]}'),
        ("a.plan", f"check room.txt a.plan {ROVER}", "forward\nforward\nleft # à gauche\n"),
        ("a.in", "judge zoj3865 a.in", "1\n1 3 1\n@é$\n"),
    ],
)
def test_every_reader_names_the_line_and_the_encoding(gridhelm, write, name, line, text):
    write(name, text.encode("cp1252"))
    gridhelm.refuses(line, f"{name}:3: found '\\xe", "expected UTF-8", "Windows-1252")


@pytest.mark.parametrize("bad", [b"\xc3", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\x80"])
def test_a_long_stream_is_answered_up_to_its_bad_row(gridhelm, write, bad):
    write("q.csv", b"from_x,from_y,to_x,to_y,why\n" + b"0,0,4,0,a\n" * 20_000 + b"0,0,4,0," + bad)
    assert len(gridhelm.refuses(f"batch room.txt q.csv {ROVER}", "q.csv:20002: ", "UTF-8").rows) == 20_000


@pytest.mark.parametrize("shift", ["", "a", "ab"])
def test_characters_are_never_cut(gridhelm, write, shift):
    name = shift + "倉" * 100
    write("q.csv", "from_x,from_y,to_x,to_y,why\n" + f"0,0,4,0,{name}\n" * 1000)
    assert gridhelm(f"batch room.txt q.csv {ROVER}").column("why") == [name] * 1000
    write("wide.txt", name * 20)
    write("r.yaml", f"modes: [a]\nbody: {{{name}: [[0, x]]}}\ncommands: [{{name: go, move: [1, 0]}}]")
    write("p.json", '{"steps": "' + name)
    for line in [
        f"plan room.txt {ROVER} --from 0,0,{name}",
        f"plan room.txt {ROVER} --depart {name}",
        f"plan room.txt {ROVER} --{name}",
        f"plan wide.txt {ROVER}",
        f"check room.txt p.json {ROVER}",
        f"check room.txt {name[:40]} {ROVER}",
        "robots r.yaml",
    ]:
        message = gridhelm.refuses(line).err
        assert "\\x" not in message and "UTF-8" not in message


@pytest.mark.parametrize(
    "line",
    [
        ODD,
        f"plan {ODD} {ROVER}",
        f"plan room.txt --robot {ODD}",
        f"plan room.txt {ROVER} --from 0,0,{ODD}",
        f"plan room.txt {ROVER} --picture {ODD}",
        f"plan room.txt {ROVER} {ODD}",
        f"plan room.txt {ROVER} --{ODD}",
        f"judge {ODD}",
    ],
)
def test_arguments_are_spelt_out(gridhelm, line):
    gridhelm.refuses(line, "B\\xfcro")


def test_files_may_have_any_name(gridhelm, write):
    write(ODD + ".txt", "S.G\n")
    write(
        ODD + ".mprim",
        "resolution_m: 1\nnumberofangles: 1\ntotalnumberofprimitives: 1\nprimID: 0\nstartangle_c: 0\n"
        "endpose_c: 1 0 0\nadditionalactioncostmult: 1\nintermediateposes: 2\n0 0 0\n1 0 0\n",
    )
    assert gridhelm(f"plan {ODD}.txt --robot {ODD}.mprim --json").json["robot"] == "B\\xfcro"
    assert "xfcro" in gridhelm(f"robots {ODD}.mprim").out


def test_bytes_of_binary_files_and_of_yaml_escapes(gridhelm, floor, write):
    write("floor.pgm", b"\xff\xd8\xff\xe0\x00\x10JFIF")
    gridhelm.refuses(f"plan floor.yaml {ROVER}", "'\\xff\\xd8'")
    write("r.yaml", 'modes: [a]\nname: "a\\_b"\ncommands: [{name: go, move: [1, 0]}]')
    gridhelm.refuses("robots r.yaml", "r.yaml:2: ")
    write("r.yaml", 'name: "\\é"')
    gridhelm.refuses("robots r.yaml", "r.yaml:1: ")
