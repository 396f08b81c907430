"""Named choices. Each equals its name as a string, and may be given as one. The order is that of the C++ enums."""

from enum import Enum


class _Named(str, Enum):
    def __str__(self) -> str:
        return self.name


class Direction(_Named):
    """As the map is drawn: north is towards row 0."""

    east = "east"
    south = "south"
    west = "west"
    north = "north"


class Status(_Named):
    """How a query ended. `no_route` is proved; after `search_limit` a route may exist."""

    ok = "ok"
    no_route = "no_route"
    start_blocked = "start_blocked"
    goal_blocked = "goal_blocked"
    start_outside = "start_outside"
    goal_outside = "goal_outside"
    search_limit = "search_limit"


class Search(_Named):
    """For Run.search, which forces one."""

    automatic = "automatic"
    sweep = "sweep"
    overlay = "overlay"
    bfs = "bfs"
    sipp = "sipp"


class Cause(_Named):
    """Why a query has no plan."""

    none = "none"
    outside = "outside"
    body_blocked = "body_blocked"
    walled_off = "walled_off"
    one_way = "one_way"
    too_narrow = "too_narrow"
    final_heading = "final_heading"
    commands = "commands"
    schedule = "schedule"
    cannot_stay = "cannot_stay"
    search_limit = "search_limit"
    tolerance = "tolerance"


class Conflicts(_Named):
    """`swept`: two robots never hold one cell at once. `lorr`: no shared cell and no swap, but following is allowed."""

    swept = "swept"
    lorr = "lorr"


class Coordinates(_Named):
    """How a person names poses: column and row from the top, metres, or ROS's and SBPL's indices with y up."""

    drawn = "drawn"
    metres = "metres"
    indices = "indices"


class PictureFormat(_Named):
    """`html` is one self-contained page that replays a plan."""

    svg = "svg"
    png = "png"
    html = "html"
