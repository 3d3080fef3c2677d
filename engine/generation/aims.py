"""What a grade or a technique asks of a new puzzle, for the generator and for templates."""

from typing import NamedTuple

from lamplighter.engine.errors import GenerationError, shown
from lamplighter.engine.explanation.techniques import RUNG_OF, TECHNIQUES
from lamplighter.engine.puzzle import Difficulty, Variant


class Bounds(NamedTuple):
    """Two places on the ladder. They are equal if no puzzle is too easy."""

    hardest: int
    """The techniques up to this one must solve the puzzle."""
    easier: int
    """Those up to this one must not."""


# Hard stops before the counts that are slow to look for, and expert at the short what-if,
# because few people can follow a long one.
_CODES_OF_GRADE = {
    Difficulty.EASY: ("C5", "C5"),
    Difficulty.MEDIUM: ("C7", "C5"),
    Difficulty.HARD: ("C10", "C7"),
    Difficulty.EXPERT: ("W1", "C14"),
}
_LAST_OF_GRADE = {Difficulty.HARD: "C14", Difficulty.EXPERT: "W1"}
_MOST_THINNED_CELLS = 500
_FOR_NUMBERED_WALLS = "C2", "C3", "C6", "C8", "C9", "C10", "C16"
_ONLY_RULING_OUT = "C1", "C2", "T1", "R1"
_TOO_RARE = {Variant.AKAGRAM: ("C15", "C16"), Variant.REGIONAL: ("C4", "C13")}
_NEVER_FIRST = {Variant.REGIONAL: ("C5", "C7")}


def bounds_of(difficulty: Difficulty, technique: str | None = None) -> Bounds:
    if technique is not None:
        return Bounds(RUNG_OF[technique], RUNG_OF[technique] - 1)
    return Bounds(*map(RUNG_OF.__getitem__, _CODES_OF_GRADE[difficulty]))


def last_to_thin_by(difficulty: Difficulty | None, technique: str | None, area: int) -> int:
    """The rung up to which every wall number must be needed; 0 if the search sees to that itself.

    The search does without the larger counts, so a last pass blanks what those can spare.
    """
    if technique is None and difficulty in _LAST_OF_GRADE and area < _MOST_THINNED_CELLS:
        return RUNG_OF[_LAST_OF_GRADE[difficulty]]
    return 0


def techniques_to_set(variant: Variant) -> list[str]:
    """The codes of the techniques on which a puzzle of this variant can be made to turn."""
    return [code for code in TECHNIQUES if not _objection(variant, code)]


def grade_for(
    variant: Variant, difficulty: Difficulty | None, technique: str | None, opens_with: bool
) -> Difficulty | None:
    """The grade that a request implies. Raises GenerationError if it cannot be met."""
    if technique is None:
        if opens_with:
            raise GenerationError("to open with a technique, name the technique")
        return difficulty
    if not isinstance(technique, str) or technique not in TECHNIQUES:
        objection = f"{shown(technique)} is not a technique"
    else:
        name, grade = TECHNIQUES[technique].name, TECHNIQUES[technique].difficulty
        if not (objection := _objection(variant, technique, opens_with)):
            if difficulty in (None, grade):
                return grade
            raise GenerationError(
                f"a puzzle that turns on {name} ({technique}) is {grade}, not {difficulty}; "
                "leave the grade out"
            )
        objection = f"no {variant} puzzle can be set for {name} ({technique}), since {objection}"
    raise GenerationError(f"{objection}; use {', '.join(techniques_to_set(variant))}")


def _objection(variant: Variant, code: str, opens_with: bool = False) -> str:
    """Why no puzzle is set for a technique; empty if one can be."""
    if code.startswith("T") and variant is not Variant.AKAGRAM:
        return "it needs row and column totals"
    if code.startswith("R") and variant is not Variant.REGIONAL:
        return "it needs courtyards"
    if code in (*_FOR_NUMBERED_WALLS, "R6") and variant is Variant.REGIONAL:
        return "it needs numbered walls"
    if code in _ONLY_RULING_OUT:
        return "it only rules cells out, and a later technique has to place the bulbs"
    if code == "C3" and variant is Variant.AKAGRAM:
        return "a puzzle that needs nothing later has no use for its totals"
    if code in _TOO_RARE.get(variant, ()):
        return "an earlier technique nearly always does its work there"
    if opens_with and code in _NEVER_FIRST.get(variant, ()):
        return "it works from crosses, which leaves next to no puzzle that opens with it"
    if code == "W3":
        return "it is a last resort for puzzles that people cannot be expected to solve"
    return ""
