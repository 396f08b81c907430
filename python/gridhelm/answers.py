"""The result of a batch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, overload

from .enums import Status
from .records import Answer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_STATUSES = list(Status)


@dataclass(eq=False)
class Answers(Sequence[Answer]):
    """One Answer for each query, held as arrays. Without a route, `time` and `cost` are infinite."""

    codes: NDArray[np.uint8]
    """Each status, as its place in the enum: 0 is ok."""
    time: NDArray[np.float64]
    cost: NDArray[np.float64]

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """Each status by name, so that `answers.status == "ok"` is a mask."""
        import numpy  # Here, because a program that uses no array should not wait for it.

        return numpy.array([status.name for status in Status])[self.codes]

    def __len__(self) -> int:
        return len(self.codes)

    @overload
    def __getitem__(self, index: int) -> Answer: ...
    @overload
    def __getitem__(self, index: slice) -> Answers: ...
    def __getitem__(self, index: int | slice) -> Answer | Answers:
        if isinstance(index, slice):
            return Answers(self.codes[index], self.time[index], self.cost[index])
        return Answer(_STATUSES[self.codes[index]], float(self.time[index]), float(self.cost[index]))

    def __iter__(self) -> Iterator[Answer]:
        return map(Answer, map(_STATUSES.__getitem__, self.codes.tolist()), self.time.tolist(), self.cost.tolist())
