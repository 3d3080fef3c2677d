"""Makes puzzles of a setter's own walls, or says what stands in the way."""

import hashlib
import itertools
import math
import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress

from lamplighter.engine.core.allowance import Allowance, LimitReached
from lamplighter.engine.errors import GenerationCancelled, GenerationError
from lamplighter.engine.explanation.grading import grade
from lamplighter.engine.generation.generating import without_repeats
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.limits import Cancel
from lamplighter.engine.position import Position, as_position
from lamplighter.engine.puzzle import LABELS, Cell, Difficulty, Puzzle, Variant
from lamplighter.engine.setting.clues import ScratchBoard
from lamplighter.engine.setting.conflict import find_conflict
from lamplighter.engine.setting.templates import refusals
from lamplighter.engine.setting.templates.blanks import (
    ALL_DIGITS,
    FillOptions,
    blanks_of,
    lays_courtyards,
    unmatched_numbers,
)
from lamplighter.engine.setting.templates.filling import ClueSearch, Filling
from lamplighter.engine.solving.ambiguity import agreed_marks, differences, undecided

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
    technique: str | None = None,
    opens_with: bool = False,
    count: int = 1,
    seed: int = 0,
    cancel: Cancel | None = None,
) -> Iterator[Puzzle]:
    """An iterator of `count` different puzzles that keep the template's walls and clues.

    `variant` says what is added: wall numbers, those and every total, or courtyards. It is the
    template's own by default, or classic for a mixture. `digits`, such as "012" or [0, 1, 2],
    limits the new wall numbers, and `symmetry` their places. A courtyard without a count gets one
    if that is needed. Without a `difficulty`, any grade will do. `technique` and `opens_with` are
    as for `generate`. Marks are ignored.

    Within a release, a seed gives the same puzzles on every platform. Raises TemplateError, which
    says what stood in the way and has the `cells` at fault.
    """
    template = as_position(template, "fill_template").puzzle
    options = FillOptions.checked(
        template, variant, difficulty, digits, symmetry, technique, opens_with
    )
    if operator.index(count) < 0:
        raise GenerationError("count must be 0 or more")
    puzzles = _TemplateSeries(template, options, operator.index(seed), cancel).puzzles()
    return map(_numbered, without_repeats(puzzles, count), itertools.count(1))


def _numbered(puzzle: Puzzle, number: int) -> Puzzle:
    return puzzle.replace(id=f"{puzzle.id}-{number}") if puzzle.id and number > 1 else puzzle


class _TemplateSeries:
    """The endless series of puzzles for a template, options and a seed."""

    def __init__(
        self, template: Puzzle, options: FillOptions, seed: int, cancel: Cancel | None
    ) -> None:
        self._template = template.renumbered()
        self._options = options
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
        except LimitReached:
            if self._cancel is not None and self._cancel.is_set():
                raise GenerationCancelled("generating was cancelled") from None
            raise refusals.search_ran_out() from None

    def _check_template(self) -> None:
        """Raise TemplateError if the clues already written rule the request out."""
        template, cells = self._template, self._agreed
        if unmatched := unmatched_numbers(template, self._options.symmetry):
            raise refusals.asymmetric(self._options, unmatched)
        if not template.counts:
            return
        if not self._scratch(template).is_solvable():
            raise refusals.conflict(template, find_conflict(template, cells, self._allowance())[0])
        with suppress(LimitReached):  # the agreed marks only save time
            self._agreed = agreed_marks(template, cells, self._allowance())

    def _make(self, index: int) -> Puzzle:
        options, is_unique = self._options, not undecided(self._agreed)
        own = self._grade(self._template) if is_unique else None
        if own and options.difficulty and _is_easier(own, options.difficulty):
            raise refusals.already_easier(own, options)
        needs_more = any(blank.is_required for blank in blanks_of(self._template, options))
        if own and not (
            options.difficulty or needs_more or lays_courtyards(self._template, options)
        ):
            return self._template.replace(difficulty=own.value)
        found = self._fill(options, index, self._effort)
        if not self._meets(found, options):
            raise self._refusal(found)
        labels = {key: getattr(self._template, key) for key in LABELS}
        difficulty = self._grade(found.puzzle)
        return found.puzzle.replace(**labels | {"difficulty": difficulty and difficulty.value})

    def _fill(self, options: FillOptions, index: int, effort: int) -> Filling:
        template = self._template
        parts = (template.fingerprint, *options, f"{self._seed:x}", index)
        digest = hashlib.sha256(" ".join(map(str, parts)).encode()).digest()
        start = self._scratch(template)
        blanks, seed = blanks_of(template, options), int.from_bytes(digest[:8], "big")
        return ClueSearch(start, self._agreed, blanks, options, seed).best(effort)

    def _meets(self, found: Filling, options: FillOptions) -> bool:
        if options.difficulty is None:
            return found.is_solved or (not found.barred and self._scratch(found.puzzle).is_unique())
        may_be_easier = options.difficulty == "easy" and not options.technique
        is_hard_enough = (found.left_by_easier > 0 or may_be_easier) and not found.early_bulbs
        return found.is_solved and is_hard_enough

    def _refusal(self, closest: Filling) -> GenerationError:
        """Why the closest attempt is not enough, with the nearby requests that do work."""
        options, any_grade = self._options, closest
        grades = [] if options.difficulty is None else _nearest_grades(options.difficulty)
        if closest.is_solved:
            grades = [other for other in grades if _is_easier(other, options.difficulty or other)]
        elif options.difficulty:
            any_grade = self._fill(options.with_grade(None), 0, self._advice_effort)
        differing: list[Cell] = []
        if not any_grade.is_solved:  # so the grade is not to blame
            closest = min(closest, any_grade, key=lambda found: (found.barred, found.undecided))
            grades, differing = [], self._differing(closest.puzzle)
        kinds = (
            [options._replace(opens_with=False), options.with_grade(options.difficulty)],
            [options.with_grade(other) for other in grades],
            [options._replace(digits=ALL_DIGITS)],
            [options._replace(symmetry=Symmetry.NONE)],
        )
        working = [other for kind in kinds if (other := self._first_to_work(kind))]
        if not working:
            unlimited = FillOptions(options.variant, options.difficulty)
            others = (
                FillOptions(options.variant),
                FillOptions(Variant.AKAGRAM),
                FillOptions(Variant.REGIONAL),
            )
            working = [other] if (other := self._first_to_work([unlimited, *others])) else []
        return refusals.not_found(self._template, options, closest, differing, working)

    def _first_to_work(self, requests: Iterable[FillOptions]) -> FillOptions | None:
        for options in dict.fromkeys(requests):
            if options != self._options:
                found = self._fill(options, 0, self._advice_effort)
                if found.is_solved and self._meets(found, options):
                    return options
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
            raise LimitReached
        return found and found.difficulty

    def _allowance(self) -> Allowance:
        return Allowance(budget=_SEARCH_BUDGET, cancel=self._cancel)


def _is_easier(first: Difficulty, second: Difficulty) -> bool:
    return list(Difficulty).index(first) < list(Difficulty).index(second)


def _nearest_grades(difficulty: Difficulty) -> list[Difficulty]:
    grades = list(Difficulty)
    return sorted(grades, key=lambda other: abs(grades.index(other) - grades.index(difficulty)))[1:]
