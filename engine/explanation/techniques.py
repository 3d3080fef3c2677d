"""The ladder: every graded technique, easiest first."""

from collections.abc import Iterable
from typing import NamedTuple

from lamplighter.engine.puzzle import Difficulty

DIFFICULTY_OF_LEVEL = {
    1: Difficulty.EASY,
    2: Difficulty.MEDIUM,
    3: Difficulty.HARD,
    4: Difficulty.HARD,
    5: Difficulty.EXPERT,
    6: Difficulty.EXPERT,
}


class Technique(NamedTuple):
    code: str
    name: str
    level: int

    @property
    def difficulty(self) -> Difficulty:
        """The grade of a puzzle that needs this and nothing harder."""
        return DIFFICULTY_OF_LEVEL[self.level]

    @property
    def is_what_if(self) -> bool:
        return self.code.startswith("W")


# In the order of the core's enumeration, in deduction.pxd.
LADDER = (
    Technique("C1", "Lit", 1),
    Technique("C2", "Clue full", 1),
    Technique("C3", "Clue tight", 1),
    Technique("T1", "Line full", 1),
    Technique("T2", "Line tight", 1),
    Technique("R1", "Courtyard full", 1),
    Technique("R2", "Last place", 1),
    Technique("C4", "Lonely cell", 1),
    Technique("C5", "Only lighter", 1),
    Technique("C6", "Diagonal", 2),
    Technique("T3", "Every beam", 2),
    Technique("R3", "Courtyard in a beam", 2),
    Technique("R4", "Sees the courtyard", 2),
    Technique("C7", "Blackout", 2),
    Technique("C8", "Spoken for", 3),
    Technique("R5", "Courtyard spoken for", 3),
    Technique("T4", "Owed beams", 3),
    Technique("C9", "Shared cells", 3),
    Technique("T5", "Clue against total", 3),
    Technique("R6", "Clue against courtyard", 3),
    Technique("R7", "Courtyard blackout", 3),
    Technique("R8", "Courtyards claim beams", 4),
    Technique("C12", "Shared beams", 4),
    Technique("C10", "Clue cases", 4),
    Technique("R9", "Beams claim courtyards", 4),
    Technique("T6", "Band count", 4),
    Technique("C13", "Pair count", 4),
    Technique("C14", "Short count", 4),
    Technique("C15", "Long count", 5),
    Technique("C16", "Grand count", 5),
    Technique("W1", "Short what-if", 5),
    Technique("W2", "Long what-if", 6),
    Technique("W3", "Deep what-if", 6),
)
COUNTING_CODES = ("C12", "R9", "T6", "C13", "C14", "C15", "C16")
"""The counting arguments that are all told in the same words."""
TECHNIQUES = {technique.code: technique for technique in LADDER}
CODES = tuple(TECHNIQUES)
RUNG_OF = {code: rung for rung, code in enumerate(TECHNIQUES)}
"""Each technique's place on the ladder, by which the core knows it."""
EVERY_TECHNIQUE = (1 << len(LADDER)) - 1
"""The mask of them all."""


def technique_mask(codes: Iterable[str]) -> int:
    """A set of techniques as the core takes it, one bit each."""
    try:
        return sum({1 << RUNG_OF[code] for code in codes})
    except KeyError as error:
        raise ValueError(f"{error} is not a technique; use {', '.join(TECHNIQUES)}") from None
