"""A door is shut for the first 12 of every 20 seconds. Whether to wait or to go round depends on when one leaves."""

import gridhelm

floor = gridhelm.parse_map("""\
.......
...#...
...#...
...#...
.......
""")
planner = gridhelm.Planner(floor, gridhelm.Robot.builtin("rover"))
schedule = planner.schedule()
schedule.close(gridhelm.Closure((3, 0), from_=0, to=12, every=20))

for depart in [0, 5, 12]:
    plan = planner.plan((0, 1, "east"), (6, 1), depart=depart, schedule=schedule)
    by_door = any(step.pose.cell == (3, 0) for step in plan.steps)
    print(f"leaving at {depart}: {'by the door' if by_door else 'round the wall'}, arriving at {plan.time:g}")
