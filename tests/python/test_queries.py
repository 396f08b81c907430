import math

import numpy as np
import pytest

import gridhelm
from gridhelm import CellChange, Closure, Command, Query, Status


def test_main_job(tmp_path):
    path = tmp_path / "flöor plan.txt"
    path.write_text("...\n...\n")
    plan = gridhelm.Planner(gridhelm.load_map(path), gridhelm.Robot.builtin("rover")).plan((0, 0, "east"), (2, 1))
    assert plan and plan.status == "ok" and plan.status is Status.ok
    assert (plan.time, plan.cost, plan.start) == (4, 4, (0, 0, "east"))
    assert [step.command for step in plan.steps] == ["forward", "forward", "right", "forward"]
    assert (plan.steps[-1].pose, plan.steps[-1].time) == ((2, 1, "south"), 4)


@pytest.mark.parametrize(
    "start", [(0, 0, "E"), [0, 0, "east"], gridhelm.Pose(0, 0, "east"), np.zeros(3, np.uint8), (0.0, np.int64(0), 0)]
)
def test_forms_of_a_pose(start, planner_on):
    assert planner_on("... ...").plan(start, np.array([2, 1])).time == 4


def test_failures_are_results(planner_on):
    planner = planner_on(".#.")
    plans = [planner.plan((0, 0), goal) for goal in [(2, 0), (1, 0), (-1, 0)]]
    assert [plan.status for plan in plans] == ["no_route", "goal_blocked", "goal_outside"]
    assert not any(plans) and plans[0].time == gridhelm.never and plans[0].steps == []
    diagnosis = gridhelm.diagnose(planner, Query((0, 0), (2, 0)), plans[0].status)
    assert (diagnosis.cause, diagnosis.cells) == ("walled_off", [(1, 0)])


def test_goals_stops_and_departure(planner_on):
    planner = planner_on(".....")
    assert planner.plan((1, 0, "east"), [(0, 0), (3, 0)]).steps[-1].x == 3
    assert planner.plan((1, 0, "east"), (0, 0), via=[(2, 0)], depart=10).time == 15
    assert planner.plan(Query((1, 0, "east"), (0, 0)), depart=1).time == 4
    assert planner.answer((1, 0, "east"), (0, 0)) == gridhelm.Answer(Status.ok, 3, 3)


def test_batch_table_and_field_agree_with_single_plans(planner_on):
    random = np.random.default_rng(5)
    planner = planner_on(gridhelm.Map(random.random((30, 70)) < 0.25))
    starts = random.integers([70, 30, 4], size=(40, 3))
    goals = random.integers([70, 30], size=(40, 2))
    plans = [planner.plan(start, goal) for start, goal in zip(starts, goals)]
    times = [plan.time for plan in plans]
    assert 5 < sum(map(bool, plans)) < 40

    answers = planner.batch(starts, goals, threads=2)
    assert answers.time.tolist() == answers.cost.tolist() == times
    assert answers.status.tolist() == [plan.status for plan in plans]
    assert (answers.status == Status.ok).tolist() == [bool(answer) for answer in answers] == list(map(bool, plans))
    assert list(answers[3:5]) == [answers[3], answers[4]]
    assert planner.batch(starts.astype(np.int16), np.asfortranarray(goals)).time.tolist() == times
    assert planner.batch(starts[::-1], [[goal, goal] for goal in goals[::-1]]).time.tolist() == times[::-1]
    assert planner.batch(map(Query, starts, goals)).time.tolist() == times
    assert planner.batch(zip(starts.tolist(), goals.tolist())).time.tolist() == times
    assert planner.table(starts, goals[:7]).diagonal().tolist() == times[:7]
    assert planner.table(starts).shape == (40, 40)
    for (x, y, mode), goal, plan in zip(starts, goals, plans):
        if plan:
            assert np.asarray(planner.field_to(goal))[mode, y, x] == plan.time
            assert planner.field_from((x, y, mode)).cost(goal) == plan.time


def test_empty_jobs(planner_on):
    planner = planner_on("..")
    assert len(planner.batch([])) == len(planner.batch(np.empty((0, 2)), np.empty((0, 2)))) == 0
    assert planner.table([], [(0, 0)]).shape == (0, 1)


def test_ticks_are_read_only_views_that_outlive_their_field(planner_on):
    planner = planner_on("..# ...")
    field = planner.field_to((0, 0))
    ticks = field.ticks()
    assert np.shares_memory(ticks, field.ticks()) and not ticks.flags.writeable
    assert field.next((1, 0, "west")).command == "forward" and field.next((0, 0, "west")) is None
    assert planner.field_to((0, 0), limit=2).cost((2, 1)) == math.inf
    del field
    assert ticks.shape == (4, 2, 3) and ticks[2, 0].tolist() == [0, 1, 65535]

    fields = planner.fields_to([(0, 0), (2, 1)])
    assert fields.ticks().shape == (fields.goal_count, fields.state_count) == (2, 20)
    assert fields.ticks()[1, fields.columns()[0, 1, 0]] == fields.cost(1, (0, 1, "east")) == 2
    assert fields.columns()[0, 0, 2] == -1


def test_changed_leaves_the_first_planner(planner_on):
    planner = planner_on("...")
    assert not planner.changed([CellChange((1, 0), blocked=True)]).plan((0, 0), (2, 0))
    assert planner.changed([CellChange((1, 0), weight=3)]).plan((0, 0), (2, 0)).cost == 6
    planner.map.set_blocked((1, 0))
    assert planner.plan((0, 0), (2, 0)).time == 2


def test_check_sees_edits_to_a_plan(planner_on):
    planner = planner_on("... ...")
    plan = planner.plan((0, 0, "east"), (2, 1))
    assert planner.check(plan).fastest
    del plan.steps[0]
    assert not planner.check(plan).legal
    verdict = planner.check([gridhelm.Instruction("wait", 2), "forward"], Query((0, 0, "east")))
    assert (verdict.legal, verdict.fastest, verdict.replayed.time, verdict.best.time) == (True, False, 3, 1)


def test_schedule(planner_on):
    planner = planner_on("...")
    schedule = planner.schedule()
    assert schedule.empty()
    schedule.close(Closure((1, 0), 0, 4))
    once = planner.plan((0, 0, "east"), (2, 0), schedule=schedule)
    assert once.time > 4 and planner.check(once, schedule).fastest
    schedule.close([((1, 0), 4, 6), Closure((1, 0), 6, 9)])
    assert planner.batch([Query((0, 0, "east"), (2, 0), schedule=schedule)]).time[0] == once.time + 5

    parked = planner.plan((1, 0, "east"), (1, 0))
    for reserved in [(parked, planner.robot), (gridhelm.trail_of(parked, planner.robot), "lorr")]:
        ticket = schedule.reserve(*reserved)
        assert not planner.plan((0, 0), (2, 0), schedule=schedule)
        schedule.release(ticket)
        assert planner.plan((0, 0), (2, 0), schedule=schedule)


def test_robot_from_code(planner_on):
    east = gridhelm.RobotSpec(commands=[Command("go", move=(1, 0), time=0.5)])
    east.commands.append(Command("right", to="south", time=2))
    robot = gridhelm.Robot(gridhelm.rotate_to_four_headings(east))
    assert planner_on("... ...", robot).plan((0, 0, "east"), (2, 1)).time == 3.5
    assert gridhelm.parse_robot(gridhelm.robot_to_yaml(robot)).commands == robot.commands
    assert (robot.angle("north"), robot.body(0), robot.can_wait("E")) == (math.pi / 2, [(0, 0)], True)

    superbot = gridhelm.Robot.builtin("superbot", period=3)
    assert superbot.spec == gridhelm.load_robot("superbot", gridhelm.RobotOptions(period=3)).spec
    assert (superbot.spec.clock.every, superbot.modes[superbot.shifted("left")]) == (3, "down")


def test_files(planner_on, tmp_path):
    planner = planner_on("... ...")
    plan = planner.plan((0, 0, "east"), (2, 1))
    gridhelm.save_plan(tmp_path / "plan.json", plan, planner.map, planner.robot)
    saved = gridhelm.load_plan(tmp_path / "plan.json")
    assert planner.check(saved.plan).fastest and saved.trail == gridhelm.trail_of(plan, planner.robot)

    field = planner.field_to((0, 0))
    gridhelm.save_field(tmp_path / "field.npy", field)
    assert np.array_equal(np.load(tmp_path / "field.npy"), field.costs())
    (tmp_path / "closed.csv").write_text("x,y,from,to\n1,0,2,\n")
    assert gridhelm.load_closures(tmp_path / "closed.csv", planner.map) == [Closure((1, 0), 2)]


def test_metres(planner_on):
    floor = gridhelm.Map(np.zeros((4, 6)), frame=gridhelm.Frame(resolution=0.5, x=10, y=20))
    robot = planner_on(floor).robot
    snapped = gridhelm.snap(floor, robot, (10.6, 20.1, 1.5))
    assert snapped.pose == (1, 3, "north") == gridhelm.from_indices(floor, robot, (1, 0, "north"))
    assert gridhelm.to_metres(floor, robot, snapped.pose) == snapped.snapped == (10.75, 20.25, math.pi / 2)
    assert len(gridhelm.goals_within(floor, robot, (11.25, 21.25, 0), gridhelm.Tolerance(0.5))) == 5
