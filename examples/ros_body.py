"""A cart, 0.7 by 0.44 m, crosses a ROS map. Poses are metres and radians. Run it from the top folder."""

import gridhelm

footprint = [(0.45, 0.22), (0.45, -0.22), (-0.25, -0.22), (-0.25, 0.22)]
cart = gridhelm.Robot.builtin("diff-drive", footprint=footprint, speed=0.5)
planner = gridhelm.Planner(gridhelm.load_map("examples/maps/office.yaml"), cart)
start, goal = (gridhelm.snap(planner.map, planner.robot, pose).pose for pose in [(1, 1, 0), (11, 6, 1.57)])

plan = planner.plan(start, goal)
path = gridhelm.path_poses(planner.map, planner.robot, plan)
print(f"{plan.time:g} s, {len(path)} poses, ending at {path[-1].x:g}, {path[-1].y:g}")
gridhelm.save_picture("office.svg", planner, plan)
