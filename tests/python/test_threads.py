"""The GIL, Ctrl-C and progress."""

import signal
import threading

import numpy as np
import pytest

import gridhelm


@pytest.fixture(scope="module")
def planner():
    blocked = np.random.default_rng(1).random((600, 600)) < 0.2
    blocked[0] = blocked[:, -1] = False
    return gridhelm.Planner(gridhelm.Map(blocked), gridhelm.Robot.builtin("rover"))


@pytest.fixture
def endless(planner):
    """A table that takes minutes unless it is stopped."""
    points = np.random.default_rng(2).integers(600, size=(6000, 2))
    return lambda **run: planner.table(points, **run)


def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_job(endless):
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    reports = []
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            endless(progress=lambda done, total: reports.append(done / total))
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert max(reports, default=0) < 0.9


def test_progress_cancels_or_raises(endless):
    with pytest.raises(gridhelm.Cancelled):
        endless(progress=lambda done, total: False)
    with pytest.raises(ZeroDivisionError):
        endless(run=gridhelm.Run(threads=1, progress=lambda done, total: 1 / 0))


def test_a_search_keeps_the_schedule_that_it_began_with(planner):
    schedule = planner.schedule()
    schedule.close(((5, 0), 0, 3))
    query = gridhelm.Query((0, 0, "east"), (599, 599), schedule=schedule)
    expected = planner.answer(query).time
    reports = []

    def close_the_goal(done, total):
        reports.append(done)
        schedule.close(gridhelm.Closure((599, 599)))

    count = 4
    while not reports:  # Until the batch lasts long enough to report.
        answers = planner.batch([query] * count, progress=close_the_goal)
        count *= 4
    assert set(answers.time) == {expected}
    assert not planner.answer((599, 598), (599, 599), schedule=schedule, stay=True)


def test_a_progress_callback_may_use_the_planner(planner):
    points = np.random.default_rng(3).integers(600, size=(20, 2))
    inner = []

    def plan_meanwhile(done, total):
        inner.append(planner.plan((0, 0, "east"), (599, 599)).time)

    while not inner:  # Until the table lasts long enough to report.
        points = np.vstack([points, points[::-1] // 2])
        table = planner.table(points, threads=1, progress=plan_meanwhile)
    assert np.array_equal(table, planner.table(points))
    assert set(inner) == {planner.plan((0, 0, "east"), (599, 599)).time}


def test_ctrl_c_stops_a_batch_that_has_only_one_long_query_left(planner):
    """The calling thread mostly takes the first query, and so runs out of work."""

    def interrupt_the_last(done, total):
        if done == 1:
            signal.raise_signal(signal.SIGINT)

    def tour(laps):
        return gridhelm.Query((0, 0, "east"), (599, 599), via=[(599, 599), (0, 0)] * laps)

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            for laps in (4**power for power in range(1, 8)):  # Until it lasts long enough to report.
                planner.batch([tour(laps), tour(8 * laps)], threads=2, progress=interrupt_the_last)
    finally:
        signal.signal(signal.SIGINT, earlier)
