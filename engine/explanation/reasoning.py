"""The reasoning of one step, as data: what it observes, and how its marks follow."""

from collections.abc import Iterable
from typing import NamedTuple

from lamplighter.engine.core.deduction.walkthrough import Walkthrough
from lamplighter.engine.explanation.techniques import LADDER
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Cell, Count, CountKind, Puzzle

Placement = tuple[int, int, Mark]
"""A row and a column, counted from 0, and the mark that goes there."""


class Fact(NamedTuple):
    """A dark cell, a beam or a count, as it stands before the step."""

    cell: Cell | None
    """The dark cell, or the numbered wall."""
    rule: Count | None
    """The count, if it is one."""
    axis: int | None
    """Of a beam: 0 along a row, 1 down a column."""
    bulbs: tuple[Cell, ...]
    candidates: tuple[Cell, ...]
    """For a dark cell, those that could light it."""
    cells: tuple[Cell, ...]
    """The cells to highlight for it."""

    @property
    def need(self) -> int:
        return 1 if self.rule is None else self.rule.target - len(self.bulbs)


class ChainLink(NamedTuple):
    """One level 1 step in a what-if, with only the marks that the chain goes on to use."""

    technique: str
    marks: tuple[Placement, ...]
    cells: tuple[Cell, ...]
    fact: Fact | None
    """None for C1, whose first cell is the bulb."""


class Case(NamedTuple):
    """An arrangement around a wall that fails, and the dark cell or other wall that it ruins."""

    bulbs: tuple[Cell, ...]
    ruined: Fact


class Reasoning(NamedTuple):
    technique: str
    marks: tuple[Placement, ...]
    facts: tuple[Fact, ...] = ()
    """What it observes; for a what-if, the rule that breaks."""
    bulb: Cell | None = None
    cases: tuple[Case, ...] = ()
    chain: tuple[ChainLink, ...] = ()
    is_overfull: bool = False
    """Whether a what-if breaks its rule with too many bulbs, rather than too few."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        cells = {cell for fact in self.facts for cell in fact.cells}
        cells.update(cell for case in self.cases for cell in case.ruined.cells)
        cells.update(cell for link in self.chain for cell in link.cells)
        cells.update(cells_of(self.marks), [self.bulb] if self.bulb else [])
        return tuple(sorted(cells))


def cells_of(marks: Iterable[Placement], wanted: Mark | None = None) -> list[Cell]:
    return [(row, column) for row, column, mark in marks if wanted in (None, mark)]


def placements(literals: Iterable[int], columns: int) -> tuple[Placement, ...]:
    return tuple(
        (*divmod(literal >> 1, columns), Mark.BULB if literal & 1 else Mark.CROSS)
        for literal in sorted(literals)
    )


class ReasoningReader:
    """Reads the reasoning of one step out of the core."""

    def __init__(self, puzzle: Puzzle, walkthrough: Walkthrough, step: int) -> None:
        self._puzzle = puzzle
        self._walkthrough = walkthrough
        self._step = step
        self._facts: dict[int, Fact] = {}

    def read(self) -> Reasoning:
        walkthrough, step = self._walkthrough, self._step
        technique = LADDER[walkthrough.technique(step)]
        marks = placements(walkthrough.marks(step), self._puzzle.columns)
        if technique.code == "C1":
            return Reasoning("C1", marks, bulb=self._cell(walkthrough.subject(step)))
        if technique.is_what_if:
            return self._what_if(technique.code, marks)
        facts = tuple(map(self._fact, walkthrough.grounds(step)))
        cases = tuple(
            case
            for bulbs, ruined in walkthrough.failed_cases(step)
            if _differs(case := Case(self._cells(bulbs), self._fact(ruined)), facts[0], marks)
        )
        return Reasoning(technique.code, marks, facts, cases=cases)

    def _what_if(self, code: str, marks: tuple[Placement, ...]) -> Reasoning:
        """Walk back from the broken rule, keeping only the marks that lead to it."""
        supposed = self._walkthrough.subject(self._step)
        broken, consequences = self._walkthrough.consequences(self._step)
        rounds = {supposed: 0} | {literal: number for literal, number, _, _ in consequences}
        breach = self._fact(broken)
        bulbs = self._premises(breach, 1, rounds, len(rounds))
        is_overfull = len(bulbs) > breach.need
        if is_overfull:
            needed = set(bulbs[: breach.need + 1])
        else:
            crosses = self._premises(breach, 0, rounds, len(rounds))
            needed = set(crosses[: len(breach.candidates) - breach.need + 1])

        kept = []
        for literal, number, rung, cause in reversed(consequences):
            if literal in needed:
                kept.append((LADDER[rung].code, cause, literal))
                if LADDER[rung].code == "C1":
                    needed.add(2 * cause + 1)
                else:
                    needed.update(self._premises(self._fact(cause), ~literal & 1, rounds, number))
        links: dict[tuple[str, int], list[int]] = {}
        for link_code, cause, literal in reversed(kept):
            links.setdefault((link_code, cause), []).append(literal)
        chain = tuple(self._link(*source, literals) for source, literals in links.items())
        return Reasoning(code, marks, (breach,), chain=chain, is_overfull=is_overfull)

    def _premises(self, fact: Fact, is_bulb: int, rounds: dict[int, int], before: int) -> list[int]:
        """The bulbs, or crosses, that earlier rounds put on a fact's candidates; oldest first."""
        columns = self._puzzle.columns
        literals = (2 * (row * columns + column) + is_bulb for row, column in fact.candidates)
        earlier = (literal for literal in literals if rounds.get(literal, before) < before)
        return sorted(earlier, key=rounds.__getitem__)

    def _link(self, code: str, cause: int, literals: list[int]) -> ChainLink:
        marks = placements(literals, self._puzzle.columns)
        if code == "C1":
            return ChainLink(code, marks, (self._cell(cause), *cells_of(marks)), None)
        return ChainLink(code, marks, self._fact(cause).cells, self._fact(cause))

    def _fact(self, subject: int) -> Fact:
        if subject not in self._facts:
            self._facts[subject] = self._read_fact(subject)
        return self._facts[subject]

    def _read_fact(self, subject: int) -> Fact:
        index, axis, bulbs, candidates, members = self._walkthrough.fact(self._step, subject)
        count = None if index is None else self._puzzle.counts[index]
        cell = None
        if count is None and axis is None:
            cell = self._cell(subject)
        elif count is not None and count.kind is CountKind.WALL:
            cell = self._cell(count.place)
            members.append(count.place)
        return Fact(cell, count, axis, *map(self._cells, (bulbs, candidates, members)))

    def _cell(self, index: int) -> Cell:
        return divmod(index, self._puzzle.columns)

    def _cells(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        columns = self._puzzle.columns
        return tuple([divmod(index, columns) for index in indices])


def _differs(case: Case, wall: Fact, marks: tuple[Placement, ...]) -> bool:
    """Whether an arrangement contradicts the marks, and so has to be mentioned."""
    for row, column, mark in marks:
        if (row, column) in wall.candidates:
            agrees = ((row, column) in case.bulbs) == (mark is Mark.BULB)
        else:  # a diagonal cell, which a bulb beside it lights
            agrees = any(abs(row - y) + abs(column - x) == 1 for y, x in case.bulbs)
        if not agrees:
            return True
    return False
