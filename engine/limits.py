"""How long a search may go on."""

from typing import Protocol, TypedDict

MEMORY = 1_000_000_000
"""The bytes that the tables of a count may take, unless the caller says otherwise."""


class Cancel(Protocol):
    """A `threading.Event`, or anything else that can say "stop"."""

    def is_set(self) -> bool:
        """Whether to stop."""


class Limits(TypedDict, total=False):
    """The keyword arguments of everything that searches.

    With neither `timeout` nor `budget`, the budget is three billion steps.
    """

    timeout: float | None
    """Seconds; `math.inf` for no limit at all."""
    budget: int | None
    """Steps of work, which are the same on every machine."""
    cancel: Cancel | None
