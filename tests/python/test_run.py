import numpy as np
import pytest

import gridhelm


@pytest.fixture
def planner():
    blocked = np.random.default_rng(1).random((80, 120)) < 0.15
    return gridhelm.Planner(gridhelm.Map(blocked), gridhelm.Robot.builtin("rover"))


def test_plans_are_those_of_plan_before_and_after_prepare(planner):
    starts, goals = np.random.default_rng(2).integers(0, 80, (2, 40, 2))
    expected = [planner.plan(tuple(start), tuple(goal)) for start, goal in zip(starts, goals)]
    assert planner.plans(starts, goals) == expected
    planner.prepare(threads=1)
    ran = []
    assert planner.plans(starts, goals, stats=ran.append) == expected
    assert [(stats.name, stats.gave_up) for stats in ran] == [("overlay", 0)]
    assert any(expected) and not all(expected)


def test_run_forces_a_search():
    planner = gridhelm.Planner(gridhelm.Map(np.zeros((5, 5))), gridhelm.Robot.builtin("octile"))
    ran = []
    assert planner.answer((0, 0), (4, 0), run=gridhelm.Run(search="sipp", stats=ran.append)).time == 4
    assert ran[-1].name == gridhelm.Search.sipp
    with pytest.raises(gridhelm.InputError, match="'bfs' cannot serve"):
        planner.table([(0, 0)], search="bfs")
    with pytest.raises(ZeroDivisionError):
        planner.table([(0, 0)], stats=lambda _: 1 / 0)
