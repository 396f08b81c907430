import subprocess
import sys
from pathlib import Path

import pytest

import gridhelm

ROOT = Path(__file__).resolve().parents[2]


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("examples/*.cpp")))
def test_example_finds_plans_and_agrees_with_its_twin(name, workshop):
    printed = output(ROOT / "build/release/examples" / name)
    assert printed and "inf" not in printed.split()
    if Path(f"examples/{name}.py").exists():
        assert output(sys.executable, f"examples/{name}.py") == printed


def test_dask_recipe_gives_the_local_table_and_prepares_once_per_worker(workshop, monkeypatch):
    import numpy as np
    from distributed import Client, LocalCluster

    monkeypatch.syspath_prepend("examples")
    import dask_table

    def planners_held(dask_worker):
        return sum(isinstance(value, gridhelm.Planner) for value in dask_worker.data.values())

    planner = gridhelm.Planner(gridhelm.load_map("examples/maps/depot.map"), gridhelm.Robot.builtin("rover"))
    points = np.argwhere(~np.asarray(planner.map))[::3, ::-1]
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
        kept = client.scatter(planner, broadcast=True)  # The same key as the recipe's, so that it outlives the call.
        assert np.array_equal(dask_table.spread_table(client, planner, points), planner.table(points))
        assert list(client.run(planners_held).values()) == [1, 1]
        assert kept.status == "finished"
