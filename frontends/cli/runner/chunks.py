"""What a worker does with a chunk of inputs, wherever it runs."""

import math
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, NamedTuple, Protocol

from lamplighter.engine import Cancel

HAND_BACK_SECONDS = 0.3
"""Seconds after which a worker hands back the rest of a chunk, for others to share."""

WORKER_DIED = "its worker died each time it was tried"

Compute = Callable[[Any, Cancel | None], Any]
"""The function that turns one input into its result."""


class PartlyDone(NamedTuple):
    """The outcome of an input with many parts: results for the first, and the rest as inputs."""

    results: list[Any]
    inputs: list[Any]


class ChunkResult(NamedTuple):
    """The results for the first inputs of a chunk, usually all of them."""

    results: list[Any]
    seconds: float


Reply = ChunkResult | Exception | None
"""What comes back for a chunk: None if its worker died, or an exception that ends the run."""


class Pool(Protocol):
    """Workers that run chunks."""

    @property
    def size(self) -> int:
        """How many chunks can run at once."""

    def submit(
        self, compute: Compute, inputs: Sequence[Any], reply: Callable[[Reply], None]
    ) -> None:
        """Start `run_chunk` somewhere. `reply` is called once, from any thread."""


def run_chunk(
    compute: Compute, inputs: Sequence[Any], is_abandoned: Callable[[], bool] | None = None
) -> ChunkResult:
    """Compute inputs for HAND_BACK_SECONDS at most. One on its own may take as long as it needs."""
    start = monotonic()
    deadline = Deadline(HAND_BACK_SECONDS if len(inputs) > 1 else math.inf, is_abandoned)
    results = []
    for item in inputs:
        result = compute(item, deadline)
        if deadline.has_passed:
            break  # this result is of a search that was cut short, so it is worked out again
        results.append(result)
        if deadline.is_set():  # for work that never asks
            break
    return ChunkResult(results, monotonic() - start)


class Deadline:
    """A `Cancel` that is set after some seconds, or once nobody wants the chunk."""

    def __init__(self, seconds: float, is_abandoned: Callable[[], bool] | None = None) -> None:
        self._deadline = monotonic() + seconds
        self._is_abandoned = is_abandoned
        self.has_passed = False

    def is_set(self) -> bool:
        if monotonic() > self._deadline or (self._is_abandoned and self._is_abandoned()):
            self.has_passed = True
        return self.has_passed
