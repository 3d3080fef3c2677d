"""The reasoning of one step, as data: what it observes, and how its marks follow."""

import threading
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.deduction.cell_lists import cells_named
from lamplighter.engine.core.deduction.cell_lists import cells_of as cells_of
from lamplighter.engine.core.deduction.step_reader import StepReader
from lamplighter.engine.core.deduction.walkthrough import Walkthrough
from lamplighter.engine.explanation.techniques import CODES, TECHNIQUES
from lamplighter.engine.marks import SYMBOL_OF, Mark
from lamplighter.engine.puzzle import Cell, Count, Puzzle, read_count

Placement = tuple[int, int, Mark]
"""A row and a column, counted from 0, and the mark that goes there."""
MARK_NAMES = (Mark.CROSS, Mark.BULB)
"""The marks, in the order of the core's literals."""
_WORKED_OUT = frozenset(("C10", "W1", "W2", "W3"))  # the others need only what the core logs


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
    """One step in a what-if, with only the marks that the chain goes on to use."""

    technique: str
    marks: tuple[Placement, ...]
    cells: tuple[Cell, ...]
    fact: Fact | None
    """None for C1, whose first cell is the bulb."""
    reasoning: "Reasoning | None" = None
    """Of a step above level 1, which only W3 has."""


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
    demand_count: int = 0
    """In a counting argument, how many of the facts need bulbs. The others hold them."""
    cases: tuple[Case, ...] = ()
    chain: tuple[ChainLink, ...] = ()
    is_overfull: bool = False
    """Whether a what-if breaks its rule with too many bulbs, rather than too few."""
    is_hopeless: bool = False
    """Whether it leaves a count with places enough, but no way to use them."""

    @property
    def demands(self) -> tuple[Fact, ...]:
        return self.facts[: self.demand_count]

    @property
    def supplies(self) -> tuple[Fact, ...]:
        """A beam is there twice if its bulb counts for two demands."""
        return self.facts[self.demand_count :]

    @property
    def cells(self) -> tuple[Cell, ...]:
        parts = self.facts + self.chain
        for case in self.cases:
            parts += (case.ruined,)
        return cells_named(self.marks, parts, self.bulb)


def placements(literals: Iterable[int], columns: int) -> tuple[Placement, ...]:
    return tuple(
        [(*divmod(literal >> 1, columns), MARK_NAMES[literal & 1]) for literal in sorted(literals)]
    )


class ReasoningReader:
    """Reads the reasoning of a walkthrough's steps out of the core."""

    def __init__(self, puzzle: Puzzle, walkthrough: Walkthrough) -> None:
        self._puzzle = puzzle
        self._walkthrough = walkthrough
        self._core = StepReader(
            walkthrough, Reasoning, Fact, partial(read_count, puzzle), CODES, MARK_NAMES
        )
        self._reading = threading.Lock()  # the core has one position to work on

    def read(self, step: int) -> Reasoning:
        logged: Reasoning = self._core.read(step)
        if logged.technique not in _WORKED_OUT:
            return logged
        code, marks, facts = logged[:3]
        if code == "W3":
            return self._deep_what_if(step, marks)
        with self._reading:
            if facts:
                return Reasoning(code, marks, facts, cases=self._cases(step, facts[0], marks))
            return self._what_if(step, code, marks)

    def _cases(self, step: int, wall: Fact, marks: tuple[Placement, ...]) -> tuple[Case, ...]:
        return tuple(
            Case(bulbs, self._core.fact(step, ruined))
            for bulbs, ruined in self._core.failed_cases(step)
            if _differs(bulbs, wall, marks)
        )

    def _what_if(self, step: int, code: str, marks: tuple[Placement, ...]) -> Reasoning:
        """Walk back from the broken rule, keeping only the marks that lead to it."""
        broken, consequences = self._core.consequences(step)
        rounds = {literal: number for literal, number, _, _ in consequences}
        breach = self._core.fact(step, broken)
        bulbs = self._premises(breach, 1, rounds, len(rounds))
        is_overfull = len(bulbs) > breach.need
        if is_overfull:
            needed = set(bulbs[: breach.need + 1])
        else:
            crosses = self._premises(breach, 0, rounds, len(rounds))
            needed = set(crosses[: len(breach.candidates) - breach.need + 1])

        kept = []
        for literal, number, rung, cause in reversed(consequences[1:]):
            if literal in needed:
                kept.append((CODES[rung], cause, literal))
                if CODES[rung] == "C1":
                    needed.add(2 * cause + 1)
                else:
                    fact = self._core.fact(step, cause)
                    needed.update(self._premises(fact, ~literal & 1, rounds, number))
        links: dict[tuple[str, int], list[int]] = {}
        for link_code, cause, literal in reversed(kept):
            links.setdefault((link_code, cause), []).append(literal)
        chain = tuple(self._link(step, *source, literals) for source, literals in links.items())
        return Reasoning(code, marks, (breach,), chain=chain, is_overfull=is_overfull)

    def _deep_what_if(self, step: int, marks: tuple[Placement, ...]) -> Reasoning:
        """Solve on from the supposition, and keep only the steps that lead to the broken rule."""
        puzzle, (row, column, mark) = self._puzzle, marks[0]
        supposed = Mark.CROSS if mark is Mark.BULB else Mark.BULB
        symbols = bytearray(self._walkthrough.symbols_before(step))
        symbols[row * puzzle.columns + column] = SYMBOL_OF[supposed]
        inner = Walkthrough(puzzle.compiled, bytes(symbols), Allowance(), is_supposing=True)
        made = [inner.marks(index, MARK_NAMES) for index in range(inner.step_count)]
        imagined = [(row, column, supposed), *(each for some in made for each in some)]

        breach = self._core.fact(step, inner.broken)
        bulbs = set(cells_of(imagined, Mark.BULB)).intersection(breach.candidates)
        left = set(breach.candidates).difference(cells_of(imagined))
        is_overfull = len(bulbs) > breach.need
        is_hopeless = not is_overfull and len(bulbs) + len(left) >= breach.need
        needed = bulbs if is_overfull else set(breach.candidates)
        for _ in range(2 * is_hopeless):  # its bulbs' light, and what those cells could light
            needed.update([cell for at in needed for cell in puzzle.cells_seen_from(*at)])

        chain, reader = [], ReasoningReader(puzzle, inner)
        for index in reversed(range(inner.step_count)):
            if used := tuple(each for each in made[index] if each[:2] in needed):
                link = _as_link(reader.read(index), used)
                is_full = link.fact and link.fact.need == 0
                needed.update(link.fact.bulbs if link.fact and is_full else link.cells)
                chain.append(link)
        return Reasoning(
            "W3",
            marks,
            (breach,),
            chain=tuple(reversed(chain)),
            is_overfull=is_overfull,
            is_hopeless=is_hopeless,
        )

    def _premises(self, fact: Fact, is_bulb: int, rounds: dict[int, int], before: int) -> list[int]:
        """The bulbs, or crosses, that earlier rounds put on a fact's candidates; oldest first."""
        columns = self._puzzle.columns
        literals = (2 * (row * columns + column) + is_bulb for row, column in fact.candidates)
        earlier = (literal for literal in literals if rounds.get(literal, before) < before)
        return sorted(earlier, key=rounds.__getitem__)

    def _link(self, step: int, code: str, cause: int, literals: list[int]) -> ChainLink:
        columns = self._puzzle.columns
        marks = placements(literals, columns)
        if code == "C1":
            return ChainLink(code, marks, (divmod(cause, columns), *cells_of(marks)), None)
        fact = self._core.fact(step, cause)
        return ChainLink(code, marks, fact.cells, fact)


def _as_link(step: Reasoning, marks: tuple[Placement, ...]) -> ChainLink:
    if step.bulb:
        return ChainLink(step.technique, marks, (step.bulb, *cells_of(marks)), None)
    if TECHNIQUES[step.technique].level == 1:
        return ChainLink(step.technique, marks, step.facts[0].cells, step.facts[0])
    return ChainLink(step.technique, step.marks, step.cells, step.facts[0], step)


def _differs(bulbs: tuple[Cell, ...], wall: Fact, marks: tuple[Placement, ...]) -> bool:
    """Whether an arrangement contradicts the marks, and so has to be mentioned."""
    for row, column, mark in marks:
        if (row, column) in wall.candidates:
            agrees = ((row, column) in bulbs) == (mark is Mark.BULB)
        else:  # a diagonal cell, which a bulb beside it lights
            agrees = any(abs(row - y) + abs(column - x) == 1 for y, x in bulbs)
        if not agrees:
            return True
    return False
