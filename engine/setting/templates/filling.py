"""Makes attempts at filling in a template, and keeps the best."""

import itertools
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from lamplighter.engine.core.generation.filler import TemplateFiller
from lamplighter.engine.core.generation.planted_template import PlantedTemplate
from lamplighter.engine.explanation.techniques import RUNG_OF
from lamplighter.engine.generation.aims import bounds_of, last_to_thin_by
from lamplighter.engine.generation.attempts import LESSON_DEPTH, single_share, wanted_depth
from lamplighter.engine.puzzle import CountKind, Difficulty, Puzzle
from lamplighter.engine.setting.clues import ScratchBoard
from lamplighter.engine.setting.templates.blanks import Blank, FillOptions, lays_courtyards
from lamplighter.engine.setting.templates.rare_solutions import rare_solutions

_BASIC, _HARD, _SHORT_WHAT_IF, _LONG_WHAT_IF = (RUNG_OF[code] for code in ("C5", "C10", "W1", "W2"))
_ANY_GRADE = (_HARD, _HARD, _SHORT_WHAT_IF, _HARD, _LONG_WHAT_IF)
"""The hardest technique of each attempt in turn, when no grade is asked for."""
_MOST_STARTS = 64
"""The solutions to start from where the template's clues are too tight for random bulbs."""
_ATTEMPTS_PER_CELL = 4
_RANDOM_ATTEMPTS = 3
_FRUITLESS_CHANGES_PER_CELL = 3
_MOST_FRUITLESS_CHANGES = 1200  # changes are made at the faults, so size matters little
_MOST_PATIENCE = 4  # times that of the first attempt
_SHAPELY_ATTEMPTS = 4  # after these, ragged courtyards are better than none
_MOST_SHAPELY_CELLS = 1000  # on a larger board, shapes are only tidied at the end
_LEAST_AIM = 12  # cells of depth; with a lower aim, few changes alter the cost
_TIDYING_CHANGES_PER_CELL = 6
_TIDYING_EFFORT = 10_000_000


class Filling(NamedTuple):
    """Where an attempt ended: a puzzle with a solution, which need not be its only one."""

    puzzle: Puzzle
    solution: bytes
    """The bulbs, on the template's cells."""
    barred: int
    """How many walls must have a number for symmetry, but need a digit that is not allowed."""
    undecided: int
    """The cells that the grade's techniques leave."""
    left_by_easier: int
    """The cells that the techniques of the grade below leave."""
    early_bulbs: int
    """The bulbs that they place, if the puzzle is to open with its technique. Otherwise 0."""

    @property
    def is_solved(self) -> bool:
        return not (self.barred or self.undecided)


class _Goal(NamedTuple):
    """What one attempt aims at; see `TemplateFiller.improve`."""

    hardest: int
    easier: int
    patience: int
    minds_shapes: bool
    depth: int = 0
    least_depth: int = 0
    """The depth that is enough to stop searching."""


class ClueSearch:
    """The search for clues for one template.

    Its methods raise LimitReached if the board's allowance ends.
    """

    def __init__(
        self,
        start: ScratchBoard,
        agreed: bytes,
        blanks: Sequence[Blank],
        options: FillOptions,
        seed: int,
    ) -> None:
        """`agreed` has marks that all solutions share. Those of `start` count as clues."""
        self._template = template = start.puzzle()
        self._agreed, self._seed = agreed, seed
        self._difficulty, self._technique = options.difficulty, options.technique
        self._lays_courtyards = lays_courtyards(template, options)
        self._has_choices = bool(blanks) or self._lays_courtyards
        self._area = template.rows * template.columns
        self._starts = itertools.cycle(itertools.islice(start.solutions(), _MOST_STARTS))
        kinds = list(CountKind)
        self._planted = PlantedTemplate(
            template.compiled,
            agreed,
            [(kinds.index(kind), places, is_required) for kind, places, is_required in blanks],
            sum(1 << int(digit) for digit in options.digits),
            self._lays_courtyards,
            seed,
        )
        singles = single_share(options.difficulty is Difficulty.EASY)
        self._filler = TemplateFiller(self._planted, bytes(start.marks), singles, start.allowance)
        self._filler.opens_hard = options.opens_with
        self._filler.last = last_to_thin_by(options.difficulty, options.technique, self._area)

    def best(self, effort: int) -> Filling:
        """The first attempt that is good enough, or else the closest when the effort is spent."""
        best: Filling | None = None
        most_attempts = len(_ANY_GRADE) + _ATTEMPTS_PER_CELL * self._area * self._has_choices
        for attempt in range(most_attempts):
            goal = self._goal(attempt)
            self._plant(attempt)
            self._attempt(goal, effort)
            if best is None or _shortfall(self._filler) < _shortfall(best):
                best = self._filled()
            is_good = best.is_solved and best.left_by_easier >= goal.least_depth
            is_good &= not best.early_bulbs
            if is_good or self._filler.effort >= effort:
                break
        assert best is not None
        return best

    def _plant(self, attempt: int) -> None:
        """Start from random bulbs. Once that has failed, every other start is a rare solution."""
        if attempt % 2 and attempt >= _RANDOM_ATTEMPTS and self._rare:
            self._planted.plant(self._rare[(self._seed + attempt // 2) % len(self._rare)], False)
        else:
            self._planted.plant(next(self._starts), True)

    @cached_property
    def _rare(self) -> list[bytes]:
        """Skipped on bare walls, where the first solutions listed are nearly alike."""
        return rare_solutions(self._template, self._agreed) if self._template.counts else []

    def _goal(self, attempt: int) -> _Goal:
        """Each attempt has more patience than the last, and is content with less."""
        patience = min(_FRUITLESS_CHANGES_PER_CELL * self._area, _MOST_FRUITLESS_CHANGES)
        patience *= min(1 + attempt // 2, _MOST_PATIENCE) * self._has_choices
        minds_shapes = attempt < _SHAPELY_ATTEMPTS and self._area <= _MOST_SHAPELY_CELLS
        if self._difficulty is None:
            return _Goal(_ANY_GRADE[attempt % len(_ANY_GRADE)], _BASIC, patience, minds_shapes)
        hardest, easier = bounds_of(self._difficulty, self._technique)
        if hardest == easier:
            return _Goal(hardest, easier, patience, minds_shapes)
        if self._technique is not None:
            return _Goal(hardest, easier, patience, minds_shapes, LESSON_DEPTH, 1)
        wanted = max(1, wanted_depth(self._difficulty, self._template.symbols.count(b".")))
        # Fixed walls may not allow much depth, so each attempt asks for much less.
        least = -(-4 * wanted // (4 + attempt**2))
        depth = max(least, min(wanted, _LEAST_AIM))
        return _Goal(hardest, easier, patience, minds_shapes, depth, least)

    def _attempt(self, goal: _Goal, most_effort: int) -> None:
        filler, hardest, easier, depth = self._filler, goal.hardest, goal.easier, goal.depth
        filler.minds_shapes = goal.minds_shapes

        def improve(hardest: int, easier: int, depth: int = 0) -> bool:
            effort = max(0, most_effort - filler.effort)
            filler.improve(hardest, easier, depth, goal.patience, effort)
            return not (filler.undecided or filler.barred)

        if not self._lays_courtyards:
            if hardest > _HARD:  # what-ifs are slow on a board that is still far from solved
                improve(_HARD, _BASIC)
            if not improve(hardest, easier):
                return
            filler.thin()
            if filler.left_by_easier >= depth and not filler.early_bulbs:
                return
        if improve(hardest, easier, depth):
            filler.thin()
            filler.tidy(min(_TIDYING_CHANGES_PER_CELL * self._area, _TIDYING_EFFORT // self._area))

    def _filled(self) -> Filling:
        filler, solution = self._filler, self._planted.solution()
        if filler.last and not (filler.undecided or filler.barred):
            filler.thin(True)
        puzzle = Puzzle.from_dict(self._planted.record())
        faults = filler.barred, filler.undecided, filler.left_by_easier, filler.early_bulbs
        return Filling(puzzle, solution, *faults)


def _shortfall(attempt: Filling | TemplateFiller) -> tuple[int, ...]:
    return attempt.barred, attempt.undecided, attempt.early_bulbs, -attempt.left_by_easier
