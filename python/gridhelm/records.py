"""Plain data, with the fields of the C++ structs in their order. `from` is a keyword, so it is `from_` here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING

from .enums import Cause, Search, Status
from .points import Border, Cell, Closure, Pose, SearchStats, Values

if TYPE_CHECKING:
    from ._core import Plan, Schedule


@dataclass(slots=True)
class Command:
    """One thing that a robot can do. Offsets are (east, south) in cells from its start."""

    name: str
    from_: str = ""
    """The mode before; a robot with one mode need not name it."""
    to: str = ""
    """The mode after. Empty: the same."""
    move: Values = (0, 0)
    time: float = 1
    """Seconds, above zero."""
    penalty: float = 1
    """Cost is time x penalty x the largest weight passed."""
    through: Values | None = None
    """Cells that must be free besides the body at both ends. None: all that the body slides across. Empty: a jump."""
    passes: Values | None = None
    """The cells that the reference point passes, in order. None: those on the straight line."""
    path: Values = ()
    """A curved command's Waypoints, both ends included."""


@dataclass(slots=True)
class Clock:
    """Each time the elapsed time reaches a multiple of `every` seconds, the mode is replaced by its `shift`."""

    every: float = 1
    shift: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Outline:
    """A body's true shape in metres: the footprint, or else a disc round the reference point."""

    radius: float = 0
    footprint: Values = ()


@dataclass(slots=True)
class RobotSpec:
    """A robot as plain data; a robot file holds the same under the same names."""

    name: str = "robot"
    modes: list[str] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    start: str = ""
    """The mode of a start that names none."""
    body: dict[str, Values] = field(default_factory=dict)
    """Cells, by mode; modes not named cover their own cell."""
    waits: list[str] | None = None
    """Modes in which it can stand still. None: all."""
    clock: Clock | None = None
    ticks_per_second: int | None = None
    angles: dict[str, float] = field(default_factory=dict)
    """Degrees anticlockwise from east; compass names need none."""
    radius: float | None = None
    """Metres; in place of `body`."""
    footprint: Values = ()
    """Vertices in metres; in place of `body`."""
    resolution: float | None = None
    """Metres per cell that the commands were made for."""
    outline: Outline | None = None
    """Set by a Planner: the shape that it turned into `body`."""


@dataclass(slots=True)
class RobotOptions:
    """Settings for built-in robots and primitives files, in metres, radians and seconds."""

    period: float | None = None
    """Replaces the clock's `every`."""
    radius: float | None = None
    footprint: Values = ()
    speed: float | None = None
    turn_rate: float | None = None
    turning_radius: float | None = None
    resolution: float | None = None
    reverse: bool = False
    """Also drive backwards."""


@dataclass(slots=True)
class MapOptions:
    """`unknown_free`: on a ROS map, unknown space is free instead of blocked."""

    unknown_free: bool = False


@dataclass(slots=True)
class PlannerOptions:
    """`slowdown`: weights and penalties are real slowness. Needed to combine them with a clock or a schedule."""

    slowdown: bool = False


@dataclass(slots=True)
class Run:
    """How a job is run; no setting changes a cost."""

    threads: int = 0
    """0: all cores. Single queries and single fields use one."""
    progress: Callable[[int, int], bool | None] | None = None
    """Called with (done, total) about 20 times a second. Returning False raises Cancelled."""
    search: Search | str = Search.automatic
    """Forces one search. One that cannot serve the job raises InputError."""
    stats: Callable[[SearchStats], object] | None = None
    """Called at the end of the job, once for each search that ran; `print` will do."""


@dataclass(slots=True)
class Query:
    """From a pose to a goal, or to the nearest of a list of goals."""

    from_: Values
    to: Values = ()
    via: Values = ()
    """Stops, in order."""
    depart: float = 0
    stay: bool = False
    """Arrive only where and when the robot can then remain for ever."""
    schedule: Schedule | None = None


@dataclass(slots=True)
class Answer:
    """A plan without its steps. True if there is a route."""

    status: Status = Status.no_route
    time: float = inf
    """The clock on arrival, in seconds."""
    cost: float = inf
    """What was minimised. Without weights and penalties, `time`."""

    def __bool__(self) -> bool:
        return self.status == Status.ok


@dataclass(slots=True)
class Verdict:
    """What Planner.check found."""

    legal: bool
    step: int | None
    """The first illegal step, from 0. None when the fault lies with the start or with where the plan ends."""
    reason: str
    cell: Cell | None
    """The cell at fault, which `reason` calls "the cell"."""
    replayed: Plan
    """The legal steps, with their true stamps, time and cost."""
    best: Answer
    fastest: bool


@dataclass(slots=True)
class Diagnosis:
    """Why a query has no plan."""

    cause: Cause
    pose: Pose | None
    """The start, stop or goal at fault."""
    cells: list[Cell]
    """What blocks."""
    nearest: Pose | None
    """What would work in place of `pose`."""
    message: str


@dataclass(slots=True)
class Leg:
    """One step of a Trail: the clock and the body at its end, what else it sweeps, and the borders that it crosses."""

    time: float
    body: list[Cell]
    through: list[Cell] = field(default_factory=list)
    crossings: list[Border] = field(default_factory=list)


@dataclass(slots=True)
class Trail:
    """The floor that a plan uses, and when. The first body is held from time 0, and the last for ever."""

    depart: float
    body: list[Cell]
    legs: list[Leg] = field(default_factory=list)


@dataclass(slots=True)
class SavedPlan:
    """What a plan file holds. There is no trail without a route, or where the steps were typed or changed by hand."""

    plan: Plan
    trail: Trail | None = None


@dataclass(slots=True)
class PictureOptions:
    """What a picture shows besides its plan or field."""

    title: str = ""
    """Empty: the robot's name and the outcome."""
    closures: Sequence[Closure] = ()
    others: Sequence[Trail] = ()
    diagnosis: Diagnosis | None = None
    """Why a plan failed. None: it is worked out."""
    starts: Values = ()
    """Marked on a field; a plan has its own."""
    goals: Values = ()
    mode: str = ""
    """The mode of a field to show. Empty: each cell's least cost."""
    caption: str = ""
    """Under the title. Empty: the plan's figures, or the reason for a failure or a verdict."""
