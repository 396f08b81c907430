"""Remakes the robots whose commands depend on the map. Pickle can name these functions, but not compiled ones."""

from . import _core
from .records import RobotOptions


def builtin(name: str, options: RobotOptions) -> _core.Robot:
    return _core.Robot.builtin(name, options)


def sbpl_primitives(text: bytes, name: str, options: RobotOptions) -> _core.Robot:
    return _core._parse_sbpl_primitives(text, name, options)
