"""Travel times between stations, turns included. Run it from the top folder."""

import gridhelm

names = ["dock", "packing", "charger", "returns"]
stations = [(1, 2, "south"), (54, 23, "east"), (1, 24, "north"), (53, 1, "west")]

planner = gridhelm.Planner(gridhelm.load_map("examples/maps/depot.map"), gridhelm.Robot.builtin("rover"))
for name, row in zip(names, planner.table(stations, stations)):
    print(f"{name}:", *(f"{cost:g}" for cost in row))
