"""Spreads a large table over Dask. For a real cluster, give Client its scheduler's address."""

import numpy as np
from distributed import Client, LocalCluster
from numpy.typing import NDArray

import gridhelm


def rows(planner: gridhelm.Planner, starts: NDArray[np.intp], goals: NDArray[np.intp]) -> NDArray[np.float64]:
    return planner.table(starts, goals, threads=1)  # Dask already runs one task on each core.


def spread_table(client: Client, planner: gridhelm.Planner, points: NDArray[np.intp]) -> NDArray[np.float64]:
    # Each worker unpickles the planner once, which prepares the map there; its tasks then share it.
    everywhere, goals = client.scatter([planner, points], broadcast=True)
    parts = [client.submit(rows, everywhere, points[i : i + 64], goals) for i in range(0, len(points), 64)]
    return np.vstack(client.gather(parts))


if __name__ == "__main__":
    depot = gridhelm.load_map("examples/maps/depot.map")
    rover = gridhelm.Planner(depot, gridhelm.Robot.builtin("rover"))
    free_cells = np.argwhere(~np.asarray(depot))[:, ::-1]  # argwhere gives (y, x).
    with (
        LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as dask,
    ):
        table = spread_table(dask, rover, free_cells)
    print(f"{table.shape[0]} x {table.shape[1]} costs; the longest trip takes {table.max():g} s")
