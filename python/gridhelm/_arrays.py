"""Brings arrays of any ordinary dtype and layout into the forms that the compiled module reads."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError


def _numbers(values: ArrayLike, what: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InputError(f"{what} have masked entries; say what they mean with .filled()")
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be numbers, found {array.dtype}")
    return array


def blocked_cells(values: ArrayLike) -> NDArray[np.bool_]:
    if isinstance(values, str):
        raise TypeError("a map's cells must be numbers; load_map reads a file, and parse_map a text")
    array = _numbers(values, "a map's cells")
    if array.ndim != 2:
        raise InputError(f"a map's cells have the shape {array.shape}, expected (height, width)")
    return np.ascontiguousarray(array, dtype=np.bool_)


def weight_layers(values: ArrayLike, height: int, width: int, per_direction: bool) -> NDArray[Any]:
    """Shaped [1 or 4, y, x]. Narrow floats stay narrow, to be read by their shortest decimal."""
    array = _numbers(values, "weights")
    shapes = [(height, width), (4, height, width)] if per_direction else [(height, width)]
    if array.shape not in shapes:
        raise InputError(f"weights have the shape {array.shape}, expected {' or '.join(map(str, shapes))}")
    narrow = array.dtype.kind == "f" and array.dtype.itemsize <= 4
    return np.ascontiguousarray(array, dtype=np.float32 if narrow else np.float64).reshape(-1, height, width)
