"""The findings in words."""

from collections.abc import Iterable

from lamplighter.engine import words
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.puzzle import Puzzle
from lamplighter.engine.setting.analysis.findings import Analysis
from lamplighter.engine.setting.analysis.suggestion import Suggestion
from lamplighter.engine.setting.clues import Clue, ClueKind, clue_name
from lamplighter.engine.solving.solutions import SolveStatus

VERDICTS = {
    SolveStatus.NONE: "No solution",
    SolveStatus.UNIQUE: "One solution",
    SolveStatus.MULTIPLE: "Several solutions",
    SolveStatus.UNKNOWN: "Undecided",
}


def conflict_text(puzzle: Puzzle, found: Analysis, most: int) -> str:
    """Which clues cannot all hold. `most`, here and below, is how many of them to name."""
    size = len(found.conflict)
    names = _names(puzzle, found.conflict, most)
    if size == 1:
        return words.sentence(f"{names} cannot be met")
    text = f"These {size} clues cannot {'both' if size == 2 else 'all'} hold: {names}."
    return f"{text} Fewer of them may be to blame." if found.unfinished else text


def ambiguity_text(puzzle: Puzzle, found: Analysis) -> str:
    cells = words.quantity(len(found.differing), words.cell_word(puzzle))
    if found.forced is None:
        return f"They differ on at least {cells}."
    symbols = "".join(found.forced)
    bulbs = words.quantity(symbols.count("*"), words.bulb_word(puzzle))
    if "*" not in symbols and "x" not in symbols:
        return f"They differ on {cells}, and nothing is forced."
    empty = words.quantity(symbols.count("x"), f"empty {words.cell_word(puzzle)}")
    return f"They differ on {cells}, and agree on {bulbs} and {empty}."


def suggestion_text(suggestion: Suggestion, most: int) -> str:
    names = (clue_name(suggestion.puzzle, clue).removeprefix("the ") for clue in suggestion.clues)
    needs_walls = any(clue.kind is ClueKind.NEW_WALL for clue in suggestion.clues)
    warning = "No way was found without new walls. " * needs_walls
    return f"{warning}One way to make it unique: {words.listed(names, most)}."


def grade_text(found: Analysis) -> str:
    if found.difficulty is None:
        return "It has no grade: the techniques alone do not solve it."
    grade = f"{found.difficulty.capitalize()}."
    if found.technique is None:
        return f"{grade} The basic steps are enough."
    technique = TECHNIQUES[found.technique]
    return f"{grade} The hardest technique is {technique.name} ({technique.code})."


def removable_text(puzzle: Puzzle, found: Analysis, most: int) -> str:
    count, together = len(found.removable), len(found.removable_together)
    is_partial = "removable" in found.unfinished
    if not count:
        return "No clue could be removed." if not is_partial else "No spare clue is known."
    names = _names(puzzle, found.removable, most)
    if count == 1 and not is_partial:
        return words.sentence(f"{names} could be removed")
    text = (
        f"{'At least ' * is_partial}{words.quantity(count, 'clue')} could each go alone: {names}."
    )
    if together > 1:
        text += f" {'All' if together == count else f'A set of {together}'} can go at once."
    return text


def _names(puzzle: Puzzle, clues: Iterable[Clue], most: int) -> str:
    return words.listed((clue_name(puzzle, clue) for clue in clues), most)
