"""A puzzle robot of one's own: a block, two cells long, that tips over its edges and must end upright."""

import gridhelm
from gridhelm import Command

block = gridhelm.RobotSpec(
    name="block",
    modes=["upright", "flat-x", "flat-y"],
    commands=[
        Command("east", "upright", "flat-x", (1, 0)),
        Command("west", "upright", "flat-x", (-2, 0)),
        Command("south", "upright", "flat-y", (0, 1)),
        Command("north", "upright", "flat-y", (0, -2)),
        Command("east", "flat-x", "upright", (2, 0)),
        Command("west", "flat-x", "upright", (-1, 0)),
        Command("south", "flat-x", "flat-x", (0, 1)),
        Command("north", "flat-x", "flat-x", (0, -1)),
        Command("east", "flat-y", "flat-y", (1, 0)),
        Command("west", "flat-y", "flat-y", (-1, 0)),
        Command("south", "flat-y", "upright", (0, 2)),
        Command("north", "flat-y", "upright", (0, -1)),
    ],
    body={"flat-x": [(0, 0), (1, 0)], "flat-y": [(0, 0), (0, 1)]},
)
board = gridhelm.parse_map("""\
....#######
.......####
..#.......#
#....#.....
######.....
#######...#
""")

planner = gridhelm.Planner(board, gridhelm.Robot(block))
plan = planner.plan((1, 1, "upright"), (8, 4, "upright"))
print(f"{plan.time:g} rolls:", *(step.command for step in plan.steps))
