"""The plain values that a search's result is made of."""

from enum import StrEnum
from typing import NamedTuple


class SolveStatus(StrEnum):
    """How many solutions a puzzle has."""

    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"
    ERROR = "error"
    """The record is malformed. Only `solve_many` gives this, and only when told to keep going."""


class SearchStats(NamedTuple):
    """What a search did. `decisions`, `conflicts` and `work` cover both searches.

    decisions       Guesses made.
    assignments     Values that the learning search set, by guess or by consequence.
    conflicts       Dead ends met.
    learnt_clauses  Clauses learnt from those.
    restarts        Times that the learning search began afresh.
    flow_checks     Counting arguments tried.
    flow_conflicts  Those that found a dead end.
    work            Steps of work, as a `budget` counts them.
    vector_rounds   Passes of the vector search over the board.
    hand_overs      1 if the vector search left the puzzle to the learning search.
    """

    decisions: int
    assignments: int
    conflicts: int
    learnt_clauses: int
    restarts: int
    flow_checks: int
    flow_conflicts: int
    work: int
    vector_rounds: int
    hand_overs: int
