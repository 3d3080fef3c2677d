"""The reasoning of one step, as data: what it observes, and how its marks follow."""

from collections.abc import Iterable
from typing import NamedTuple

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.deduction.walkthrough import Walkthrough
from lamplighter.engine.explanation.techniques import LADDER, TECHNIQUES
from lamplighter.engine.marks import SYMBOL_OF, Mark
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
    cases: tuple[Case, ...] = ()
    chain: tuple[ChainLink, ...] = ()
    is_overfull: bool = False
    """Whether a what-if breaks its rule with too many bulbs, rather than too few."""
    is_hopeless: bool = False
    """Whether it leaves a count with places enough, but no way to use them."""
    demand_count: int = 0
    """In a counting argument, how many of the facts need bulbs. The others hold them."""

    @property
    def demands(self) -> tuple[Fact, ...]:
        return self.facts[: self.demand_count]

    @property
    def supplies(self) -> tuple[Fact, ...]:
        """A beam is there twice if its bulb counts for two demands."""
        return self.facts[self.demand_count :]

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
        if technique.code == "W3":
            return self._deep_what_if(marks)
        if technique.is_what_if:
            return self._what_if(technique.code, marks)
        grounds, demand_count = walkthrough.grounds(step)
        facts = tuple(map(self._fact, grounds))
        cases = tuple(
            case
            for bulbs, ruined in walkthrough.failed_cases(step)
            if _differs(case := Case(self._cells(bulbs), self._fact(ruined)), facts[0], marks)
        )
        return Reasoning(technique.code, marks, facts, cases=cases, demand_count=demand_count)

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

    def _deep_what_if(self, marks: tuple[Placement, ...]) -> Reasoning:
        """Solve on from the supposition, and keep only the steps that lead to the broken rule."""
        puzzle, (row, column, mark) = self._puzzle, marks[0]
        supposed = Mark.CROSS if mark is Mark.BULB else Mark.BULB
        symbols = bytearray(self._walkthrough.symbols_before(self._step))
        symbols[row * puzzle.columns + column] = SYMBOL_OF[supposed]
        inner = Walkthrough(puzzle.compiled, bytes(symbols), Allowance(), is_supposing=True)
        made = [placements(inner.marks(step), puzzle.columns) for step in range(inner.step_count)]
        imagined = [(row, column, supposed), *(each for step in made for each in step)]

        breach = self._fact(inner.broken)
        bulbs = set(cells_of(imagined, Mark.BULB)).intersection(breach.candidates)
        left = set(breach.candidates).difference(cells_of(imagined))
        is_overfull = len(bulbs) > breach.need
        is_hopeless = not is_overfull and len(bulbs) + len(left) >= breach.need
        needed = bulbs if is_overfull else set(breach.candidates)
        for _ in range(2 * is_hopeless):  # its bulbs' light, and what those cells could light
            needed.update([cell for at in needed for cell in puzzle.cells_seen_from(*at)])

        chain = []
        for step in reversed(range(inner.step_count)):
            if used := tuple(each for each in made[step] if each[:2] in needed):
                link = _as_link(ReasoningReader(puzzle, inner, step).read(), used)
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


def _as_link(step: Reasoning, marks: tuple[Placement, ...]) -> ChainLink:
    if step.bulb:
        return ChainLink(step.technique, marks, (step.bulb, *cells_of(marks)), None)
    if TECHNIQUES[step.technique].level == 1:
        return ChainLink(step.technique, marks, step.facts[0].cells, step.facts[0])
    return ChainLink(step.technique, step.marks, step.cells, step.facts[0], step)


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
