"""Small values. They are tuples, and a plain tuple serves wherever one is expected.

The compiled module reads and writes these, and those of `records`, by the order of their fields.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from .enums import Direction


class _Array(Protocol):
    def __array__(self) -> Any: ...


Values: TypeAlias = Sequence[Any] | _Array
"""The fields of a named tuple in order, such as `(3, 4, "east")` for a Pose, or a list of such."""


class Cell(NamedTuple):
    """A cell or an offset, as the map is drawn: x grows eastwards, y southwards."""

    x: int
    y: int


class Pose(NamedTuple):
    """A cell and a mode. An empty mode means any; for a start, the robot's `start` if it has one."""

    x: int
    y: int
    mode: str = ""

    @property
    def cell(self) -> Cell:
        return Cell(self.x, self.y)


class Border(NamedTuple):
    """The side of `cell` that faces `direction`."""

    cell: Cell
    direction: Direction


class Step(NamedTuple):
    """A command, with the state and the clock at its end. A wait of any length is named "wait"."""

    command: str
    x: int
    y: int
    mode: str = ""
    time: float = 0
    index: int = -1  # type: ignore[assignment]  # C++'s name hides tuple.index.
    """Into Robot.commands; -1 for a wait, or where it is not known."""

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.mode)


class Instruction(NamedTuple):
    """One entry of a list of commands to check; a bare name serves too. `wait` makes it a wait of so many seconds."""

    command: str
    wait: float | None = None


class Closure(NamedTuple):
    """A cell that is closed at every moment from `from_` to `to`, both included, and again each `every` seconds."""

    cell: tuple[int, int]
    from_: float = 0
    to: float = float("inf")
    every: float | None = None


class CellChange(NamedTuple):
    """What to change in one cell; None leaves it as it is."""

    cell: tuple[int, int]
    blocked: bool | None = None
    weight: float | None = None


class Waypoint(NamedTuple):
    """A pose on a command's way: cells east and south of its first cell's centre, and radians anticlockwise."""

    x: float
    y: float
    angle: float = 0


class Vertex(NamedTuple):
    """A corner of a footprint: metres forward of the reference point, and to its left."""

    x: float
    y: float


class Frame(NamedTuple):
    """Places a map in the world, with y up: metres per cell, and the pose of the map's lower-left corner."""

    resolution: float = 1
    x: float = 0
    y: float = 0
    yaw: float = 0


class MapHints(NamedTuple):
    """What a map's file says besides its cells. Units are metres, radians and seconds."""

    true_to_scale: bool = False
    """Obstacles have their own size, so a Planner refuses a robot whose size is not given."""
    inflated: bool = False
    """Obstacles were grown by the robot's size, so a robot without a body is a point."""
    closed_by: str = ""
    speed: float | None = None
    turn_rate: float | None = None
    start_angle: float | None = None
    goal_angle: float | None = None


class SearchStats(NamedTuple):
    """What one search did for a job. Work is planes relaxed and boundaries passed; for bfs and sipp, steps."""

    name: str
    runs: int = 0
    gave_up: int = 0
    work: int = 0


class MetricPose(NamedTuple):
    """Metres and radians in the map's frame. No yaw means any heading, or a robot that has none."""

    x: float
    y: float
    yaw: float | None = None


class TimedPose(NamedTuple):
    """Metres and radians in the map's frame, at the plan's clock."""

    x: float
    y: float
    yaw: float
    time: float


class Snap(NamedTuple):
    """The pose nearest to one in metres: in cells, in metres again, and how many metres and radians it moved."""

    pose: Pose
    snapped: MetricPose
    distance: float
    turn: float


class Tolerance(NamedTuple):
    """Metres, and radians either way. A turn of None is the heading nearest to the goal's."""

    distance: float = 0
    turn: float | None = None
