"""In Python too, a file may have any name, and its text must be UTF-8."""

import os
import pickle

import pytest

import gridhelm

ODD = os.fsdecode(b"B\xfcro")


def test_messages_spell_out_stray_bytes(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"B\\xfcro"):
        gridhelm.load_map(tmp_path / ODD)
    (tmp_path / ODD).write_bytes(b"x,y,from,to,why\n0,0,1,2,ferm\xe9\n")
    with pytest.raises(gridhelm.InputError, match=r"B\\xfcro:2: found '\\xe9', expected UTF-8"):
        gridhelm.load_closures(tmp_path / ODD, gridhelm.parse_map(".."))


def test_a_robot_is_named_after_any_file(tmp_path):
    path = tmp_path / f"{ODD}.mprim"
    path.write_text(
        "resolution_m: 1 numberofangles: 1 totalnumberofprimitives: 1 primID: 0 startangle_c: 0 endpose_c: 1 0 0 "
        "additionalactioncostmult: 1 intermediateposes: 2 0 0 0 1 0 0"
    )
    assert "xfcro" in gridhelm.robot_to_yaml(pickle.loads(pickle.dumps(gridhelm.load_robot(path))))
