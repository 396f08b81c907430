"""What gridhelm raises. An unreachable goal is a result, not an error."""

FileError = OSError
"""The system would not open, read or write a file; raised as FileNotFoundError, PermissionError and so on."""


class InputError(ValueError):
    """Bad input. The message names the value, its place and, where there is one, the fix."""


class RobotError(InputError):
    """A fault in a RobotSpec."""

    key: str
    """As a robot file spells it: "modes", "clock", "time", ..."""
    command: int
    """Index into RobotSpec.commands, or -1."""


class LimitError(InputError):
    """The job is past one of `gridhelm.limits`, or past the memory there is."""


class Cancelled(RuntimeError):
    """A progress callback returned False."""
