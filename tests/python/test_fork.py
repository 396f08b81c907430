"""Children of fork(), which inherit a planner and none of the threads that were using it."""

import multiprocessing
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

import gridhelm

POINTS = np.random.default_rng(1).integers(60, size=(30, 2))


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
@pytest.mark.parametrize("parent", ["done", "busy"])
def test_a_child_uses_the_planner_of_a_parent_that_runs_threaded_jobs(parent):
    planner = gridhelm.Planner(gridhelm.Map(np.zeros((60, 60), bool)), gridhelm.Robot.builtin("rover"))
    expected = planner.table(POINTS)
    ends = threading.Event()

    def make_tables():
        while parent == "busy" and not ends.is_set():
            planner.table(POINTS)

    def in_child():
        assert np.array_equal(planner.table(POINTS), expected)

    thread = threading.Thread(target=make_tables)
    thread.start()
    try:
        for _ in range(50):
            child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
            child.start()
            child.join(60)
            assert child.exitcode == 0
    finally:
        ends.set()
        thread.join()


def test_the_library_takes_no_lock_for_a_first_use():
    """A child hangs on such a lock too seldom for a test to see. See src/model/fork_safe_mutex.hpp."""
    library = Path(__file__).resolve().parents[2] / "build/release/libgridhelm.a"
    symbols = subprocess.check_output(["nm", "--print-file-name", "--undefined-only", library], text=True).splitlines()
    assert any("pthread_atfork" in line for line in symbols)
    assert [line for line in symbols if "__cxa_guard_acquire" in line or "pthread_once" in line] == []
