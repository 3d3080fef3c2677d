"""Follows one supposed mark by level 1 steps until a rule breaks.

The ladder's what-ifs choose their own cell, and run only where no easier step is left. This one
starts from a given cell in any position, and keeps only the steps that lead to the broken rule.
"""

from collections import defaultdict, deque
from itertools import chain
from typing import NamedTuple

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.explanation.reasoning import ChainLink, Fact, Placement, Reasoning
from lamplighter.engine.marks import SYMBOL_OF, Mark
from lamplighter.engine.play.lighting import Lighting
from lamplighter.engine.puzzle import Cell, Count, Puzzle

_Rule = Count | Cell
"""A count, or a cell that must be lit."""


class _Step(NamedTuple):
    rule: _Rule
    marks: tuple[Placement, ...]
    premises: set[int]
    """The numbers of the earlier steps that it rests on."""


def refute(
    puzzle: Puzzle, symbols: bytes, supposed: Placement, allowance: Allowance
) -> Reasoning | None:
    """The what-if that rules out a mark on an unlit, unmarked cell. None if no rule breaks."""
    return _Supposition(puzzle, symbols).follow(supposed, allowance)


class _Supposition:
    def __init__(self, puzzle: Puzzle, symbols: bytes) -> None:
        self._puzzle = puzzle
        flags = Lighting(puzzle, symbols).flags
        marks = {
            divmod(index, puzzle.columns): (s, flags[index]) for index, s in enumerate(symbols)
        }
        unlit = [at for at, (_, is_lit) in marks.items() if not is_lit and puzzle.is_open(*at)]
        self._rules: list[_Rule] = [*puzzle.counts, *unlit]
        self._counts_at: defaultdict[Cell, list[Count]] = defaultdict(list)
        for count in puzzle.counts:
            for cell in count.cells:
                self._counts_at[cell].append(count)
        self._unlit = set(unlit)
        self._free = {at for at in unlit if marks[at][0] == SYMBOL_OF[Mark.UNDECIDED]}
        self._bulbs = {at for at, (symbol, _) in marks.items() if symbol == SYMBOL_OF[Mark.BULB]}
        self._steps: list[_Step] = []
        self._decided_by: dict[Cell, int] = {}
        """For each cell that is no longer free, the number of the step that marked or lit it."""

    def follow(self, supposed: Placement, allowance: Allowance) -> Reasoning | None:
        row, column, mark = supposed
        touched = self._take(_Step((row, column), (supposed,), set()))
        waiting = deque([*touched, *self._rules])  # in order of arrival, which keeps chains short
        while (broken := next(filter(self._is_broken, touched), None)) is None:
            if not waiting or allowance.is_spent:
                return None
            step = self._step_from(waiting.popleft())
            touched = self._take(step) if step else []
            waiting += touched
        need, _ = self._state_of(broken)
        kept = self._premises(broken, only_bulbs=need < 0)
        for number in reversed(range(len(self._steps))):
            if number in kept:
                kept |= self._steps[number].premises
        links = tuple(self._link(self._steps[number]) for number in sorted(kept - {0}))
        conclusion = row, column, Mark.CROSS if mark is Mark.BULB else Mark.BULB
        facts = (self._fact(broken),)
        return Reasoning("W2", (conclusion,), facts, chain=links, is_overfull=need < 0)

    def _cells_of(self, rule: _Rule) -> tuple[Cell, ...]:
        if isinstance(rule, Count):
            return tuple(rule.cells)
        return rule, *self._puzzle.cells_seen_from(*rule)

    def _state_of(self, rule: _Rule) -> tuple[int, list[Cell]]:
        """How many more bulbs a rule needs, and the places that are left for them."""
        if not isinstance(rule, Count) and rule not in self._unlit:
            return 0, []
        cells = self._cells_of(rule)
        need = rule.target - len(self._bulbs.intersection(cells)) if isinstance(rule, Count) else 1
        return need, [cell for cell in cells if cell in self._free]

    def _is_broken(self, rule: _Rule) -> bool:
        need, places = self._state_of(rule)
        return not 0 <= need <= len(places)

    def _step_from(self, rule: _Rule) -> _Step | None:
        need, places = self._state_of(rule)
        if not places or need not in (0, len(places)):
            return None
        if need == 0:
            crosses = tuple((*cell, Mark.CROSS) for cell in places)
            return _Step(rule, crosses, self._premises(rule, only_bulbs=True))
        if any(set(self._puzzle.cells_seen_from(*cell)).intersection(places) for cell in places):
            places = places[:1]  # one at a time, so that no two bulbs light each other
        bulbs = tuple((*cell, Mark.BULB) for cell in places)
        return _Step(rule, bulbs, self._premises(rule, only_bulbs=False))

    def _premises(self, rule: _Rule, *, only_bulbs: bool) -> set[int]:
        cells = (cell for cell in self._cells_of(rule) if cell in self._bulbs or not only_bulbs)
        return {self._decided_by[cell] for cell in cells if cell in self._decided_by}

    def _take(self, step: _Step) -> list[_Rule]:
        """Place a step's marks, and give the rules that they touch."""
        decided = []
        for row, column, mark in step.marks:
            reached = self._cells_of((row, column)) if mark is Mark.BULB else [(row, column)]
            decided += [cell for cell in reached if cell in self._free]
            self._free.difference_update(reached)
            if mark is Mark.BULB:
                self._bulbs.add((row, column))
                self._unlit.difference_update(reached)
        self._decided_by |= dict.fromkeys(decided, len(self._steps))
        self._steps.append(step)
        counts = (count for cell in decided for count in self._counts_at[cell])
        cells = (at for cell in decided for at in self._cells_of(cell) if at in self._unlit)
        return list(dict.fromkeys(chain(counts, cells)))

    def _fact(self, rule: _Rule) -> Fact:
        """A rule as it stood before the supposition."""
        cells = self._cells_of(rule)
        places = tuple(at for at in cells if at in self._free or at in self._decided_by)
        if not isinstance(rule, Count):
            return Fact(rule, None, None, (), places, cells)
        bulbs = tuple(at for at in cells if at in self._bulbs and at not in places)
        return Fact(None, rule, None, bulbs, places, cells)

    def _link(self, step: _Step) -> ChainLink:
        if isinstance(step.rule, Count):
            technique = "C2" if step.marks[0][2] is Mark.CROSS else "C3"
        else:
            technique = "C4" if step.marks[0][:2] == step.rule else "C5"
        fact = self._fact(step.rule)
        return ChainLink(technique, step.marks, fact.cells, fact)
