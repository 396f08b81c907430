import pickle

import numpy as np
import pytest

import gridhelm
from gridhelm import Command, Map, Robot


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda p: p.plan((0, 0, "est"), (1, 0)), gridhelm.InputError, "did you mean 'east'"),
        (lambda p: p.plan((0.5, 0), (1, 0)), ValueError, "Pose.x: expected a whole number, found 0.5"),
        (lambda p: p.plan((0, 2**32), (1, 0)), ValueError, "Pose.y: expected a number from"),
        (lambda p: p.plan((0, 0, 4), (1, 0)), ValueError, "Pose.mode: expected a number from -1 to 3"),
        (lambda p: p.plan((0,), (1, 0)), TypeError, r"expected \(x, y, mode\), found \(0,\)"),
        (lambda p: p.plan("0,0", (1, 0)), TypeError, "found '0,0'"),
        (lambda p: p.plan((0, 0)), TypeError, "a start and a goal"),
        (lambda p: p.plan((0, 0), (1, 0), leave=3), TypeError, "leave"),
        (lambda p: p.plan((0, 0), (1, 0), schedule=[]), TypeError, "expected a Schedule"),
        (lambda p: p.batch([(0, 0)], []), ValueError, "1 starts and 0 goals"),
        (lambda p: p.table(np.array([[0, 0, 4]])), ValueError, "Pose.mode"),
        (lambda p: p.table(np.array([[2**32, 0]])), ValueError, "Pose.x"),
        (lambda p: p.schedule().close(((0, 0), 5, 1)), ValueError, "before"),
        (lambda p: p.map.set_wall((0, 0), "up"), ValueError, "unknown Direction 'up'"),
        (lambda p: p.map.set_weights(np.ones((2, 1))), ValueError, r"\(2, 1\), expected \(1, 2\)"),
        (lambda p: p.robot.body(4), ValueError, "from 0 to 3"),
        (lambda p: Map(np.zeros((2, 2, 3))), ValueError, "height, width"),
        (lambda p: Map([[".", "#"]]), TypeError, "must be numbers"),
        (lambda p: Map(np.ma.masked_equal([[0, 1]], 1)), ValueError, "masked"),
        (lambda p: Map("floor.map"), TypeError, "load_map"),
        (lambda p: Map(gridhelm.limits.map_side + 1, 1), gridhelm.LimitError, "limit"),
        (lambda p: Robot(modes=["a"], commands=[Command("go", time="1")]), TypeError, "Command.time"),
        (lambda p: gridhelm.load_map("no such.map"), FileNotFoundError, "no such.map"),
        (lambda p: gridhelm.parse_map("..\n.\n"), ValueError, ":2:"),
        (lambda p: gridhelm.save_picture("a.jpg", p, p.plan((0, 0), (1, 0))), ValueError, r"\.svg"),
    ],
)
def test_kind_and_message(call, kind, message, planner_on):
    with pytest.raises(kind, match=message):
        call(planner_on(".."))


def test_robot_error_keeps_its_place_through_pickling():
    with pytest.raises(gridhelm.RobotError) as raised:
        Robot(modes=["a"], commands=[Command("go"), Command("stop", time=0)])
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.key, error.command, str(error)) == ("time", 1, str(raised.value))
