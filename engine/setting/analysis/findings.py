"""Puts the findings together: the verdict first, then each deeper one as it is ready."""

from bisect import insort
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Unpack

from lamplighter.engine.core.allowance import Allowance, LimitReached
from lamplighter.engine.core.deduction.grader import hardest_needed
from lamplighter.engine.core.solving.job import solve
from lamplighter.engine.explanation.grading import grade_of
from lamplighter.engine.explanation.rating import rating_from
from lamplighter.engine.explanation.techniques import EVERY_TECHNIQUE
from lamplighter.engine.limits import Limits
from lamplighter.engine.marks import as_rows
from lamplighter.engine.position import Position, as_position
from lamplighter.engine.puzzle import Cell, Difficulty, Puzzle
from lamplighter.engine.setting.analysis.removable import ClueTrials
from lamplighter.engine.setting.analysis.suggestion import Suggestion, suggest
from lamplighter.engine.setting.clues import Clue, ScratchBoard, clues_of
from lamplighter.engine.setting.conflict import find_conflict
from lamplighter.engine.solving.ambiguity import agreed_marks, differences, undecided
from lamplighter.engine.solving.solutions import SolveStatus


class Analysis(NamedTuple):
    """What a setter wants to know. Each status has its own findings; the others stay empty.

    status              As for `Game.solve`.
    solution            The first solution found, or None.
    unfinished          The fields that are missing or partial, because the search has not got to
                        their end.
    conflict            None: clues that cannot all hold, while any fewer of them can.
    differing           Multiple: the cells with a bulb in some solutions but not in all.
    forced              Multiple: the grid with the bulbs and crosses that all solutions share.
    suggestion          Multiple: clues that leave one solution.
    difficulty          Unique: the grade, or None if the techniques do not finish the puzzle.
    technique           Unique: the hardest technique that the grade calls for.
    removable           Unique: each clue that could be taken off on its own.
    removable_together  Unique: some of those that can all go at once, after which no other can.
    rating              Unique: a finer measure than the grade, or None without one.
    puzzle              The puzzle that `analyse` was given.
    """

    status: SolveStatus
    solution: list[str] | None = None
    unfinished: tuple[str, ...] = ()

    conflict: tuple[Clue, ...] = ()

    differing: tuple[Cell, ...] = ()
    forced: list[str] | None = None
    suggestion: Suggestion | None = None

    difficulty: Difficulty | None = None
    technique: str | None = None
    removable: tuple[Clue, ...] = ()
    removable_together: tuple[Clue, ...] = ()
    rating: float | None = None
    puzzle: Puzzle | None = None

    def _repr_svg_(self) -> str | None:
        """The board with its conflict, differing cells or removable clues, for a notebook."""
        from lamplighter.engine.core.drawing.figure import figure_svg

        if self.puzzle is None:
            return None
        clues = self.conflict or self.removable
        cells = [*self.differing, *(cell for clue in clues for cell in clue.places)]
        is_multiple = self.status is SolveStatus.MULTIPLE
        marks = Position(self.puzzle, self.forced if is_multiple else self.solution).symbols
        caption = f"{self.status}: {_OUTLINED[self.status]}" if cells else self.status
        return figure_svg(self.puzzle.compiled, marks, caption, targets=sorted(set(cells)))


UNDECIDED = Analysis(SolveStatus.UNKNOWN, unfinished=("status",))
_OUTLINED = {
    SolveStatus.NONE: "these clues conflict",
    SolveStatus.MULTIPLE: "the solutions differ on these cells",
    SolveStatus.UNIQUE: "any one of these clues could go",
}
_FINDINGS = {
    SolveStatus.UNKNOWN: UNDECIDED.unfinished,
    SolveStatus.NONE: ("conflict",),
    SolveStatus.MULTIPLE: ("differing", "forced", "suggestion"),
    SolveStatus.UNIQUE: ("difficulty", "technique", "rating", "removable", "removable_together"),
}


def analyse(game: Position | Puzzle, **limits: Unpack[Limits]) -> Analysis:
    """Why a board has no solution or several, or if it has one, its grade and its spare clues.

    Its marks count as given, as they do for `Game.solve`. `limits` are the `timeout`, `budget` and
    `cancel` of `Game`, for the whole analysis; `unfinished` names what they cut short.
    """
    game = as_position(game, "analyse")
    *_, last = stages(game, **limits)
    return last._replace(puzzle=game.puzzle)


def stages(game: Position, **limits: Unpack[Limits]) -> Iterator[Analysis]:
    """The analysis after each new finding. The first has just the verdict, from one solve."""
    puzzle, marks, allowance = game.puzzle, game.symbols, Allowance(**limits)
    if max(puzzle.compiled.region_numbers or [0]) > len(marks):
        puzzle = puzzle.renumbered()
    scratch = ScratchBoard(puzzle, marks, allowance)
    found = _verdict(puzzle, marks, allowance)
    yield found
    if found.status is SolveStatus.NONE:
        conflict, is_minimal = find_conflict(puzzle, marks, allowance)
        unfinished = () if is_minimal else found.unfinished
        yield found._replace(conflict=tuple(conflict), unfinished=unfinished)
    elif found.status is not SolveStatus.UNKNOWN:
        deeper = _unique_findings if found.status is SolveStatus.UNIQUE else _ambiguous_findings
        with suppress(LimitReached):
            yield from deeper(puzzle, scratch, found)


def _verdict(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> Analysis:
    result = solve(puzzle.compiled, marks, allowance, keeps_second=True)
    first, second = result.first_symbols, result.second_symbols
    differing = differences(first, second) if first and second else []
    cells = tuple(divmod(index, puzzle.columns) for index in differing)
    return Analysis(result.status, result.solution, _FINDINGS[result.status], differing=cells)


def _ambiguous_findings(
    puzzle: Puzzle, scratch: ScratchBoard, found: Analysis
) -> Iterator[Analysis]:
    agreed = agreed_marks(puzzle, bytes(scratch.marks), scratch.allowance)
    differing = tuple(divmod(index, puzzle.columns) for index in undecided(agreed))
    yield (found := _with(found, differing=differing, forced=as_rows(agreed, puzzle.columns)))
    yield _with(found, suggestion=suggest(puzzle, scratch, agreed))


def _unique_findings(puzzle: Puzzle, scratch: ScratchBoard, found: Analysis) -> Iterator[Analysis]:
    hardest = hardest_needed(puzzle.compiled, EVERY_TECHNIQUE, scratch.allowance)
    if hardest is None and scratch.allowance.is_spent:
        return
    grade = None if hardest is None else grade_of(hardest)
    difficulty, technique = (grade.difficulty, grade.technique) if grade else (None, None)
    yield (found := _with(found, difficulty=difficulty, technique=technique))
    rating = grade and rating_from(puzzle, puzzle.symbols, scratch.allowance)
    if grade and not rating:
        return
    yield (found := _with(found, rating=rating))

    solution = "".join(found.solution or ()).encode()
    clues = clues_of(puzzle)
    trials = ClueTrials(puzzle, clues, scratch, solution)
    spare: list[int] = []
    for name in ("removable", "removable_together"):
        indexes = trials.removable() if name == "removable" else trials.removable_together(spare)
        spare = []
        try:
            for index in indexes:
                insort(spare, index)
        except LimitReached:
            if spare:
                so_far = _with(found, **{name: tuple(clues[index] for index in spare)})
                yield so_far._replace(unfinished=found.unfinished)
            return
        yield (found := _with(found, **{name: tuple(clues[index] for index in spare)}))


def _with(found: Analysis, **findings: Any) -> Analysis:
    unfinished = tuple(name for name in found.unfinished if name not in findings)
    return found._replace(**findings, unfinished=unfinished)
