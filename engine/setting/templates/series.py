"""Makes puzzles of a setter's own walls, or says what stands in the way."""

import hashlib
import itertools
import math
import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.generation.judge import Cancelled
from lamplighter.engine.errors import GenerationCancelled, GenerationError
from lamplighter.engine.explanation.grading import grade
from lamplighter.engine.generation.generating import without_repeats
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.limits import Cancel
from lamplighter.engine.position import Position, as_position
from lamplighter.engine.puzzle import LABELS, Cell, Difficulty, Puzzle, Variant
from lamplighter.engine.setting.ambiguity import agreed_marks, differences, undecided
from lamplighter.engine.setting.clues import LimitReached, ScratchBoard
from lamplighter.engine.setting.conflict import find_conflict
from lamplighter.engine.setting.templates import refusals
from lamplighter.engine.setting.templates.blanks import (
    ALL_DIGITS,
    Wishes,
    blanks_of,
    lays_courtyards,
    unmatched_numbers,
)
from lamplighter.engine.setting.templates.filling import Filled, Filling

_SEARCH_BUDGET = 200_000_000  # for each question put to the search: about two seconds
_LEAST_EFFORT = 60_000_000  # a second or two
_MOST_EFFORT_PER_CELL = 20_000
_ADVICE_SHARE = 8  # a request that is tried as advice gets this many times less effort


def fill_template(
    template: Puzzle | Position,
    difficulty: Difficulty | str | None = None,
    *,
    variant: Variant | str | None = None,
    digits: str | Iterable[int] | None = None,
    symmetry: Symmetry | str | None = None,
    count: int = 1,
    seed: int = 0,
    cancel: Cancel | None = None,
) -> Iterator[Puzzle]:
    """Different puzzles with the template's walls and clues, each made when it is asked for.

    `variant` says what is added, and is the template's own by default. `digits` and `symmetry`
    limit the new wall numbers. Raises TemplateError, which says what stood in the way.
    """
    template = as_position(template, "fill_template").puzzle
    wishes = Wishes.checked(template, variant, difficulty, digits, symmetry)
    if operator.index(count) < 0:
        raise GenerationError("count must be 0 or more")
    puzzles = _Series(template, wishes, operator.index(seed), cancel).puzzles()
    return map(_numbered, without_repeats(puzzles, count), itertools.count(1))


def _numbered(puzzle: Puzzle, number: int) -> Puzzle:
    return puzzle.replace(id=f"{puzzle.id}-{number}") if puzzle.id and number > 1 else puzzle


class _Series:
    """The endless series of puzzles that a template, wishes and a seed stand for."""

    def __init__(self, template: Puzzle, wishes: Wishes, seed: int, cancel: Cancel | None) -> None:
        self._template = template.renumbered()
        self._wishes = wishes
        self._seed = seed
        self._cancel = cancel
        self._agreed = template.symbols
        # Each change is judged on the whole board, so the effort needed grows with its square.
        area = template.rows * template.columns
        self._effort = max(_LEAST_EFFORT, area * min(area, _MOST_EFFORT_PER_CELL))
        self._advice_effort = self._effort // _ADVICE_SHARE

    def puzzles(self) -> Iterator[Puzzle]:
        try:
            self._check_template()
            for index in itertools.count():
                yield self._make(index)
        except (Cancelled, LimitReached):
            if self._cancel is not None and self._cancel.is_set():
                raise GenerationCancelled("generating was cancelled") from None
            raise refusals.too_tangled() from None

    def _check_template(self) -> None:
        """Raise TemplateError if the clues already written rule the request out."""
        template, cells = self._template, self._agreed
        if unmatched := unmatched_numbers(template, self._wishes.symmetry):
            raise refusals.unmatched(self._wishes, unmatched)
        if not template.counts:
            return
        if not self._scratch(template).is_solvable():
            raise refusals.conflict(template, find_conflict(template, cells, self._allowance())[0])
        with suppress(LimitReached):  # they only save time
            self._agreed = agreed_marks(template, cells, self._allowance())

    def _make(self, index: int) -> Puzzle:
        wishes, is_unique = self._wishes, not undecided(self._agreed)
        own = self._grade(self._template) if is_unique else None
        if own and wishes.difficulty and _is_easier(own, wishes.difficulty):
            raise refusals.already_easier(own, wishes)
        needs_more = any(blank.is_required for blank in blanks_of(self._template, wishes))
        if own and not (wishes.difficulty or needs_more or lays_courtyards(self._template, wishes)):
            return self._template.replace(difficulty=own.value)
        found = self._fill(wishes, index, self._effort)
        if not self._meets(found, wishes):
            raise self._obstacle(found)
        labels = {key: getattr(self._template, key) for key in LABELS}
        difficulty = self._grade(found.puzzle)
        return found.puzzle.replace(**labels | {"difficulty": difficulty and difficulty.value})

    def _fill(self, wishes: Wishes, index: int, effort: int) -> Filled:
        template = self._template
        parts = (template.fingerprint, *wishes, f"{self._seed:x}", index)
        digest = hashlib.sha256(" ".join(map(str, parts)).encode()).digest()
        start = self._scratch(template)
        blanks, seed = blanks_of(template, wishes), int.from_bytes(digest[:8], "big")
        return Filling(start, self._agreed, blanks, wishes, seed).best(effort)

    def _meets(self, found: Filled, wishes: Wishes) -> bool:
        if wishes.difficulty is None:
            return found.is_solved or (not found.barred and self._scratch(found.puzzle).is_unique())
        return found.is_solved and (found.left_by_easier > 0 or wishes.difficulty == "easy")

    def _obstacle(self, closest: Filled) -> GenerationError:
        """Why the closest attempt is not enough, with the nearby requests that do work."""
        wishes, any_grade = self._wishes, closest
        grades = [] if wishes.difficulty is None else _nearest_grades(wishes.difficulty)
        if closest.is_solved:
            grades = [other for other in grades if _is_easier(other, wishes.difficulty or other)]
        elif wishes.difficulty:
            any_grade = self._fill(wishes._replace(difficulty=None), 0, self._advice_effort)
        differing: list[Cell] = []
        if not any_grade.is_solved:  # so the grade is not to blame
            closest = min(closest, any_grade, key=lambda found: (found.barred, found.undecided))
            grades, differing = [], self._differing(closest.puzzle)
        kinds = (
            [wishes._replace(difficulty=other) for other in grades],
            [wishes._replace(digits=ALL_DIGITS)],
            [wishes._replace(symmetry=Symmetry.NONE)],
        )
        working = [other for kind in kinds if (other := self._first_to_work(kind))]
        if not working:
            unlimited = Wishes(wishes.variant, wishes.difficulty)
            others = Wishes(wishes.variant), Wishes(Variant.AKAGRAM), Wishes(Variant.REGIONAL)
            working = [other] if (other := self._first_to_work([unlimited, *others])) else []
        return refusals.not_found(self._template, wishes, closest, differing, working)

    def _first_to_work(self, requests: Iterable[Wishes]) -> Wishes | None:
        for wishes in dict.fromkeys(requests):
            if wishes != self._wishes:
                found = self._fill(wishes, 0, self._advice_effort)
                if found.is_solved and self._meets(found, wishes):
                    return wishes
        return None

    def _differing(self, puzzle: Puzzle) -> list[Cell]:
        """The cells on which a puzzle's solutions differ, or if that takes long, some of them."""
        try:
            cells = undecided(agreed_marks(puzzle, puzzle.symbols, self._allowance()))
        except LimitReached:
            first, *others = itertools.islice(self._scratch(puzzle).solutions(), 2)
            cells = [cell for other in others for cell in differences(first, other)]
        return [divmod(cell, puzzle.columns) for cell in cells]

    def _scratch(self, puzzle: Puzzle) -> ScratchBoard:
        return ScratchBoard(puzzle, puzzle.symbols, self._allowance())

    def _grade(self, puzzle: Puzzle) -> Difficulty | None:
        found = grade(puzzle, timeout=math.inf, cancel=self._cancel)
        if found is None and self._cancel is not None and self._cancel.is_set():
            raise Cancelled
        return found and found.difficulty

    def _allowance(self) -> Allowance:
        return Allowance(budget=_SEARCH_BUDGET, cancel=self._cancel)


def _is_easier(first: Difficulty, second: Difficulty) -> bool:
    return list(Difficulty).index(first) < list(Difficulty).index(second)


def _nearest_grades(difficulty: Difficulty) -> list[Difficulty]:
    grades = list(Difficulty)
    return sorted(grades, key=lambda other: abs(grades.index(other) - grades.index(difficulty)))[1:]
